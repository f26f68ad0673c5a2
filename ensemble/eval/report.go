package eval

import (
	"slices"

	"github.com/triplescore/triplescore/ensemble/baseline"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/papers"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/parallel"
)

var evidenceLevels = []string{"an article", "10 or more sentences", "1 to 9 sentences", "no text"}

func levelOf(e extract.Evidence) string {
	return evidenceLevels[slices.Index([]bool{e.ArticleSentences > 0, e.Sentences >= 10, e.Sentences > 0, true}, true)]
}

// Report sums the validation up.
func (v *Validation) Report() *Report {
	report := &Report{
		Seed: v.Settings.Seed, Folds: v.Settings.Folds, Repeats: v.Settings.Repeats,
		Corpus: v.Extractors[0].Relation.Index.Summary, Facts: v.Extractors[0].Relation.Graph.Summary, Notes: v.Notes,
		Relations: make([]RelationSummary, len(v.Relations)),
	}
	parallel.For(len(v.Relations), func(i int) { report.Relations[i] = v.summarize(v.Relations[i], v.Extractors[i].Relation) })
	for _, r := range v.Relations {
		v.reportOrder(report, r)
	}
	if v.Judged == nil {
		return report
	}
	var systems, mappings []System
	for _, d := range v.reported() {
		if d.Name == catalog.Ensemble {
			for _, name := range []mapping.Name{mapping.MapLog, mapping.Round} {
				if s := (System{Scorer: d.Name, Mapping: name}); s != v.defaultSystem(d.Name) {
					systems = append(systems, s)
				}
			}
			v.reportEnsemble(report)
		}
		systems = append(systems, v.defaultSystem(d.Name))
		for _, name := range mapping.Names {
			if d.Name == catalog.Ensemble || d.Name == "witness" {
				mappings = append(mappings, System{Scorer: d.Name, Mapping: name}, System{d.Name, name, papers.TwoToFive})
			}
		}
	}
	report.Results, report.Mappings = v.results(systems), v.results(mappings)
	return report
}

// reported leaves out the scorers that ran only as members of those that were asked for.
func (v *Validation) reported() []stack.Definition {
	return slices.DeleteFunc(slices.Clone(v.Plan.Scorers), func(d stack.Definition) bool {
		return v.named != nil && d.Kind != stack.Baseline && !slices.Contains(v.named, d.Name)
	})
}

// Brief is a copy with the results of the baselines, the two papers' systems, the defaults and some more.
func (r *Report) Brief(more []string) *Report {
	brief, shown := *r, slices.Concat([]string{catalog.LabelFree, catalog.Ensemble}, more)
	brief.Results = slices.DeleteFunc(slices.Clone(r.Results), func(r Result) bool {
		return r.Kind != stack.Baseline && !slices.Contains(papers.Systems, r.Scorer) && !slices.Contains(shown, r.Scorer)
	})
	brief.Order = slices.DeleteFunc(slices.Clone(r.Order), func(r OrderResult) bool {
		return !r.Default && r.Scorer != baseline.First && !slices.Contains(shown, r.Scorer)
	})
	return &brief
}

// AddWeights adds those of a stack's ensemble, if it has one.
func (r *Report) AddWeights(st stack.Stack) {
	if combined, ok := st[catalog.Ensemble]; ok {
		b := combined.Models[0].(*stack.Blend)
		for m, name := range b.Members {
			r.Weights = append(r.Weights, Weight{name, b.Weights[m]})
		}
	}
}

func (v *Validation) summarize(r pipeline.Relation, opened *knowledge.Relation) RelationSummary {
	s := RelationSummary{
		Name: r.Name, Subjects: r.KB.Subjects.Len(), Values: r.KB.Values.Len(), Triples: r.KB.Rows(),
		JudgedSubjects: training.CountSubjects(r.Judgments), JudgedTriples: len(r.Judgments), VotedSubjects: training.CountSubjects(training.Votes(r)),
		Scorer: v.DefaultScorer(r), Validated: slices.Contains(v.Judged, r.Name),
	}
	for subject := range s.Subjects {
		name := r.KB.Subjects.At(subject)
		sentences, article := opened.Index.Sizes(name)
		s.WithSentences += min(sentences, 1)
		s.WithArticle += min(article, 1)
		s.WithFacts += min(len(opened.Graph.EdgesOf(name)), 1)
	}
	return s
}

func (v *Validation) results(systems []System) []Result {
	results := make([]Result, len(systems))
	parallel.For(len(systems), func(i int) {
		s := systems[i]
		subjects, f := v.Measure(s, everyGroup), v.repeats[0].stacks[0][s.Scorer]
		results[i] = Result{
			Scorer: s.Scorer, Kind: f.Kind, Mapping: f.MappingWith(s.Mapping, s.Clip, v.Settings.Target).String(),
			Default: s == v.defaultSystem(s.Scorer), Relations: map[string]measures.Figures{},
			Pooled: measures.Pool(subjects), Intervals: measures.Bootstrap(subjects, v.Settings.Seed),
		}
		for _, name := range v.Judged {
			results[i].Relations[name] = measures.Pool(v.Measure(s, In(name)))
		}
	})
	return results
}

func (v *Validation) reportEnsemble(report *Report) {
	ensemble := v.defaultSystem(catalog.Ensemble)
	for _, level := range evidenceLevels {
		has := func(g *extract.Group) bool { return levelOf(g.Evidence) == level }
		if subjects := v.Measure(ensemble, has); len(subjects) > 0 {
			report.Evidence = append(report.Evidence, EvidenceResult{level, measures.Pool(subjects), measures.Pool(v.Measure(System{Scorer: "constant"}, has))})
		}
	}
	for i, g := range v.Groups {
		if g.Scores != nil {
			for k, p := range v.predict(v.repeats[0], ensemble, i) {
				report.Predictions = append(report.Predictions, Judged{g.Relation, p, int(g.Scores[k].Number)})
			}
		}
	}
}
