package opening_test

import (
	"strings"
	"testing"

	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/opening"
)

func TestOpeningAmongSentences(t *testing.T) {
	r := featuretest.World{
		Sentences: "[A|He] was a guest in France .\n" + strings.Repeat("Filler .\n", 20) +
			"[A|A] ( Polish : Aa ; born 1900 ) was a German-born American and Swiss poet .\n[A|He] died in Italy .\n",
		KB: "A: Germany, United States of America, Switzerland, Italy, France, Poland",
	}.Relation(t)
	r.Signals(knowledge.FromDocument(opening.Family), "A", "Germany", "United States of America", "Switzerland", "Italy", "France", "Poland").Check(t, featuretest.Columns{
		"defined": {0, 1, 1, 0, 0, 0}, "order": {0, 1, 0.5, 0, 0, 0}, "origin": {1, 0, 0, 0, 0, 1},
		"lead": {1, 1, 1, 1, 0, 1}, "omitted": {0, 0, 0, 1, 1, 0},
	})
}
