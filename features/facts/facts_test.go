package facts_test

import (
	"testing"

	"github.com/triplescore/triplescore/features/facts"
	"github.com/triplescore/triplescore/features/internal/featuretest"
)

func TestPathsIgnoreAFactThatRestatesTheRelation(t *testing.T) {
	r := featuretest.Planted(t)
	signals := r.Signals(facts.Paths, "X", "Sailor", "Baker")
	signals.CheckFirstWins(t, "logit")
	signals.CheckFirstWins(t, "probability")
	if clues := r.Open(facts.Paths).Clues(r.Subject("X"), r.Value("Baker")); len(clues) > 0 {
		t.Errorf("a masked fact is a clue: %v", clues)
	}
}
