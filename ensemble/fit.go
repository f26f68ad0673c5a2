package ensemble

import (
	"fmt"
	"math"
	"slices"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/models"
)

// innerFolds give the combiner and the mapping out-of-fold output to learn from.
const innerFolds = 4

// A fitter fits stacks. It holds settings, and nothing that was learned.
type fitter struct {
	scorers   catalog
	relations []string
	columns   []features.Column
	layout    layout
	hidden    []string
	seed      uint64
}

// unfitted is a stack in which only the rules can run.
func (f *fitter) unfitted() stack {
	st := stack{}
	for _, s := range f.scorers {
		columns, widths := s.columns(f.columns, f.hidden)
		st[s.name] = &fitted{scorer: s, state: state{Columns: columns, Widths: widths}}
	}
	return st
}

// fit learns everything from the judgments of groups, and from nothing else.
func (f *fitter) fit(groups []*group) (stack, error) {
	st, outOfFold, err := f.fitFolds(groups)
	if err != nil {
		return nil, err
	}
	for _, s := range f.scorers {
		if s.members != nil {
			st[s.name].Blends = f.fitBlends(s, outOfFold)
		}
		if err := st[s.name].fitMapping(groups, outOfFold.estimates(s.name)); err != nil {
			return nil, err
		}
	}
	return st, nil
}

// fitFolds fits the learners on all groups, and returns a run in which their output is out of fold.
func (f *fitter) fitFolds(groups []*group) (stack, *run, error) {
	assigned := assignFolds(groups, innerFolds, f.seed, math.MaxUint64)
	var st stack
	heldOut := map[string]estimates{}
	for _, s := range f.scorers {
		if s.learner != nil {
			heldOut[s.name] = make(estimates, len(groups))
		}
	}
	// No group is in the last fold, so its fit is the one on all.
	err := parallel.Try(innerFolds+1, func(fold int) error {
		outside, inside, numbers := split(groups, assigned, fold)
		learners, err := f.fitLearners(outside)
		if err != nil {
			return err
		} else if fold == innerFolds {
			st = learners
		}
		r := learners.run(f.layout, inside)
		for name, all := range heldOut {
			for i, e := range r.estimates(name) {
				all[numbers[i]] = e
			}
		}
		return nil
	})
	return st, &run{stack: st, layout: f.layout, groups: groups, done: heldOut}, err
}

func (f *fitter) slots(s scorer) []string {
	if s.perRelation {
		return f.relations
	}
	return []string{""}
}

// eachJudgment visits those that a scorer learns from for a slot.
func eachJudgment(groups []*group, s scorer, slot string, visit func(group int, q question)) {
	for i, g := range groups {
		if s.slot(g.relation) == slot {
			for _, q := range g.asked {
				visit(i, q)
			}
		}
	}
}

func (f *fitter) fitLearners(groups []*group) (stack, error) {
	st := f.unfitted()
	for _, s := range f.scorers {
		if s.learner == nil {
			continue
		}
		ready := st[s.name]
		ready.learned = map[string]models.Model{}
		for _, slot := range f.slots(s) {
			var rows [][]float64
			var truth []float64
			eachJudgment(groups, s, slot, func(i int, q question) {
				rows, truth = append(rows, groups[i].rows[q.place]), append(truth, float64(q.truth))
			})
			if len(rows) == 0 {
				return nil, fmt.Errorf("a fold is left with no judgments of %s", slot)
			}
			model, err := s.learner(shape{ready.Widths, f.seed}).Fit(f.layout.selection(ready.Columns).of(rows), truth)
			if err != nil {
				return nil, fmt.Errorf("fitting %s: %w", s.name, err)
			}
			ready.learned[slot] = model
		}
	}
	return st, nil
}

func (f *fitter) fitBlends(s scorer, outOfFold *run) map[string]blend {
	blends := map[string]blend{}
	for _, slot := range f.slots(s) {
		var b blend
		for _, m := range s.members {
			b.Members, b.Weights = append(b.Members, m.name), append(b.Weights, m.prior)
		}
		if s.shrinkage > 0 {
			var rows [][]float64
			var truth []float64
			eachJudgment(outOfFold.groups, s, slot, func(i int, q question) {
				row := make([]float64, len(b.Members))
				for m, name := range b.Members {
					row[m] = outOfFold.estimates(name)[i][q.place].Score
				}
				rows, truth = append(rows, row), append(truth, float64(q.truth))
			})
			b.Weights, b.Intercept = models.Blend(rows, truth, b.Weights, s.shrinkage)
		}
		blends[slot] = b
	}
	return blends
}

// fitMapping calibrates a scorer and, unless it has a mapping of its own, chooses one for each target.
func (f *fitted) fitMapping(groups []*group, outOfFold estimates) (err error) {
	var scores, truth []float64
	for i, g := range groups {
		for _, q := range g.asked {
			scores, truth = append(scores, outOfFold[i][q.place].Score), append(truth, float64(q.truth))
		}
	}
	// The label-free scorer is to show what a relation without judgments gets.
	if f.scorer.name == LabelFree {
		return nil
	}
	if f.Calibration, err = mapping.Calibrate(scores, truth); err != nil || f.scorer.mapping != "" {
		return err
	}
	f.Chosen = map[mapping.Target]mapping.Name{}
	for _, target := range mapping.Targets {
		losses := make([]float64, len(mapping.Names))
		for i, name := range mapping.Names {
			losses[i] = target.Loss(measures.Pool(measure(groups, outOfFold.mapped(groups, f.mapping(name, mapping.Clip{}, target)))))
		}
		f.Chosen[target] = mapping.Names[slices.Index(losses, slices.Min(losses))]
	}
	return nil
}

// mapped holds a whole score for each question of each group.
func (e estimates) mapped(groups []*group, m mapping.Mapping) [][]int {
	scores := make([][]int, len(groups))
	for i, g := range groups {
		for _, q := range g.asked {
			scores[i] = append(scores[i], m.Apply(e[i][q.place]))
		}
	}
	return scores
}

// startsSubject relies on the groups of one subject and relation being adjacent.
func startsSubject(groups []*group, i int) bool {
	return i == 0 || groups[i].subject != groups[i-1].subject || groups[i].relation != groups[i-1].relation
}

// measure compares scores with the judgments, subject by subject.
func measure(groups []*group, scores [][]int) []measures.Subject {
	var subjects []measures.Subject
	var pairs []measures.Pair
	for i, g := range groups {
		for k, q := range g.asked {
			pairs = append(pairs, measures.Pair{Truth: q.truth, Run: scores[i][k]})
		}
		if i+1 == len(groups) || startsSubject(groups, i+1) {
			subjects, pairs = append(subjects, measures.Measure(pairs, measures.Delta)), pairs[:0]
		}
	}
	return subjects
}
