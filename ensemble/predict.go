package ensemble

import (
	"context"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

const (
	taskSubjects = 256
	// batchRows are enough for the learners to work on many at once, and few enough to stay in the cache.
	batchRows = 90
)

// Predict scores triples of a relation, in order. A triple is scored against its subject's values
// in the knowledge base or, for a subject that has none there, against those among triples and those
// that its text opens with.
func (m *Model) Predict(relation string, triples []data.Triple, options Options) ([]Prediction, error) {
	rows := make([]data.Row, len(triples))
	for i, t := range triples {
		rows[i].Triple = t
		if err := rows[i].CheckNames(); err != nil {
			return nil, err
		}
	}
	return m.PredictRows(context.Background(), relation, rows, options)
}

// PredictRows is Predict with a context, for rows that were read from a table.
func (m *Model) PredictRows(ctx context.Context, relation string, rows []data.Row, options Options) (predictions []Prediction, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		predictions, err = q.predict(ctx, rows, nil)
		return err
	})
	return predictions, err
}

// withQuery is read for one relation and scorer.
func (m *Model) withQuery(relation string, options Options, work func(query) error) error {
	return m.with(relation, func(r *knowledge.Relation) error {
		q, err := m.query(r, options)
		if err != nil {
			return err
		}
		return work(q)
	})
}

func (q query) predict(ctx context.Context, typed []data.Row, meter progress.Meter) ([]Prediction, error) {
	resolver := q.resolver()
	rows, err := resolver.Rows(typed)
	if err != nil {
		return nil, err
	}
	subjects, err := extract.BySubject(rows)
	if err != nil {
		return nil, err
	}
	task := meter.Start(q.Relation.Name+" subjects", int64(len(subjects)))
	defer task.Done()
	predictions := make([]Prediction, len(rows))
	answer := func(groups []*extract.Group) {
		for i, estimates := range q.runner.Run(extract.Plain(groups)...).Estimates(q.fitted.Name) {
			for _, asked := range groups[i].Asked {
				p := groups[i].Prediction(estimates, asked.Place, q.mapping, q.confidence)
				p.Triple, p.Unseen = typed[asked.Row].Triple, resolver.IsNew(groups[i].Subject)
				predictions[asked.Row] = p
			}
		}
	}
	tasks := slices.Collect(slices.Chunk(subjects, min(taskSubjects, 1+len(subjects)/(8*parallel.Threads()))))
	err = parallel.Try(len(tasks), func(t int) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var batch []*extract.Group
		size := 0
		for _, numbers := range tasks[t] {
			for g := range q.Groups(q.subject(rows[numbers[0]].Subject), rows, numbers) {
				if batch, size = append(batch, g), size+len(g.Rows); size >= batchRows {
					answer(batch)
					batch, size = nil, 0
				}
			}
		}
		answer(batch)
		task.Add(int64(len(tasks[t])))
		return nil
	})
	return predictions, err
}
