// Package labelfree has the scorers that work on any relation with no judgments, or with a few.
//
// Each orders a subject's values by a utility, a weighted sum of a few signals, and then puts
// them on the scale of 0 to 7. The weights are part of the program: cmd/suite fits them on public
// labels of several relations. Votes move them towards what suits the relation at hand.
package labelfree

import (
	_ "embed"
	"encoding/json"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
)

// scaleSignals follow a utility's signals: the amount of text, and the two that are a value's sign in it.
var scaleSignals = []string{"salience.text", "salience.early", "salience.similar"}

// Weights are all that one scorer knows before it sees a relation.
type Weights struct {
	Signals []Signal `json:"signals"`
	Scale   Scale    `json:"scale"`
	// Calibration turns its scores into whole ones, and Confidence into the chance of being the main value.
	Calibration mapping.Calibration `json:"calibration"`
	Confidence  stack.Confidence    `json:"confidence"`
}

// A Signal is one term of a utility.
type Signal struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
	// Deviation is how much the signal usually differs among one subject's values.
	Deviation float64 `json:"deviation"`
}

// Shipped is the form of the program's own weights.
type Shipped struct {
	// Document reads one text, and Trained also what was learned from a knowledge base.
	Document Weights `json:"document"`
	Trained  Weights `json:"trained"`
}

//go:embed weights.json
var shippedFile []byte

// Builtin returns the program's own weights.
func Builtin() (s Shipped) {
	_ = json.Unmarshal(shippedFile, &s) // a test checks the file
	return s
}

// Inputs names the signals that the weights need, in the order of their Model's columns.
func (w Weights) Inputs() (names []string) {
	for _, s := range w.Signals {
		names = append(names, s.Name)
	}
	return append(names, scaleSignals...)
}

// Model returns the scorer that has seen no votes.
func (w Weights) Model() *Model {
	m := &Model{Scale: w.Scale}
	for _, s := range w.Signals {
		m.Prior = append(m.Prior, s.Weight)
	}
	m.Ranker.Weights = m.Prior
	return m
}

// Fixed defines a scorer that keeps these weights, whatever the judgments.
func (w Weights) Fixed(name string) stack.Definition {
	return stack.Definition{
		Name: name, Kind: stack.Signal, Scorer: fixed{w}, Inputs: w.Inputs(),
		Mapping: mapping.Calibrated, PriorCalibration: w.Calibration, Confidence: w.Confidence, FixedCalibration: true,
	}
}

// Ranker defines a scorer that starts from these weights, and learns from each relation's votes.
func (w Weights) Ranker(name string) stack.Definition {
	return stack.Definition{
		Name: name, Kind: stack.Learner, Scorer: ranker{w}, Inputs: w.Inputs(),
		Learns: stack.FromVotes, PerRelation: true, Mapping: mapping.Calibrated, PriorCalibration: w.Calibration, Confidence: w.Confidence,
	}
}

type fixed struct{ Weights }

func (f fixed) Fit(stack.Table, stack.Shape) (stack.Model, error) { return f.Model(), nil }

func (fixed) Empty(stack.Shape) stack.Model { return &Model{} }
