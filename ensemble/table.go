package ensemble

import (
	"cmp"
	"context"
	"iter"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/batch"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/group"
)

// A Listing says how the predictions for any number of rows are written.
type Listing struct {
	// Format appends a prediction.
	Format func([]byte, Prediction) []byte
	// Ranked lists the rows as TopValues does with Top, and not as they come. Of those it keeps
	// what Confident does with MinConfidence.
	Ranked        bool
	Top           int
	MinConfidence float64
	// Observer hears of progress, of skipped lines, and of rows that were scored on little.
	Observer pipeline.Observer
}

// PredictTable is Predict for a table of any length, in bounded memory.
func (m *Model) PredictTable(ctx context.Context, relation string, table *data.TableReader, options Options, listing Listing) (answers *batch.Answers, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		if err := table.SkipHeader(pipeline.Knows(q.Relation, q.titles)); err != nil {
			return err
		}
		answers, err = q.list(ctx, table.Rows(), listing)
		listing.Observer.LogSkipped(table.Table)
		return err
	})
	return answers, err
}

// PredictAll is PredictTable for the rows of a relation's knowledge base whose subjects pass all filters.
func (m *Model) PredictAll(ctx context.Context, relation string, filters []Filter, options Options, listing Listing) (answers *batch.Answers, err error) {
	err = m.withQuery(relation, options, func(q query) error {
		passes, err := m.filter(filters)
		if err != nil {
			return err
		}
		kb, row := q.Relation.KB, data.Row{Position: data.Position{File: q.Relation.Name + ".kb"}}
		answers, err = q.list(ctx, func(yield func(data.Row, error) bool) {
			for subject := range kb.Subjects.Len() {
				if row.Subject = kb.Subjects.At(subject); !passes(row.Subject) {
					continue
				}
				for _, value := range kb.Held(subject) {
					if row.Value, row.Line = kb.Values.At(int(value)), row.Line+1; !yield(row, nil) {
						return
					}
				}
			}
		}, listing)
		return err
	})
	return answers, err
}

func (q query) list(ctx context.Context, rows iter.Seq2[data.Row, error], listing Listing) (*batch.Answers, error) {
	gaps := gaps{unlisted: map[string]bool{}}
	answers, err := batch.Job{
		Once: listing.Ranked, Meter: listing.Observer.Meter,
		Key: func(row data.Row) string {
			if row.SubjectID != "" {
				return data.Fold(row.Subject) // namesakes must meet to be told apart
			}
			return data.Fold(q.Relation.Graph.Resolve(row.Subject, ""))
		},
		Answer: func(rows []data.Row) ([][]byte, error) {
			if err := data.TellNamesakes(rows); err != nil {
				return nil, err
			}
			predictions, err := q.predict(ctx, rows)
			if err != nil {
				return nil, err
			}
			gaps.file = rows[0].File
			gaps.add(predictions)
			return listing.format(predictions), nil
		},
	}.Run(ctx, rows)
	if err == nil {
		gaps.log(listing.Observer)
	}
	return answers, err
}

// format gives a ranked subject's whole list to its first row.
func (l Listing) format(predictions []Prediction) [][]byte {
	answers := make([][]byte, len(predictions))
	if !l.Ranked {
		for i, p := range predictions {
			answers[i] = l.Format(nil, p)
		}
		return answers
	}
	var values []Prediction
	for _, numbers := range group.Numbers(predictions, subjectOf) {
		values = values[:0]
		for _, i := range numbers {
			values = append(values, predictions[i])
		}
		for _, p := range Confident(bestFirst(values, l.Top), l.MinConfidence) {
			answers[numbers[0]] = l.Format(answers[numbers[0]], p)
		}
	}
	return answers
}

// gaps counts what was scored on little or nothing, which may be a misspelling.
type gaps struct {
	file             string
	unseen, textless int
	unlisted         map[string]bool
	example          string
}

// maxUnlisted is where the counting of new values stops.
const maxUnlisted = 10_000

// add takes all the predictions of some subjects.
func (g *gaps) add(predictions []Prediction) {
	counted := map[string]bool{}
	for _, p := range predictions {
		if p.Evidence.Sentences+p.Evidence.ArticleSentences == 0 && !counted[subjectOf(p)] {
			if counted[subjectOf(p)] = true; p.Unseen {
				g.unseen++
			} else {
				g.textless++
			}
		}
		if p.Unlisted && len(g.unlisted) < maxUnlisted {
			g.unlisted[data.Fold(p.Value)], g.example = true, cmp.Or(g.example, p.Value)
		}
	}
}

func (g *gaps) log(o pipeline.Observer) {
	if g.unseen+g.textless > 0 {
		o.Log.Warn().Str("file", g.file).Int("no text", g.textless).Int("never seen", g.unseen).Msg("some subjects were scored without text")
	}
	if count := "values"; len(g.unlisted) > 0 {
		if len(g.unlisted) == maxUnlisted {
			count = "values at least"
		}
		o.Log.Warn().Str("file", g.file).Int(count, len(g.unlisted)).Str("first", g.example).Msg("some values are new to the relation")
	}
}
