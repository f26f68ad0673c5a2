package ensemble

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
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

func (c *Comparison) add(name string, subjects []measures.Subject) {
	c.Systems = append(c.Systems, Contender{Name: name, Baseline: slices.Contains(baselines(), name), subjects: subjects})
}

// finish adds the runs, and then the statistics.
func (c *Comparison) finish(truth, runs []measures.File, seed uint64) error {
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

func withBaselines(names []string) []string {
	all := baselines()
	for _, name := range names {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// CompareInFolds cross-validates scorers on a data folder's judgments, and measures runs on the same.
func CompareInFolds(settings Settings, observer pipeline.Observer, names []string, runs []measures.File) (*Comparison, error) {
	c := &Comparison{}
	return c, withValidation(settings, observer, withBaselines(names), func(v *validation) error {
		c.Notes = v.notes
		covered := func(relation string) bool {
			named := func(f measures.File) bool { return slices.Contains(v.fitter.relations, f.Relation) }
			return !slices.ContainsFunc(runs, named) || slices.ContainsFunc(runs, func(f measures.File) bool { return f.Relation == relation })
		}
		for _, name := range withBaselines(names) {
			c.add(name, v.where(v.measure(v.defaultSystem(name)), func(g *group) bool { return covered(g.relation) }))
		}
		var truth []measures.File
		for _, r := range v.relations {
			if slices.Contains(v.fitter.relations, r.Name) && covered(r.Name) {
				truth = append(truth, measures.File{Relation: r.Name, Rows: r.Judgments})
			}
		}
		return c.finish(truth, runs, settings.Seed)
	})
}

// CompareRuns needs no model. Majority and random are cross-validated on the truth itself;
// the baseline "first" needs text, and is left out.
func CompareRuns(truth, runs []measures.File, seed uint64) (*Comparison, error) {
	f := fitter{
		scorers: catalog(scorers).only([]string{"constant", "majority", "random"}),
		columns: []features.Column{{Name: "identity.value"}, {Name: "identity.draw"}}, seed: seed,
	}
	f.layout = layoutOf(f.columns)
	c, results := &Comparison{}, map[string][]measures.Subject{}
	for _, t := range truth {
		groups, err := nameOnlyGroups(t, seed)
		if err != nil {
			return nil, err
		}
		f.relations = []string{t.Relation}
		scores, err := f.crossValidateBaselines(groups)
		if err != nil {
			return nil, data.Position{File: t.Path}.Errorf("too few subjects to compare: %w", err)
		}
		for name, s := range scores {
			results[name] = append(results[name], measure(groups, s)...)
		}
	}
	for _, s := range f.scorers {
		c.add(s.name, results[s.name])
	}
	return c, c.finish(truth, runs, seed)
}

func nameOnlyGroups(truth measures.File, seed uint64) (groups []*group, err error) {
	subjects, err := bySubject(truth.Rows)
	for _, numbers := range subjects {
		g := &group{relation: truth.Relation, subject: truth.Rows[numbers[0]].Subject, values: make([]*features.Value, len(numbers))}
		for place, number := range numbers {
			row := truth.Rows[number]
			g.rows, g.asked = append(g.rows, identityRow(row.Subject, row.Value, seed)), append(g.asked, question{number, place, row.Score})
		}
		groups = append(groups, g)
	}
	return groups, err
}

func (f *fitter) crossValidateBaselines(groups []*group) (map[string][][]int, error) {
	st, heldOut, err := f.fitFolds(groups)
	if err != nil {
		return nil, err
	}
	scores := map[string][][]int{}
	for name, ready := range st {
		scores[name] = heldOut.estimates(name).mapped(groups, ready.mapping("", mapping.Clip{}, ""))
	}
	return scores, nil
}

// Compare measures the model's scorers, and runs, on judgments that it should not have seen.
// The options are for the scorers that are no baselines.
func (m *Model) Compare(truth, runs []measures.File, names []string, options Options, observer pipeline.Observer) (*Comparison, error) {
	judged := true
	for _, t := range truth {
		seen, isJudged, err := m.countSeen(t)
		switch judged = judged && isJudged; {
		case err != nil:
			return nil, err
		case 2*seen > len(t.Rows):
			return nil, data.Position{File: t.Path}.Errorf("the model was trained on these judgments, so its figures on them mean nothing; leave out --truth to cross-validate")
		case seen > 0:
			observer.Log.Warn().Str("file", t.Path).Int("triples", seen).Msg("the model was trained on some of these subjects, which flatters it")
		}
	}
	c := &Comparison{}
	for _, name := range withBaselines(names) {
		own := options
		if s, _ := catalog(scorers).find(name); s.kind == Baseline && s.needsJudgments() && !judged {
			continue
		} else if s.kind == Baseline {
			own = Options{}
		}
		own.Scorer = name
		var subjects []measures.Subject
		for _, t := range truth {
			predictions, err := m.predict(t.Relation, t.Rows, own, nil)
			if err != nil {
				return nil, err
			}
			scores := make([]int, len(predictions))
			for i, p := range predictions {
				scores[i] = p.Score
			}
			subjects = append(subjects, measures.BySubject(t.Rows, scores, measures.Delta)...)
		}
		c.add(name, subjects)
	}
	return c, c.finish(truth, runs, m.header.Seed)
}

// countSeen counts the rows whose subject the stack was fitted on, and says if it was fitted on their relation at all.
func (m *Model) countSeen(truth measures.File) (seen int, judged bool, err error) {
	defer store.Recover(&err)
	r, err := m.relation(truth.Relation)
	if err != nil {
		return 0, false, err
	}
	rows, err := pipeline.NewResolver(r, nil).Rows(truth.Rows)
	subjects := m.header.JudgedSubjects[r.Name]
	for _, row := range rows {
		if _, found := slices.BinarySearch(subjects, row.Subject); found {
			seen++
		}
	}
	return seen, subjects != nil, err
}
