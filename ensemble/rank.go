package ensemble

import (
	"cmp"
	"context"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/group"
)

// RankValues scores a subject's values in the knowledge base, the highest first.
func (m *Model) RankValues(relation, subject string, options Options) (predictions []Prediction, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		rows, err := q.ask(subject, nil, false)
		if err == nil {
			predictions, err = q.predict(context.Background(), rows)
		}
		return err
	})
	return TopValues(predictions, 0), err
}

// A Filter keeps the subjects that hold a value.
type Filter struct{ Relation, Value string }

// RankSubjects scores the subjects that hold a value and pass all filters. The highest scores
// come first and, among equal ones, the subjects that the corpus mentions most. A subject that holds
// only narrower values comes with the best of those, unless the options ask for the exact value.
func (m *Model) RankSubjects(relation, value string, filters []Filter, options Options) (predictions []Prediction, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		r := q.Relation
		name, listed, err := pipeline.NewResolver(r, nil).Value(value)
		if err != nil {
			return err
		}
		rows := holderRows(r, name, options.Exact)
		if rows == nil && !listed {
			return unknownName(r.Name, value, r.KB.Values)
		}
		passes, err := m.filter(filters)
		if err != nil {
			return err
		}
		rows = slices.DeleteFunc(rows, func(row data.Row) bool { return !passes(row.Subject) })
		predictions, err = q.predict(context.Background(), rows)
		predictions = markNarrower(predictions, name)
		return err
	})
	slices.SortStableFunc(predictions, func(a, b Prediction) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Evidence.Sentences, a.Evidence.Sentences), cmp.Compare(b.Raw, a.Raw))
	})
	return predictions, err
}

// filter returns the test of all filters.
func (m *Model) filter(filters []Filter) (passes func(subject string) bool, err error) {
	relations, values := make([]*knowledge.Relation, len(filters)), make([]int, len(filters))
	for i := 0; i < len(filters) && err == nil; i++ {
		relations[i], values[i], err = m.listedValue(filters[i])
	}
	return func(subject string) bool {
		for i, r := range relations {
			if !slices.Contains(r.KB.HeldBy(subject), uint32(values[i])) {
				return false
			}
		}
		return true
	}, err
}

func (m *Model) listedValue(f Filter) (r *knowledge.Relation, number int, err error) {
	if r, err = m.relation(f.Relation); err != nil {
		return nil, 0, err
	}
	name, known, err := pipeline.NewResolver(r, nil).Value(f.Value)
	if err == nil && !known {
		err = unknownName(r.Name, f.Value, r.KB.Values)
	}
	number, _ = r.KB.Values.Find(name)
	return r, number, err
}

// TopValues puts each subject's distinct values in order, the highest first, and keeps the top
// ones, or all if top is 0. The subjects stay in order of first appearance.
func TopValues(predictions []Prediction, top int) []Prediction {
	ranked := make([]Prediction, 0, len(predictions))
	for _, values := range group.By(predictions, subjectOf) {
		ranked = append(ranked, bestFirst(values, top)...)
	}
	return ranked
}

// Confident keeps, in place, the predictions whose value is the main one with at least this probability.
func Confident(predictions []Prediction, probability float64) []Prediction {
	return slices.DeleteFunc(predictions, func(p Prediction) bool { return p.Main < probability })
}

func subjectOf(p Prediction) string { return cmp.Or(p.Resolved.Subject, p.Subject) }

// bestFirst is TopValues for one subject, in place.
func bestFirst(values []Prediction, top int) []Prediction {
	met := map[string]bool{}
	values = slices.DeleteFunc(values, func(p Prediction) (repeated bool) {
		value := cmp.Or(p.Resolved.Value, p.Value)
		repeated, met[value] = met[value], true
		return repeated
	})
	slices.SortStableFunc(values, func(a, b Prediction) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Raw, a.Raw)) })
	return values[:min(len(values), cmp.Or(top, len(values)))]
}
