package features

import (
	"cmp"
	"slices"
)

// A Family is a named group of signals from one kind of evidence.
type Family struct {
	Name string
	Extractor
}

// An Extractor computes signals. It is safe for concurrent use.
type Extractor struct {
	Columns []Column
	// Inputs name the signals of other families that this one is derived from, if any. Each row
	// that its Fill gets has those after its own columns.
	Inputs []string
	// Prepare does the work that all of a subject's values share.
	Prepare func(s *Subject) Fill
	// Clues, if set, lists the evidence that speaks most for a value.
	Clues func(s *Subject, v *Value) []Clue
}

// A Fill writes one row of signals, in the order of the columns, for each of a group of
// values that a subject is taken to hold. The rows start as zeros.
type Fill func(group []*Value, rows [][]float64)

// EachValue is the Fill of signals that do not depend on the group.
func EachValue(fill func(v *Value, row []float64)) Fill {
	return func(group []*Value, rows [][]float64) {
		for i, v := range group {
			fill(v, rows[i])
		}
	}
}

// A Clue is a word or a fact, and how strongly it speaks for a value.
type Clue struct {
	Text   string  `json:"text"`
	Weight float64 `json:"weight"`
}

// Strongest returns up to limit clues, the weightiest first. It reorders clues.
func Strongest(clues []Clue, limit int) []Clue {
	slices.SortStableFunc(clues, func(a, b Clue) int { return cmp.Compare(b.Weight, a.Weight) })
	return clues[:min(len(clues), limit)]
}

// Widen copies a vector to the start of a row.
func Widen(row []float64, vector []float32) {
	for i, x := range vector {
		row[i] = float64(x)
	}
}

// Indicator is 1 for true.
func Indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
