package witness_test

import (
	"math"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/witness"
)

// The counts are those of the example in Booth (2018), section 4.3: 15 and 4 witnesses.
func TestWitnessCounts(t *testing.T) {
	r := featuretest.World{
		Sentences: strings.Repeat("The director [G|he] , a director , spoke .\n", 15) + "[G|G] worked as an actor .\n" +
			strings.Repeat("[G|He] met actresses .\n", 3) + "[G|He] knew lighthouse keepers and a film maker .\n[H|H] is an actor .\n",
		KB: "G: Actor, Film Director\nH: Director",
	}.Relation(t)
	ln := math.Log1p
	values := []string{"Director", "Actor", "Film Director", "Lighthouse Keeper"}
	r.Signals(witness.Thesis, "G", values...).Check(t, featuretest.Columns{
		"tf": {15, 4, 1, 1}, "literal": {15, 1, 0, 0}, "binary": {1, 1, 1, 1}, "binary.total": {3, 3, 3, 4},
		"tf.high": {15, 15, 15, 15}, "tf.low": {1, 1, 1, 1}, "tf.total": {20, 20, 20, 21},
		"tfidf": {15 * math.Log(2), 4 * math.Log(4.0/3), math.Log(2), math.Log(4)},
	})
	r.Signals(knowledge.FromDocument(witness.Family), "G", values...).Check(t, featuretest.Columns{
		"loose":      {ln(15), ln(4), ln(16), ln(1)},
		"apposition": {ln(15), 0, ln(15), 0}, "role": {0, ln(1), 0, 0},
		"count.gap": {ln(15) - ln(4), ln(4) - ln(15), ln(1) - ln(15), ln(1) - ln(15)},
	})
}

func TestLearnedAliasIsAWitness(t *testing.T) {
	featuretest.Planted(t).Signals(knowledge.FromDocument(witness.Family), "X", "Sailor", "Baker").CheckFirstWins(t, "loose")
}
