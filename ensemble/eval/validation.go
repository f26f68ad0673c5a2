// Package eval cross-validates scorers, reports on them, and compares them with runs.
package eval

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A Validation holds every scorer's out-of-fold output.
type Validation struct {
	*training.Data
	repeats []repeat
	// named are the scorers that were asked for by name.
	named []string
}

// A repeat is one pass of cross-validation.
type repeat struct {
	assigned  []int         // the fold of each group
	stacks    []stack.Stack // by fold, without their models
	estimates map[string]stack.Estimates
}

// Validate runs a nested cross-validation: each outer fold is scored by a stack that was fitted,
// with its combiner and its calibration, on the other folds alone.
func Validate(ctx context.Context, d *training.Data) (*Validation, error) {
	v := &Validation{Data: d}
	if len(d.Groups) == 0 {
		return v, nil
	}
	groups, folds := extract.Plain(d.Groups), d.Settings.Folds
	for i := range d.Settings.Repeats {
		r := repeat{stack.AssignFolds(groups, folds, d.Settings.Seed, uint64(i)), make([]stack.Stack, folds), map[string]stack.Estimates{}}
		for _, s := range d.Plan.Scorers {
			r.estimates[s.Name] = make(stack.Estimates, len(groups))
		}
		v.repeats = append(v.repeats, r)
	}
	task := d.Meter.Start("validate folds", int64(len(v.repeats)*folds))
	defer task.Done()
	return v, parallel.Try(len(v.repeats)*folds, func(i int) error {
		defer task.Add(1)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return v.repeats[i/folds].holdOut(d.Fitter, groups, i%folds)
	})
}

func (r repeat) holdOut(fitter stack.Fitter, groups []*stack.Group, fold int) error {
	var outside, inside []*stack.Group
	var numbers []int
	for i, g := range groups {
		if r.assigned[i] == fold {
			inside, numbers = append(inside, g), append(numbers, i)
		} else {
			outside = append(outside, g)
		}
	}
	st, fitted, err := fitter.Fit(outside)
	if err != nil {
		return err
	}
	heldOut := fitted.Run(inside...)
	for name, all := range r.estimates {
		for k, e := range heldOut.Estimates(name) {
			all[numbers[k]] = e
		}
	}
	for _, f := range st {
		f.Models = nil
	}
	r.stacks[fold] = st
	return nil
}

// A System is a scorer with a mapping and a clip, either of which may be the scorer's own.
type System struct {
	Scorer  string
	Mapping mapping.Name
	Clip    mapping.Clip
}

// defaultSystem applies the settings' mapping to the ensemble, and to the scorers that were asked for by name.
func (v *Validation) defaultSystem(scorer string) System {
	if scorer == catalog.Ensemble || slices.Contains(v.named, scorer) && !slices.Contains(Baselines(), scorer) {
		return System{scorer, v.Settings.Mapping, v.Settings.Clip}
	}
	return System{Scorer: scorer}
}

// predict returns the out-of-fold predictions for the questions of one group.
func (v *Validation) predict(r repeat, s System, group int) (predictions []extract.Prediction) {
	g, f := v.Groups[group], r.stacks[r.assigned[group]][s.Scorer]
	for _, q := range g.Asked {
		m := f.MappingWith(s.Mapping, s.Clip, v.Settings.Target)
		predictions = append(predictions, g.Prediction(r.estimates[s.Scorer][group], q.Place, m, f.ConfidenceIn(g.Relation)))
	}
	return predictions
}

// Measure has the Cup's measures of each subject whose group passes a test, averaged over the repeats.
func (v *Validation) Measure(s System, keep func(*extract.Group) bool) []measures.Subject {
	var all [][]measures.Subject
	for _, r := range v.repeats {
		all = append(all, Measure(extract.Plain(v.Groups), func(group, place int) (int, bool) {
			if !keep(v.Groups[group]) {
				return 0, false
			}
			m := r.stacks[r.assigned[group]][s.Scorer].MappingWith(s.Mapping, s.Clip, v.Settings.Target)
			return m.Apply(r.estimates[s.Scorer][group][place]), true
		}))
	}
	return measures.Average(all)
}

// Measure compares whole scores with the groups' own, subject by subject. It leaves out those for which score says no.
func Measure(groups []*stack.Group, score func(group, place int) (int, bool)) (subjects []measures.Subject) {
	var pairs []measures.Pair
	for i, g := range groups {
		for _, j := range g.Scores {
			if run, ok := score(i, j.Place); ok {
				pairs = append(pairs, measures.Pair{Truth: int(j.Number), Run: run})
			}
		}
		if next := groups[min(i+1, len(groups)-1)]; len(pairs) > 0 && (next == g || next.Subject != g.Subject || next.Relation != g.Relation) {
			subjects, pairs = append(subjects, measures.Measure(pairs, measures.Delta)), pairs[:0]
		}
	}
	return subjects
}

func everyGroup(*extract.Group) bool { return true }

// In keeps the groups of one relation.
func In(relation string) func(*extract.Group) bool {
	return func(g *extract.Group) bool { return g.Relation == relation }
}

// Baselines names them.
func Baselines() []string { return catalog.Current().ScorerNames(stack.Baseline) }

// withValidation cross-validates the named scorers, or the usual ones, beside the baselines.
func withValidation(ctx context.Context, settings training.Settings, observer pipeline.Observer, names []string, needsScores bool, work func(*Validation) error) error {
	if err := catalog.Current().Validate(names...); err != nil {
		return err
	}
	required := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(Baselines(), name) })
	return training.With(ctx, settings, observer, func(d *training.Data) error {
		wanted := append(Baselines(), names...)
		if names == nil {
			wanted = d.Usual()
		}
		if !slices.ContainsFunc(d.Relations, training.HasVotes) {
			return errors.New("there is nothing to cross-validate: " + strings.Join(d.Notes, " "))
		} else if needsScores && d.Judged == nil {
			return errors.New("a comparison needs enough scores from 0 to 7; cross-validation gives PAIRS and TOP, with intervals, for votes")
		} else if err := d.Prepare(catalog.Current(), wanted, required); err != nil {
			return err
		}
		v, err := Validate(ctx, d)
		if err != nil {
			return err
		}
		v.named = names
		return work(v)
	})
}

// CrossValidate reports on the named scorers, or on the usual ones, and publishes no model. Unless
// saveDir is "", it writes folds.tsv, features.tsv and predictions.tsv there.
func CrossValidate(ctx context.Context, settings training.Settings, observer pipeline.Observer, names []string, saveDir string) (report *Report, err error) {
	err = withValidation(ctx, settings, observer, names, false, func(v *Validation) error {
		if report = v.Report(); saveDir == "" {
			return nil
		}
		return v.save(saveDir)
	})
	return report, err
}
