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
			predictions, err = q.predict(context.Background(), rows, nil)
		}
		return err
	})
	return TopValues(predictions, 0), err
}

// A Filter keeps the subjects that hold a value.
type Filter struct{ Relation, Value string }

// RankSubjects scores the subjects that hold a value and pass all filters. The highest scores
// come first and, among equal ones, the subjects that the corpus mentions most.
func (m *Model) RankSubjects(relation, value string, filters []Filter, options Options) (predictions []Prediction, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		r, number, err := m.listedValue(Filter{relation, value})
		if err != nil {
			return err
		}
		var rows []data.Row
		for _, subject := range r.KB.Holders(number) {
			rows = append(rows, data.Row{Triple: data.Triple{Subject: r.KB.Subjects.At(int(subject)), Value: r.KB.Values.At(number)}})
		}
		if rows, err = m.filter(rows, filters); err == nil {
			predictions, err = q.predict(context.Background(), rows, nil)
		}
		return err
	})
	slices.SortStableFunc(predictions, func(a, b Prediction) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Evidence.Sentences, a.Evidence.Sentences), cmp.Compare(b.Raw, a.Raw))
	})
	return predictions, err
}

// PredictAll scores the rows of a relation's knowledge base whose subjects pass all filters.
func (m *Model) PredictAll(relation string, filters []Filter, options Options, observer pipeline.Observer) (predictions []Prediction, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		var rows []data.Row
		for kb, subject := q.Relation.KB, 0; subject < kb.Subjects.Len(); subject++ {
			for _, value := range kb.Held(subject) {
				rows = append(rows, data.Row{Triple: data.Triple{Subject: kb.Subjects.At(subject), Value: kb.Values.At(int(value))}})
			}
		}
		if rows, err = m.filter(rows, filters); err == nil {
			predictions, err = q.predict(context.Background(), rows, observer.Meter)
		}
		return err
	})
	return predictions, err
}

func (m *Model) filter(rows []data.Row, filters []Filter) ([]data.Row, error) {
	for _, f := range filters {
		r, number, err := m.listedValue(f)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(rows, func(row data.Row) bool { return !slices.Contains(r.KB.HeldBy(row.Subject), uint32(number)) })
	}
	return rows, nil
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

// TopValues puts each subject's values in order, the highest first, and keeps the top ones, or
// all if top is 0. The subjects stay in order of first appearance.
func TopValues(predictions []Prediction, top int) []Prediction {
	ranked := make([]Prediction, 0, len(predictions))
	for _, list := range group.By(predictions, func(p Prediction) string { return cmp.Or(p.Resolved.Subject, p.Subject) }) {
		slices.SortStableFunc(list, func(a, b Prediction) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Raw, a.Raw)) })
		ranked = append(ranked, list[:min(len(list), cmp.Or(top, len(list)))]...)
	}
	return ranked
}
