package stack

import (
	"fmt"
	"math"
	"slices"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
)

// innerFolds give the combiner and the mapping out-of-fold output to learn from.
const innerFolds = 4

// A Fitter fits stacks. It holds settings, and nothing that was learned.
type Fitter struct {
	Definitions []Definition
	Schema      features.Schema
	// Hidden are the families that AllSignals leaves out.
	Hidden []string
	Seed   uint64
}

// Fit learns everything from the judgments of groups, and from nothing else. It also returns the
// scorers' output on those groups, each from models that did not see the group's subject, or from a
// combination of such. A scorer serves just the relations that have judgments for it.
func (f Fitter) Fit(groups []*Group) (Stack, *Run, error) {
	st := Stack{}
	for _, d := range f.Definitions {
		columns, widths, err := d.columns(f.Schema, f.Hidden)
		if err != nil {
			return nil, nil, err
		}
		parts := d.parts(groups)
		st[d.Name] = &Fitted{d, State{Columns: columns, Widths: widths, Parts: parts}, make([]Model, len(parts))}
	}
	runner, err := st.Bind(f.Schema)
	if err != nil {
		return nil, nil, err
	}
	outOfFold := runner.Run(groups...)
	if err := f.fitBase(outOfFold); err != nil {
		return nil, nil, err
	}
	for _, d := range f.Definitions {
		if d.Members != nil {
			err = f.fitCombination(st[d.Name], outOfFold)
		}
		if err == nil {
			err = st[d.Name].calibrate(groups, outOfFold.Estimates(d.Name))
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return st, outOfFold, nil
}

func (d Definition) parts(groups []*Group) (parts []Part) {
	var relations []string
	for _, g := range groups {
		if d.judged(g) && !slices.Contains(relations, g.Relation) {
			relations = append(relations, g.Relation)
		}
	}
	slices.Sort(relations)
	switch {
	case d.Learns == Unsupervised:
		return []Part{{nil, d.Members}}
	case d.PerRelation:
		for _, relation := range relations {
			parts = append(parts, Part{[]string{relation}, d.Members})
		}
	case relations != nil:
		parts = []Part{{relations, d.Members}}
	}
	return parts
}

// fitBase fits the scorers that have no members on all of a run's groups, and gives the run their out-of-fold output.
func (f Fitter) fitBase(outOfFold *Run) error {
	groups, assigned := outOfFold.groups, AssignFolds(outOfFold.groups, innerFolds, f.Seed, math.MaxUint64)
	var base []*Fitted
	for _, d := range f.Definitions {
		if d.Members == nil {
			base, outOfFold.done[d.Name] = append(base, outOfFold.stack[d.Name]), make(Estimates, len(groups))
		}
	}
	// No group is in the last fold, so its fit is the one on all.
	return parallel.Try(innerFolds+1, func(fold int) error {
		outside, inside := outOfFold.Run(groups...), outOfFold.Run(groups...)
		for _, s := range base {
			for p, part := range s.Parts {
				model, err := f.fitPart(s, part, outside, func(number int) bool { return assigned[number] != fold })
				if err != nil {
					return err
				} else if fold == innerFolds {
					s.Models[p] = model
				}
				inside.score(outOfFold.done[s.Name], s, model, nil, inside.where(func(i int, g *Group) bool { return assigned[i] == fold && part.serves(g.Relation) }))
			}
		}
		return nil
	})
}

func (f Fitter) fitPart(s *Fitted, part Part, r *Run, keep func(number int) bool) (Model, error) {
	numbers := r.where(func(i int, g *Group) bool { return keep(i) && s.judged(g) && part.serves(g.Relation) })
	model, err := s.Scorer.Fit(r.table(s, part.Members, numbers), Shape{s.Widths, f.Seed})
	if err != nil {
		return nil, fmt.Errorf("fitting %s: %w", s.Name, err)
	}
	return model, nil
}

func (f Fitter) fitCombination(s *Fitted, outOfFold *Run) (err error) {
	for p, part := range s.Parts {
		if s.Models[p], err = f.fitPart(s, part, outOfFold, func(int) bool { return true }); err != nil {
			return err
		}
		if sparse, ok := s.Models[p].(interface{ Used() []string }); ok {
			s.Parts[p].Members = sparse.Used()
		}
	}
	return nil
}

// calibrate fits the distribution of true scores, and the confidence, to out-of-fold output.
func (f *Fitted) calibrate(groups []*Group, outOfFold Estimates) (err error) {
	if f.FixedCalibration {
		return nil
	}
	var estimates, truth []float64
	for i, g := range groups {
		for k := 0; k < len(g.Scores) && outOfFold[i] != nil; k++ {
			estimates, truth = append(estimates, outOfFold[i][g.Scores[k].Place].Score), append(truth, g.Scores[k].Number)
		}
	}
	if f.Confidences = f.ConfidenceIn("").fit(groups, outOfFold); truth != nil {
		f.Calibration, err = mapping.Calibrate(estimates, truth)
	}
	return err
}
