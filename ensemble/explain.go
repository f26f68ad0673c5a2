package ensemble

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/classifier"
	"github.com/triplescore/triplescore/features/facts"
	"github.com/triplescore/triplescore/features/knowledge"
)

// An Explanation is a score with the evidence for it.
type Explanation struct {
	Relation string `json:"relation"`
	Prediction
	Scorer  string `json:"scorer"`
	Mapping string `json:"mapping"`
	// Shares add up to Raw.
	Shares []Share `json:"shares"`
	// Witnesses are the most telling of the WitnessCount sentences that name the value.
	Witnesses    []extract.Quote `json:"witnesses"`
	WitnessCount int             `json:"witness_count"`
	Words        []features.Clue `json:"words"`
	Facts        []features.Clue `json:"facts"`
	// Like are the listed values that an unlisted one may be a misspelling of.
	Like []string `json:"like,omitempty"`
}

// Explain gives the evidence for a triple or, if value is "", for each of the subject's values,
// the highest first. An unknown subject is an *UnknownNameError.
func (m *Model) Explain(relation, subject, value string, options Options) ([]Explanation, error) {
	return m.ExplainValues(relation, subject, slices.DeleteFunc([]string{value}, func(v string) bool { return v == "" }), options)
}

// ExplainValues is Explain for any number of values, which are scored as Predict would score them together.
func (m *Model) ExplainValues(relation, subject string, values []string, options Options) (explanations []Explanation, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		rows, err := q.ask(subject, values, false)
		if err == nil {
			explanations, err = q.answer(q.subject(rows[0].Subject), rows, true)
		}
		return err
	})
	slices.SortStableFunc(explanations, func(a, b Explanation) int { return cmp.Compare(b.Raw, a.Raw) })
	return explanations, err
}

// answer takes the resolved rows of one subject, and keeps their order. Unless explained is set,
// it gives just the predictions.
func (q query) answer(s *features.Subject, rows []data.Row, explained bool) ([]Explanation, error) {
	subjects, err := extract.BySubject(rows)
	if err != nil {
		return nil, err
	}
	explanations := make([]Explanation, len(rows))
	rest := subjects[0]
	if !explained && !s.Anonymous {
		if rest = q.recall(rows, rest, func(row int, p Prediction) { explanations[row].Prediction = p }); rest == nil {
			return explanations, nil
		}
	}
	for g := range q.Groups(s, rows, rest) {
		q.answerGroup(explanations, s, g, q.mapping, explained)
		for i := 0; i < len(g.Asked) && explained; i++ {
			e, v := &explanations[g.Asked[i].Row], g.Values[g.Asked[i].Place]
			if e.Words, e.Facts = q.clues(classifier.Words, s, v), q.clues(facts.Paths, s, v); e.Unlisted {
				e.Like = q.Relation.KB.Values.Suggest(v.Name)
			}
		}
	}
	return explanations, nil
}

// answerGroup writes what the scorer and the document say about a group's questions, by row.
func (sc scorer) answerGroup(dst []Explanation, s *features.Subject, g *extract.Group, m mapping.Mapping, explained bool) {
	run, name := sc.runner.Run(&g.Group), sc.fitted.Name
	for _, asked := range g.Asked {
		e := Explanation{Prediction: g.Prediction(run.Estimates(name)[0], asked.Place, m, sc.fitted.ConfidenceIn(g.Relation))}
		if explained {
			e.Relation, e.Scorer, e.Mapping, e.Shares = g.Relation, name, m.String(), run.Shares(name, 0, asked.Place)
			e.Witnesses, e.WitnessCount = extract.Quotes(s, g.Values[asked.Place])
		}
		dst[asked.Row] = e
	}
}

func (q query) clues(family knowledge.Family, s *features.Subject, v *features.Value) []features.Clue {
	if !family.IsFitted(q.Relation) {
		return nil
	}
	return family.Load(q.Relation).Clues(s, v)
}
