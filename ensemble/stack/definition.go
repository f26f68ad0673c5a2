package stack

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
)

// A Kind is a scorer's section in a report.
type Kind string

// The kinds, in the order of a report.
const (
	Baseline Kind = "baseline"
	Paper    Kind = "paper"   // a method of Booth (2018) or Chen et al. (2017)
	Signal   Kind = "signal"  // learns from the knowledge base, without judgments
	Learner  Kind = "learner" // learns from the judgments, over all signals
	Combined Kind = "combined"
)

// Supervision is the kind of judgment that a scorer learns from.
type Supervision int

// A relation's scores also count as its votes.
const (
	Unsupervised Supervision = iota
	FromScores
	FromVotes
)

// AllSignals is the input that stands for all signals that are not private.
const AllSignals = "*"

// A Definition names a scorer, and says what it reads and how its output is used.
type Definition struct {
	Name   string
	Kind   Kind
	Scorer Scorer
	Learns Supervision
	// PerRelation fits a model for each relation, where otherwise one serves them all.
	PerRelation bool
	// MaxGroups, unless 0, is how many judged groups are enough, for a scorer that samples its rows anyway.
	MaxGroups int

	// Inputs name signals. One that ends in a dot is a prefix.
	Inputs []string
	// Members name the scorers whose output it reads. They come before it.
	Members []string
	// Optional lists the inputs and members that it can do without.
	Optional []string
	// Adjustments are applied to its output, in order.
	Adjustments []Adjustment

	Mapping mapping.Name
	Clip    mapping.Clip
	// PriorCalibration is that of the mapping until there are scores to fit it to.
	PriorCalibration mapping.Calibration
	// Confidence is that of a relation without judgments. If it is zero, DefaultConfidence is.
	Confidence Confidence
	// FixedCalibration keeps judgments from its calibration and its confidence, so that it shows
	// what a relation without any gets.
	FixedCalibration bool
}

// An Adjustment adds points to a score, by some signals of the same value.
type Adjustment struct {
	Name   string
	Inputs []string
	Points func(inputs []float64, score float64) float64
}

// columns expands the inputs, and counts the columns of each. Only an optional input may have none.
func (d Definition) columns(schema features.Schema, hidden []string) (names []string, widths []int, err error) {
	for _, input := range d.Inputs {
		before := len(names)
		for _, c := range schema.Columns {
			general := c.Flags&features.Private == 0 && !slices.Contains(hidden, features.FamilyOf(c.Name))
			if input == c.Name || input == AllSignals && general || strings.HasSuffix(input, ".") && strings.HasPrefix(c.Name, input) {
				names = append(names, c.Name)
			}
		}
		if len(names) == before && !slices.Contains(d.Optional, input) {
			return nil, nil, &features.UnknownSignalError{Signal: input}
		}
		widths = append(widths, len(names)-before)
	}
	return names, widths, nil
}

// judged reports whether a group has judgments that the scorer learns from.
func (d Definition) judged(g *Group) bool {
	return d.Learns == FromScores && g.Scores != nil || d.Learns == FromVotes && g.Votes != nil
}

// AdjustmentInputs names the signals that its adjustments read.
func (d Definition) AdjustmentInputs() (names []string) {
	for _, a := range d.Adjustments {
		names = append(names, a.Inputs...)
	}
	return names
}
