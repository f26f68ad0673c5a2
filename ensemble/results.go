package ensemble

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A Report says what was trained on, and how well each scorer did out of fold.
type Report struct {
	Seed      uint64            `json:"seed"`
	Folds     int               `json:"folds"`
	Repeats   int               `json:"repeats"`
	Corpus    corpus.Summary    `json:"corpus"`
	Facts     facts.Summary     `json:"facts"`
	Relations []RelationSummary `json:"relations"`
	Notes     []string          `json:"notes"`

	// The rest is empty if no relation has enough judgments.
	Results []Result `json:"results"`
	// Mappings has the ensemble and the witness count under each mapping.
	Mappings []Result         `json:"mappings"`
	Evidence []EvidenceResult `json:"by_evidence"`
	// Weights are the final combiner's, after train.
	Weights []Weight `json:"weights"`
	// Predictions are the ensemble's, in the first repeat.
	Predictions []Judged `json:"predictions"`
}

// A RelationSummary counts a relation's data.
type RelationSummary struct {
	Name           string `json:"name"`
	Subjects       int    `json:"subjects"`
	Values         int    `json:"values"`
	Triples        int    `json:"triples"`
	JudgedSubjects int    `json:"judged_subjects"`
	JudgedTriples  int    `json:"judged_triples"`
	// Validated is false if the relation is scored without judgments.
	Validated bool `json:"validated"`
	// These count the subjects of the knowledge base by what there is about them.
	WithArticle   int `json:"with_article"`
	WithSentences int `json:"with_sentences"`
	WithFacts     int `json:"with_facts"`
}

// A Result is the figures of a scorer under one mapping, as the mean over the repeats.
type Result struct {
	Scorer  string `json:"scorer"`
	Kind    Kind   `json:"kind"`
	Mapping string `json:"mapping"`
	// Default marks the mapping that predict uses.
	Default   bool                                  `json:"default"`
	Relations map[string]measures.Figures           `json:"relations"`
	Pooled    measures.Figures                      `json:"pooled"`
	Intervals measures.ByMeasure[measures.Interval] `json:"intervals"`
}

// An EvidenceResult is the figures on the subjects with one amount of evidence.
type EvidenceResult struct {
	Evidence string           `json:"evidence"`
	Ensemble measures.Figures `json:"ensemble"`
	Constant measures.Figures `json:"constant"`
}

// A Weight is a base scorer's in the combiner.
type Weight struct {
	Scorer string  `json:"scorer"`
	Weight float64 `json:"weight"`
}

// Judged is a prediction beside its judgment.
type Judged struct {
	Relation string `json:"relation"`
	Prediction
	Truth int `json:"truth"`
}

var evidenceLevels = []string{"an article", "10 or more sentences", "1 to 9 sentences", "no text"}

func (e Evidence) level() string {
	return evidenceLevels[slices.Index([]bool{e.ArticleSentences > 0, e.Sentences >= 10, e.Sentences > 0, true}, true)]
}

func (v *validation) report() *Report {
	sources := v.relations[0].Sources
	report := &Report{
		Seed: v.settings.Seed, Folds: v.settings.Folds, Repeats: v.settings.Repeats,
		Corpus: sources.Index.Summary, Facts: sources.Graph.Summary, Notes: v.notes,
		Relations: make([]RelationSummary, len(v.relations)),
	}
	parallel.For(len(v.relations), func(i int) { report.Relations[i] = v.summarize(i) })
	if v.repeats == nil {
		return report
	}
	var systems, mappings []system
	for _, s := range v.fitter.scorers {
		if s.name == Ensemble {
			systems = append(systems, system{Ensemble, mapping.MapLog, mapping.Clip{}}, system{Ensemble, mapping.Round, mapping.Clip{}})
			systems = slices.DeleteFunc(systems, func(s system) bool { return s == v.defaultSystem(Ensemble) })
			v.reportEnsemble(report)
		}
		systems = append(systems, v.defaultSystem(s.name))
		for _, name := range mapping.Names {
			if s.name == Ensemble || s.name == "witness" {
				mappings = append(mappings, system{s.name, name, mapping.Clip{}}, system{s.name, name, twoToFive})
			}
		}
	}
	report.Results, report.Mappings = v.results(systems), v.results(mappings)
	return report
}

func (v *validation) summarize(relation int) RelationSummary {
	r := v.relations[relation]
	s := RelationSummary{
		Name: r.Name, Subjects: r.KB.Subjects.Len(), Values: r.KB.Values.Len(), Triples: r.KB.Rows(),
		JudgedSubjects: countSubjects(r.Judgments), JudgedTriples: len(r.Judgments),
		Validated: slices.Contains(v.fitter.relations, r.Name),
	}
	for subject := range s.Subjects {
		name := r.KB.Subjects.At(subject)
		sentences, article := r.Index.Sizes(name)
		s.WithSentences += min(sentences, 1)
		s.WithArticle += min(article, 1)
		s.WithFacts += min(len(r.Graph.EdgesOf(name)), 1)
	}
	return s
}

func (v *validation) results(systems []system) []Result {
	results := make([]Result, len(systems))
	parallel.For(len(systems), func(i int) {
		s := systems[i]
		subjects := v.measure(s)
		results[i] = Result{
			Scorer: s.scorer, Kind: v.repeats[0].stacks[0][s.scorer].scorer.kind, Mapping: v.mappingName(s),
			Default: s == v.defaultSystem(s.scorer), Relations: map[string]measures.Figures{},
			Pooled: measures.Pool(subjects), Intervals: measures.Bootstrap(subjects, v.settings.Seed),
		}
		for _, name := range v.fitter.relations {
			results[i].Relations[name] = measures.Pool(v.where(subjects, func(g *group) bool { return g.relation == name }))
		}
	})
	return results
}

// mappingName is "chosen" if the folds did not all choose the same.
func (v *validation) mappingName(s system) (name string) {
	for _, r := range v.repeats {
		for _, st := range r.stacks {
			m := st[s.scorer].mapping(s.mapping, s.clip, v.settings.Target)
			if name = cmp.Or(name, m.String()); name != m.String() {
				m.Name = "chosen"
				return m.String()
			}
		}
	}
	return name
}

func (v *validation) reportEnsemble(report *Report) {
	ensemble, constant := v.measure(v.defaultSystem(Ensemble)), v.measure(system{scorer: "constant"})
	for _, level := range evidenceLevels {
		has := func(g *group) bool { return g.evidence.level() == level }
		if subjects := v.where(ensemble, has); subjects != nil {
			report.Evidence = append(report.Evidence, EvidenceResult{level, measures.Pool(subjects), measures.Pool(v.where(constant, has))})
		}
	}
	first := v.repeats[0]
	scores := v.scores(first, v.defaultSystem(Ensemble))
	for i, g := range v.groups {
		for k, q := range g.asked {
			triple := data.Triple{Subject: g.subject, Value: g.values[q.place].Name}
			p := g.prediction(triple, q.place, scores[i][k], first.estimates[Ensemble][i][q.place].Score)
			report.Predictions = append(report.Predictions, Judged{g.relation, p, q.truth})
		}
	}
}
