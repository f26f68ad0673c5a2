package stack

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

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
	// InnerSubjects, unless 0, is how many of each relation's subjects are enough for the inner folds.
	InnerSubjects int
}

// Fit learns everything from the judgments of groups, and from nothing else. It also returns the
// scorers' output on the groups of the inner folds, each from models that did not see the group's subject, or from a
// combination of such. A scorer serves just the relations that have judgments for it.
func (f Fitter) Fit(groups []*Group) (Stack, *Run, error) {
	st := Stack{}
	for _, d := range f.Definitions {
		columns, widths, err := d.columns(f.Schema, f.Hidden)
		if err != nil {
			return nil, nil, err
		}
		parts := d.parts(groups)
		st[d.Name] = &Fitted{d, State{Columns: columns, Widths: widths, Parts: parts, Calibration: d.PriorCalibration}, make([]Model, len(parts))}
	}
	runner, err := st.Bind(f.Schema)
	if err != nil {
		return nil, nil, err
	}
	outOfFold := runner.Run(f.inner(groups)...)
	if err := f.fitBase(groups, outOfFold); err != nil {
		return nil, nil, err
	}
	for _, d := range f.Definitions {
		if d.Members != nil {
			err = f.fitCombination(st[d.Name], outOfFold)
		}
		if err == nil {
			err = st[d.Name].calibrate(outOfFold.groups, outOfFold.Estimates(d.Name))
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

// inner draws the subjects of the inner folds by a hash.
func (f Fitter) inner(groups []*Group) []*Group {
	hashOf := func(g *Group) uint64 { return xxh3.HashStringSeed(g.Subject, f.Seed) }
	hashes, bounds := map[string][]uint64{}, map[string]uint64{}
	for _, g := range groups {
		hashes[g.Relation] = append(hashes[g.Relation], hashOf(g))
	}
	for relation, all := range hashes {
		slices.Sort(all)
		all = slices.Compact(all)
		bounds[relation] = all[min(cmp.Or(f.InnerSubjects, len(all)), len(all))-1]
	}
	return slices.DeleteFunc(slices.Clone(groups), func(g *Group) bool { return hashOf(g) > bounds[g.Relation] })
}

// fitBase fits the scorers that have no members on all groups, and gives a run their out-of-fold output.
func (f Fitter) fitBase(all []*Group, outOfFold *Run) error {
	inner, assigned := outOfFold.groups, AssignFolds(outOfFold.groups, innerFolds, f.Seed, math.MaxUint64)
	var base []*Fitted
	for _, d := range f.Definitions {
		if d.Members == nil {
			base, outOfFold.done[d.Name] = append(base, outOfFold.stack[d.Name]), make(Estimates, len(inner))
		}
	}
	// The fit on all is the longest, so it starts first.
	return parallel.Try(1+innerFolds, func(task int) (err error) {
		fold, whole, outside, inside := task-1, outOfFold.Run(all...), outOfFold.Run(inner...), outOfFold.Run(inner...)
		for _, s := range base {
			for p := 0; p < len(s.Parts) && err == nil; p++ {
				if task == 0 {
					s.Models[p], err = f.fitPart(s, s.Parts[p], whole, func(int) bool { return true })
					continue
				}
				var model Model
				if model, err = f.fitPart(s, s.Parts[p], outside, func(number int) bool { return assigned[number] != fold }); err == nil {
					heldOut := inside.where(func(i int, g *Group) bool { return assigned[i] == fold && s.Parts[p].serves(g.Relation) })
					inside.score(outOfFold.done[s.Name], s, model, nil, heldOut)
				}
			}
		}
		return err
	})
}

func (f Fitter) fitPart(s *Fitted, part Part, r *Run, keep func(number int) bool) (Model, error) {
	numbers := r.where(func(i int, g *Group) bool { return keep(i) && s.judged(g) && part.serves(g.Relation) })
	if s.MaxGroups > 0 && len(numbers) > s.MaxGroups {
		for i := range s.MaxGroups {
			numbers[i] = numbers[i*len(numbers)/s.MaxGroups]
		}
		numbers = numbers[:s.MaxGroups]
	}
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
	if f.Confidences = f.ConfidenceIn("").byRelation(groups, outOfFold); truth != nil {
		f.Calibration, err = mapping.Calibrate(estimates, truth)
	}
	return err
}
