package ensemble

import (
	"errors"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A validation holds every scorer's out-of-fold output.
type validation struct {
	*trainer
	repeats []repeat
	named   []string
}

// A repeat is one pass of cross-validation.
type repeat struct {
	assigned  []int   // the fold of each group
	stacks    []stack // by fold, without their learners
	estimates map[string]estimates
}

// validate runs a nested cross-validation: each outer fold is scored by a stack that was fitted,
// with its combiner and its mapping, on the other folds alone.
func (t *trainer) validate() (*validation, error) {
	v := &validation{trainer: t}
	if len(t.groups) == 0 {
		return v, nil
	}
	folds := t.settings.Folds
	for i := range t.settings.Repeats {
		r := repeat{assignFolds(t.groups, folds, t.settings.Seed, uint64(i)), make([]stack, folds), map[string]estimates{}}
		for _, s := range t.fitter.scorers {
			r.estimates[s.name] = make(estimates, len(t.groups))
		}
		v.repeats = append(v.repeats, r)
	}
	task := t.Meter.Start("validate folds", int64(len(v.repeats)*folds))
	defer task.Done()
	return v, parallel.Try(len(v.repeats)*folds, func(i int) error {
		defer task.Add(1)
		r, fold := v.repeats[i/folds], i%folds
		outside, inside, numbers := split(t.groups, r.assigned, fold)
		st, err := t.fitter.fit(outside)
		if err != nil {
			return err
		}
		heldOut := st.run(t.fitter.layout, inside)
		for name, all := range r.estimates {
			for k, e := range heldOut.estimates(name) {
				all[numbers[k]] = e
			}
		}
		for _, f := range st {
			f.learned = nil
		}
		r.stacks[fold] = st
		return nil
	})
}

// A system is a scorer with a mapping and a clip, either of which may be the scorer's own.
type system struct {
	scorer  string
	mapping mapping.Name
	clip    mapping.Clip
}

// defaultSystem applies the settings' mapping to the ensemble, and to the scorers that were asked for by name.
func (v *validation) defaultSystem(scorer string) system {
	if scorer == Ensemble || slices.Contains(v.named, scorer) && !slices.Contains(baselines(), scorer) {
		return system{scorer, v.settings.Mapping, v.settings.Clip}
	}
	return system{scorer: scorer}
}

// scores holds a whole score for each question of each group.
func (v *validation) scores(r repeat, s system) [][]int {
	scores := make([][]int, len(v.groups))
	for i := range v.groups {
		m := r.stacks[r.assigned[i]][s.scorer].mapping(s.mapping, s.clip, v.settings.Target)
		scores[i] = r.estimates[s.scorer][i:].mapped(v.groups[i:i+1], m)[0]
	}
	return scores
}

// measure averages over the repeats.
func (v *validation) measure(s system) []measures.Subject {
	var all [][]measures.Subject
	for _, r := range v.repeats {
		all = append(all, measure(v.groups, v.scores(r, s)))
	}
	return measures.Average(all)
}

// where keeps the measured subjects whose group passes a test.
func (v *validation) where(subjects []measures.Subject, keep func(*group) bool) (kept []measures.Subject) {
	next := 0
	for i, g := range v.groups {
		if startsSubject(v.groups, i) {
			if next++; keep(g) {
				kept = append(kept, subjects[next-1])
			}
		}
	}
	return kept
}

// withValidation cross-validates the named scorers, or all, beside the baselines.
func withValidation(settings Settings, observer pipeline.Observer, names []string, work func(*validation) error) error {
	if err := ValidateScorers(names...); err != nil {
		return err
	}
	wanted := catalog(scorers)
	if names != nil {
		wanted = wanted.only(append(baselines(), names...))
	}
	return withTrainer(settings, observer, func(t *trainer) error {
		if err := t.prepare(wanted); err != nil {
			return err
		}
		if len(t.groups) == 0 {
			return errors.New("there is nothing to cross-validate: " + strings.Join(t.notes, " "))
		}
		for _, name := range names {
			if _, ok := t.fitter.scorers.find(name); !ok {
				return lacksInput(name)
			}
		}
		v, err := t.validate()
		if err != nil {
			return err
		}
		v.named = names
		return work(v)
	})
}

func baselines() (names []string) {
	for _, s := range scorers {
		if s.kind == Baseline {
			names = append(names, s.name)
		}
	}
	return names
}

// CrossValidate reports on the named scorers, or on all, and publishes no model. Unless saveDir
// is "", it writes folds.tsv, features.tsv and predictions.tsv there.
func CrossValidate(settings Settings, observer pipeline.Observer, names []string, saveDir string) (report *Report, err error) {
	err = withValidation(settings, observer, names, func(v *validation) error {
		report = v.report()
		if names != nil {
			report.Results = slices.DeleteFunc(report.Results, func(r Result) bool {
				return r.Kind != Baseline && !slices.Contains(names, r.Scorer)
			})
		}
		if saveDir == "" {
			return nil
		}
		return v.save(saveDir)
	})
	return report, err
}
