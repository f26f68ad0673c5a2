package eval

import (
	"context"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/baseline"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/identity"
	"github.com/triplescore/triplescore/internal/group"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A Comparison sets systems beside the baselines and each other, on the same subjects.
type Comparison struct {
	Systems []Contender `json:"systems"`
	// Tests pair each system that is no baseline with all before it.
	Tests []PairedTest `json:"tests"`
	Notes []string     `json:"notes,omitempty"`
}

// A Contender is a scorer or a run, with bootstrap intervals over subjects.
type Contender struct {
	Name     string `json:"name"`
	Baseline bool   `json:"baseline"`
	measures.Figures
	Intervals measures.ByMeasure[measures.Interval] `json:"intervals"`

	subjects []measures.Subject
}

// A PairedTest has System's figures less Against's, and their p-values.
type PairedTest struct {
	System     string                      `json:"system"`
	Against    string                      `json:"against"`
	Difference measures.ByMeasure[float64] `json:"difference"`
	P          measures.ByMeasure[float64] `json:"p"`
}

// Add enters a scorer.
func (c *Comparison) Add(name string, subjects []measures.Subject) {
	c.Systems = append(c.Systems, Contender{Name: name, Baseline: slices.Contains(Baselines(), name), subjects: subjects})
}

// Finish adds the runs, and then the statistics.
func (c *Comparison) Finish(truth, runs []measures.File, seed uint64) error {
	for _, run := range measures.Runs(runs, len(truth)) {
		subjects, err := measures.Evaluate(truth, run.Files, measures.Delta)
		if err != nil {
			return err
		}
		c.Systems = append(c.Systems, Contender{Name: run.Name, subjects: subjects})
	}
	var pairs [][2]*Contender
	for i := range c.Systems {
		s := &c.Systems[i]
		s.Figures, s.Intervals = measures.Pool(s.subjects), measures.Bootstrap(s.subjects, seed)
		for j := 0; j < i && !s.Baseline; j++ {
			pairs = append(pairs, [2]*Contender{s, &c.Systems[j]})
		}
	}
	c.Tests = make([]PairedTest, len(pairs))
	parallel.For(len(pairs), func(i int) {
		a, b := pairs[i][0], pairs[i][1]
		difference := measures.ByMeasure[float64]{ACC: a.ACC - b.ACC, ASD: a.ASD - b.ASD, TAU: a.TAU - b.TAU}
		c.Tests[i] = PairedTest{a.Name, b.Name, difference, measures.Randomize(a.subjects, b.subjects, seed)}
	})
	return nil
}

// WithBaselines puts them before some scorers.
func WithBaselines(names []string) []string {
	all := Baselines()
	for _, name := range names {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// CompareInFolds cross-validates scorers on a data folder's scores, and measures runs on the same.
// It first gives check the judgments, so that a run which has seen them can be refused.
func CompareInFolds(ctx context.Context, settings training.Settings, observer pipeline.Observer, names []string, runs []measures.File,
	check func(truth, runs []measures.File) error,
) (*Comparison, error) {
	c := &Comparison{}
	return c, withValidation(ctx, settings, observer, WithBaselines(names), true, func(v *Validation) error {
		c.Notes = v.Notes
		covered := func(relation string) bool {
			named := func(f measures.File) bool { return slices.Contains(v.Judged, f.Relation) }
			return !slices.ContainsFunc(runs, named) || slices.ContainsFunc(runs, func(f measures.File) bool { return f.Relation == relation })
		}
		for _, name := range WithBaselines(names) {
			c.Add(name, v.Measure(v.defaultSystem(name), func(g *extract.Group) bool { return covered(g.Relation) }))
		}
		var truth []measures.File
		for _, r := range v.Relations {
			if slices.Contains(v.Judged, r.Name) && covered(r.Name) {
				truth = append(truth, measures.File{Path: r.Files.Train, Relation: r.Name, Rows: r.Judgments})
			}
		}
		if err := check(truth, runs); err != nil {
			return err
		}
		if runs != nil {
			c.Notes = append(c.Notes, "The scorers are cross-validated. A run is comparable only if it did not learn from these judgments either.")
		}
		return c.Finish(truth, runs, settings.Seed)
	})
}

// CompareRuns needs no model. Majority and random are cross-validated on the truth itself;
// the baseline "first" needs text, and is left out.
func CompareRuns(truth, runs []measures.File, seed uint64) (*Comparison, error) {
	f := stack.Fitter{Schema: features.NewSchema(features.Column{Name: "hash.value"}, features.Column{Name: "hash.draw"}), Seed: seed}
	f.Definitions = slices.DeleteFunc(slices.Clone(baseline.Definitions), func(d stack.Definition) bool {
		_, err := f.Schema.Select(d.Inputs...)
		return err != nil
	})
	c, results := &Comparison{}, map[string][]measures.Subject{}
	for _, t := range truth {
		groups := nameOnlyGroups(t, seed)
		st, outOfFold, err := f.Fit(groups)
		if err != nil {
			return nil, data.Position{File: t.Path}.Errorf("too few subjects to compare: %w", err)
		}
		for name, fitted := range st {
			results[name] = append(results[name], Measure(groups, func(group, place int) (int, bool) {
				return fitted.MappingWith("", mapping.Clip{}, "").Apply(outOfFold.Estimates(name)[group][place]), true
			})...)
		}
	}
	for _, d := range f.Definitions {
		c.Add(d.Name, results[d.Name])
	}
	return c, c.Finish(truth, runs, seed)
}

func nameOnlyGroups(truth measures.File, seed uint64) (groups []*stack.Group) {
	for _, rows := range group.By(truth.Rows, func(row data.Row) string { return row.Subject }) {
		g := &stack.Group{Relation: truth.Relation, Subject: rows[0].Subject}
		for place, row := range rows {
			g.Rows = append(g.Rows, identity.Hashes(row.Subject, row.Value, seed))
			g.Scores = append(g.Scores, stack.Judgment{Place: place, Number: float64(row.Score)})
		}
		groups = append(groups, g)
	}
	return groups
}
