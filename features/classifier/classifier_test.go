package classifier_test

import (
	"slices"
	"testing"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/classifier"
	"github.com/triplescore/triplescore/features/internal/featuretest"
)

func TestViewsLearnFromTheKnowledgeBase(t *testing.T) {
	r := featuretest.Planted(t)
	r.Signals(classifier.Words, "X", "Sailor", "Baker").CheckFirstWins(t, "lift")
	r.Signals(classifier.Context, "X", "Sailor", "Baker").CheckFirstWins(t, "lift")
	clues := r.Open(classifier.Words).Clues(r.Subject("X"), r.Value("Sailor"))
	if !slices.ContainsFunc(clues, func(c features.Clue) bool { return c.Text == "ship" }) {
		t.Errorf("the clues are %v", clues)
	}
}
