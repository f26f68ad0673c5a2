package ensemble

import (
	"context"
	"iter"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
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
		predictions, err = q.predict(ctx, rows)
		return err
	})
	return predictions, err
}

// withQuery is read for one relation and scorer.
func (m *Model) withQuery(relation string, options Options, work func(query) error) error {
	if m.header.Packed && !options.hasText {
		return ErrPacked
	}
	return m.with(relation, func(r *knowledge.Relation) error {
		q, err := m.query(r, options)
		if err != nil {
			return err
		}
		return work(q)
	})
}

func (q query) predict(ctx context.Context, typed []data.Row) ([]Prediction, error) {
	resolver := q.resolver()
	rows, err := resolver.Rows(typed)
	if err != nil {
		return nil, err
	}
	subjects, err := extract.BySubject(rows)
	if err != nil {
		return nil, err
	}
	predictions := make([]Prediction, len(rows))
	answer := func(row int, p Prediction) {
		p.Triple, p.Unseen = typed[row].Triple, resolver.IsNew(p.Resolved.Subject)
		predictions[row] = p
	}
	groupsOf := func(i int) iter.Seq[*extract.Group] {
		if rest := q.recall(rows, subjects[i], answer); rest != nil {
			return q.Groups(q.subject(rows[rest[0]].Subject), rows, rest)
		}
		return func(func(*extract.Group) bool) {}
	}
	err = q.estimate(ctx, len(subjects), progress.Meter(nil).Start("", 0), groupsOf, func(g *extract.Group, estimates []mapping.Estimate) {
		for _, asked := range g.Asked {
			answer(asked.Row, g.Prediction(estimates, asked.Place, q.mapping, q.confidence))
		}
	})
	return predictions, err
}

// estimate scores the groups of some subjects in parallel, and in batches.
func (q query) estimate(ctx context.Context, subjects int, task progress.Task,
	groupsOf func(subject int) iter.Seq[*extract.Group], visit func(*extract.Group, []mapping.Estimate),
) error {
	run := func(groups []*extract.Group) {
		for i, estimates := range q.runner.Run(extract.Plain(groups)...).Estimates(q.fitted.Name) {
			visit(groups[i], estimates)
		}
	}
	size := min(taskSubjects, 1+subjects/(8*parallel.Threads()))
	return parallel.Try((subjects+size-1)/size, func(t int) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var batch []*extract.Group
		rows, end := 0, min((t+1)*size, subjects)
		for subject := t * size; subject < end; subject++ {
			for g := range groupsOf(subject) {
				if batch, rows = append(batch, g), rows+len(g.Rows); rows >= batchRows {
					run(batch)
					batch, rows = nil, 0
				}
			}
		}
		run(batch)
		task.Add(int64(end - t*size))
		return nil
	})
}
