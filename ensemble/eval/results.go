package eval

import (
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/stack"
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

	// Order and Confidence are for the relations that have votes or scores.
	Order      []OrderResult      `json:"order"`
	Confidence []ConfidenceResult `json:"confidence"`

	// The rest is empty if no relation has enough scores.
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
	// VotedSubjects have votes or scores.
	VotedSubjects int `json:"voted_subjects"`
	// Scorer is the default one, and Validated says that it is the ensemble.
	Scorer    string `json:"scorer"`
	Validated bool   `json:"validated"`
	// These count the subjects of the knowledge base by what there is about them.
	WithArticle   int `json:"with_article"`
	WithSentences int `json:"with_sentences"`
	WithFacts     int `json:"with_facts"`
}

// A Result is the figures of a scorer under one mapping, as the mean over the repeats.
type Result struct {
	Scorer  string     `json:"scorer"`
	Kind    stack.Kind `json:"kind"`
	Mapping string     `json:"mapping"`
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
	extract.Prediction
	Truth int `json:"truth"`
}
