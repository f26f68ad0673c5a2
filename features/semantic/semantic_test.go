package semantic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/semantic"
)

func TestSemanticCapture(t *testing.T) {
	// Two clusters of eleven words, so each word's ten synonyms are the rest of its cluster.
	w := featuretest.World{Sentences: "[A|A] had a ship .\n", KB: "A: Sailor, Baker, Baker Sailor"}
	for i, word := range strings.Fields("sailor ship s2 s3 s4 s5 s6 s7 s8 s9 s10 baker b1 b2 b3 b4 b5 b6 b7 b8 b9 b10") {
		w.Vectors += fmt.Sprintf("%s %d %d 0\n", word, 1-i/11, i/11)
	}
	r := w.Relation(t)
	// The synonyms of "ship" and of "sailor" share nine words, and all 100 pairs have cosine 1. A
	// value of two words counts half.
	for model, want := range map[semantic.Model]float64{{}: 9, {Reduction: semantic.Raw}: 9, {Reduction: semantic.TFIDF}: 9, {Vectorial: true}: 100} {
		r.Signals(model.Family("semantic"), "A", "Sailor", "Baker", "Baker Sailor", "Sailor Baker").Check(t, featuretest.Columns{"witnesses": {want, 0, want / 2, want / 2}, "witnesses.high": {want, want, want, want}})
	}
}
