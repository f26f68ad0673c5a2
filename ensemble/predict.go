package ensemble

import (
	"maps"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// A Prediction is the score of a triple.
type Prediction struct {
	// Triple has the names as they were asked for.
	data.Triple
	Score int `json:"score"`
	// Raw is the scorer's output before the mapping, from 0 to 7.
	Raw      float64  `json:"raw"`
	Evidence Evidence `json:"evidence"`
	// Unseen says that no input of the model names the subject.
	Unseen bool `json:"unseen,omitempty"`
	// Unlisted says that the value is neither in the knowledge base nor in the value list.
	Unlisted bool `json:"unlisted,omitempty"`

	// subject is the one name for all its spellings.
	subject string
}

func (g *group) prediction(t data.Triple, place, score int, raw float64) Prediction {
	return Prediction{Triple: t, Score: score, Raw: raw, Evidence: g.evidence, Unlisted: !g.values[place].Listed(), subject: g.subject}
}

const (
	taskSubjects = 256
	// batchRows are enough for the learners to work on many at once, and few enough to stay in the cache.
	batchRows = 90
)

// Predict scores triples of a relation, in order. A triple is scored against its subject's values
// in the knowledge base or, for a subject that has none there, among triples.
func (m *Model) Predict(relation string, triples []data.Triple, options Options) ([]Prediction, error) {
	rows := make([]data.Row, len(triples))
	for i, t := range triples {
		rows[i].Triple = t
		if err := rows[i].CheckNames(); err != nil {
			return nil, err
		}
	}
	return m.predict(relation, rows, options, nil)
}

// PredictTable is Predict for a file. It takes any header off the table first.
func (m *Model) PredictTable(relation string, table *data.Table, options Options, observer pipeline.Observer) (_ []Prediction, err error) {
	defer store.Recover(&err)
	r, err := m.relation(relation)
	if err != nil {
		return nil, err
	}
	if err := table.SkipHeader(pipeline.Knows(r, titles(options.Articles))); err != nil {
		return nil, err
	}
	observer.LogSkipped(table)
	return m.predict(relation, table.Rows, options, observer.Meter)
}

func titles(articles map[string]string) data.NameSet {
	set := data.NameSet{}
	for _, title := range slices.Sorted(maps.Keys(articles)) {
		set.Add(title)
	}
	return set
}

// subjectOpener returns a function that starts on a subject, with its new article if it has one.
func subjectOpener(r *features.Relation, articles map[string]string) func(name string) *features.Subject {
	known, texts := titles(articles), map[string]string{}
	for title, text := range articles {
		texts[data.Tidy(title)] = text
	}
	return func(name string) *features.Subject {
		if len(articles) > 0 {
			if title, ok, _ := data.Match(name, known); ok {
				return r.SubjectWithArticle(name, texts[title])
			}
		}
		return r.Subject(name)
	}
}

func (m *Model) predict(relation string, typed []data.Row, options Options, meter progress.Meter) (_ []Prediction, err error) {
	defer store.Recover(&err)
	p, mapping, err := m.predictor(relation, options)
	if err != nil {
		return nil, err
	}
	resolver := pipeline.NewResolver(p.relation, titles(options.Articles))
	rows, err := resolver.Rows(typed)
	if err != nil {
		return nil, err
	}
	subjects, err := bySubject(rows)
	if err != nil {
		return nil, err
	}
	task := meter.Start(p.relation.Name+" subjects", int64(len(subjects)))
	defer task.Done()
	open := subjectOpener(p.relation, options.Articles)
	predictions := make([]Prediction, len(rows))
	answer := func(groups []*group) {
		for i, estimates := range p.stack.run(p.layout, groups).estimates(p.scorer) {
			for _, q := range groups[i].asked {
				e := estimates[q.place]
				predictions[q.row] = groups[i].prediction(typed[q.row].Triple, q.place, mapping.Apply(e), e.Score)
				predictions[q.row].Unseen = resolver.IsNew(groups[i].subject)
			}
		}
	}
	tasks := slices.Collect(slices.Chunk(subjects, min(taskSubjects, 1+len(subjects)/(8*parallel.Threads()))))
	parallel.For(len(tasks), func(t int) {
		var batch []*group
		size := 0
		for _, numbers := range tasks[t] {
			for g := range p.groups(open(rows[numbers[0]].Subject), rows, numbers) {
				if batch, size = append(batch, g), size+len(g.rows); size >= batchRows {
					answer(batch)
					batch, size = nil, 0
				}
			}
		}
		answer(batch)
		task.Add(int64(len(tasks[t])))
	})
	return predictions, nil
}
