package tfidf_test

import (
	"testing"

	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/tfidf"
)

func TestHoldersWordsCount(t *testing.T) {
	signals := featuretest.Planted(t).Signals(tfidf.Family, "X", "Sailor", "Baker")
	for _, name := range []string{"cosine", "contrast", "mle"} {
		signals.CheckFirstWins(t, name)
	}
}
