package stack

import (
	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
)

// A Group is a subject with a set of values that are scored against each other.
type Group struct {
	Relation, Subject string
	// Names tells its values apart, and Rows has the signals of each.
	Names []string
	Rows  [][]float64
	// Scores are judgments from 0 to 7, and Votes are judgments that only compare the group's
	// values. A group has one kind at most.
	Scores, Votes []Judgment
}

// A Judgment is a number for the value at one place of a group. More is more primary.
type Judgment struct {
	Place  int
	Number float64
}

// A Table is some groups with just the columns that one scorer reads.
type Table struct {
	// Columns names its signals, and then its members.
	Columns []string
	// Rows are those of all the groups, end to end.
	Rows   [][]float64
	Groups []Group
}

// Column copies one column of a group's rows.
func Column(rows [][]float64, j int) []float64 {
	column := make([]float64, len(rows))
	for i, row := range rows {
		column[i] = row[j]
	}
	return column
}

// among splits a score for each of the table's rows by group, within 0..7.
func (t Table) among(scores []float64) Estimates {
	for i, score := range scores {
		scores[i] = inRange(score)
	}
	e := make(Estimates, len(t.Groups))
	for i, g := range t.Groups {
		e[i], scores = mapping.Among(scores[:len(g.Rows)]), scores[len(g.Rows):]
	}
	return e
}

func inRange(score float64) float64 { return min(max(score, 0), data.MaxScore) }

// Estimates holds a scorer's output for each value of each group.
type Estimates [][]mapping.Estimate

// A Shape is what a scorer's settings may depend on.
type Shape struct {
	// Widths counts the columns of each of the definition's inputs.
	Widths []int
	Seed   uint64
}

// A Scorer is a way to score triples.
type Scorer interface {
	// Fit learns from the groups' judgments, which are of the kind that its definition asks for.
	Fit(t Table, shape Shape) (Model, error)
	// Empty returns a model whose Parameters can be decoded into.
	Empty(shape Shape) Model
}

// A Model is a fitted Scorer. It is safe for concurrent use.
type Model interface {
	// Score gives each group estimates that do not depend on the other groups.
	Score(t Table) Estimates
	// Parameters returns a pointer to the plain data that has to be stored, or nil.
	Parameters() any
}

// An Explainer is a Model that can split a score into shares.
type Explainer interface {
	// Shares is for one value of the table's only group.
	Shares(t Table, place int) []Share
}

// A Share is what a signal, a base scorer or an adjustment adds to a score. An adjustment has no weight.
type Share struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
	Output float64 `json:"output"`
	Points float64 `json:"points"`
}

// Weighted is the share of an output with a weight.
func Weighted(name string, weight, output float64) Share {
	return Share{name, weight, output, weight * output}
}
