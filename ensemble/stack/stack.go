package stack

import (
	"cmp"
	"maps"
	"slices"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
)

// A Stack holds all that has been learned from one set of judgments, by scorer.
type Stack map[string]*Fitted

// Fitted is a scorer that is ready to run.
type Fitted struct {
	Definition
	State
	// Models has one for each of the State's Parts.
	Models []Model
}

// State is the part of a fitted scorer that is plain data.
type State struct {
	Columns     []string
	Widths      []int
	Parts       []Part
	Calibration mapping.Calibration
	// Confidences are by relation.
	Confidences map[string]Confidence
}

// A Part says which relations one model serves, and which members it reads.
type Part struct {
	// Relations is nil for all.
	Relations []string
	Members   []string
}

func (p Part) serves(relation string) bool {
	return p.Relations == nil || slices.Contains(p.Relations, relation)
}

// PartFor returns the number of the part that serves a relation, or -1.
func (s State) PartFor(relation string) int {
	return slices.IndexFunc(s.Parts, func(p Part) bool { return p.serves(relation) })
}

// Signals names all that the scorers read.
func (st Stack) Signals() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(st)) {
		names = slices.Concat(names, st[name].Columns, st[name].AdjustmentInputs())
	}
	return names
}

// MappingWith is the scorer's own mapping, except for what the caller has given.
func (f *Fitted) MappingWith(name mapping.Name, clip mapping.Clip, target mapping.Target) mapping.Mapping {
	if name == "" {
		name, clip = f.Mapping, cmp.Or(clip, f.Clip)
	}
	return mapping.Mapping{Name: name, Clip: clip, Calibration: f.Calibration, Target: target}
}

// ConfidenceIn returns the scorer's confidence in a relation.
func (f *Fitted) ConfidenceIn(relation string) Confidence {
	return cmp.Or(f.Confidences[relation], f.Confidence, DefaultConfidence)
}

// A Runner is a stack whose signals have been found in a schema. It is safe for concurrent use.
type Runner struct {
	stack Stack
	// inputs and adjustments are by scorer.
	inputs      map[string]features.Selection
	adjustments map[string][]features.Selection
}

// Bind fails with a *features.UnknownSignalError if the schema lacks a signal that a scorer reads.
func (st Stack) Bind(schema features.Schema) (_ *Runner, err error) {
	r := &Runner{st, map[string]features.Selection{}, map[string][]features.Selection{}}
	for name, f := range st {
		if r.inputs[name], err = schema.Select(f.Columns...); err != nil {
			return nil, err
		}
		for _, a := range f.Adjustments {
			selection, err := schema.Select(a.Inputs...)
			if err != nil {
				return nil, err
			}
			r.adjustments[name] = append(r.adjustments[name], selection)
		}
	}
	return r, nil
}
