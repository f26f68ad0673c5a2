package features

import (
	"cmp"
	"fmt"
	"slices"
)

// A Family is a group of signals from one kind of evidence.
type Family struct {
	Name string
	// NeedsFacts is set if the family says nothing without them.
	NeedsFacts bool
	// Open finds or builds the family's stages.
	Open func(r *Relation) (Extractor, error)
}

// An Extractor computes a family's signals. It is safe for concurrent use.
type Extractor struct {
	Columns []Column
	// Prepare does the work that all of a subject's values share.
	Prepare func(s *Subject) Fill
	// Tell, if set, lists the evidence that speaks most for a value.
	Tell func(s *Subject, v *Value) []Clue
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

// A Column is one signal.
type Column struct {
	Name  string
	Flags Flags
}

// Flags say how a signal is used.
type Flags uint8

const (
	// Ranked signals also appear less the best (NAME.gap), and less the mean
	// (NAME.excess), of the subject's other values.
	Ranked Flags = 1 << iota
	// Grouped signals depend on the subject's other values.
	Grouped
	// Faded signals are of full strength however little text there is, so they are multiplied
	// by n / (n + 4) for a subject with n sentences.
	Faded
	// Private signals are for the scorers that name them, not for the general learners.
	Private
)

// Wide returns the private columns of a vector.
func Wide(name string, width int) []Column {
	columns := make([]Column, width)
	for i := range columns {
		columns[i] = Column{fmt.Sprintf("%s.%d", name, i), Private}
	}
	return columns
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
