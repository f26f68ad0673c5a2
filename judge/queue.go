// Package judge collects votes: it chooses the subjects to judge, keeps the answers in a data
// folder's votes files, and can ask a language model for them.
package judge

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
)

// ErrJudged is the error of a vote on a subject that has been judged meanwhile.
var ErrJudged = errors.New("the subject has been judged already, and that judgment stands")

// A Queue holds the subjects of one relation that are worth judging: those with text and more than
// one value. Their order is random, so accuracy on the first ones is a fair estimate for all. It
// follows from the seed and the names alone, and so outlasts a retraining.
//
// A Queue is safe for concurrent use. It reads the judgments from disk each time, so it sees those
// of other programs.
type Queue struct {
	// Relation is spelt as the model spells it.
	Relation string

	model    *ensemble.Model
	settings ensemble.Settings
	subjects []place
}

type place struct {
	key     uint64
	subject string
}

func byKey(a, b place) int { return cmp.Compare(a.key, b.key) }

// Open refuses a model that was not trained on the data folder of the settings.
func Open(model *ensemble.Model, settings ensemble.Settings, relation string) (*Queue, error) {
	relation, err := model.Relation(relation)
	if err != nil {
		return nil, err
	}
	subjects, _, err := model.Entries(relation)
	if err != nil {
		return nil, err
	}
	q := &Queue{Relation: relation, model: model, settings: settings}
	for _, s := range subjects {
		if s.Triples > 1 && s.Sentences > 0 {
			q.subjects = append(q.subjects, q.placeOf(s.Name))
		}
	}
	slices.SortStableFunc(q.subjects, byKey)
	return q, q.checkFolder(subjects)
}

func (q *Queue) placeOf(subject string) place {
	return place{xxh3.HashStringSeed(q.Relation+"\t"+subject, q.settings.Seed), subject}
}

// checkFolder looks for the first subjects of the folder's knowledge base among the model's.
func (q *Queue) checkFolder(subjects []ensemble.Entry) error {
	files, err := q.files()
	if err != nil || files.KB == "" {
		return err
	}
	return data.WithBytes(files.KB, nil, func(r io.Reader) error {
		table, err := data.NewTableReader(r, files.KB, data.Pairs)
		if err != nil {
			return err
		}
		rows, err := q.model.Resolve(q.Relation, table.Table.Rows)
		known := 0
		for _, row := range rows {
			if _, ok := slices.BinarySearchFunc(subjects, row.Subject, func(e ensemble.Entry, name string) int { return cmp.Compare(e.Name, name) }); ok {
				known++
			}
		}
		if 2*known < len(rows) {
			return fmt.Errorf("the model lacks most subjects of %s; train it on this folder first", files.KB)
		}
		return err
	})
}

func (q *Queue) files() (data.RelationFiles, error) {
	folder, err := data.FindFolder(q.settings.Data, q.settings.Files)
	if err != nil {
		return data.RelationFiles{}, err
	}
	for _, files := range folder.Relations {
		if files.Name == q.Relation {
			return files, nil
		}
	}
	return data.RelationFiles{}, fmt.Errorf("%s has no relation %s, which the model has; train it on this folder first", q.settings.Data, q.Relation)
}

// A source of votes is people or a language model.
type source int

const (
	people source = iota
	languageModel
)

func (q *Queue) votesFile(files data.RelationFiles, by source) votesFile {
	if by == languageModel {
		return votesFile(cmp.Or(files.ModelVotes, filepath.Join(q.settings.Data, q.Relation+".llm.votes")))
	}
	return votesFile(cmp.Or(files.Votes, filepath.Join(q.settings.Data, q.Relation+".votes")))
}

// judged is the set of subjects that a source need not judge: a model's votes do not spare people.
func (q *Queue) judged(by source) (map[string]bool, error) {
	files, err := q.files()
	if err != nil {
		return nil, err
	}
	subjects := map[string]bool{}
	err = cmp.Or(q.addSubjects(subjects, files.Train, data.Scored), q.addSubjects(subjects, files.Votes, data.Votes))
	if by == languageModel {
		err = cmp.Or(err, q.addSubjects(subjects, files.ModelVotes, data.Votes))
	}
	return subjects, err
}

func (q *Queue) addSubjects(subjects map[string]bool, path string, kind data.Kind) error {
	if path == "" {
		return nil
	}
	table, err := data.ReadTable(path, kind)
	if err != nil {
		return err
	}
	rows, err := q.model.Resolve(q.Relation, table.Rows)
	for _, row := range rows {
		subjects[row.Subject] = true
	}
	return err
}

// Progress counts a queue's subjects by whether a person has judged them.
type Progress struct {
	Judged int `json:"judged"`
	Left   int `json:"left"`
}

// Next describes up to count subjects that no person has judged. They are those that follow the
// subject after, or the first if it is "", and then those before it.
func (q *Queue) Next(count int, after string) (next []ensemble.Description, p Progress, err error) {
	judged, err := q.judged(people)
	if err != nil {
		return nil, p, err
	}
	start := 0
	if at, found := slices.BinarySearchFunc(q.subjects, q.placeOf(after), byKey); found {
		start = at + 1
	}
	for i := range q.subjects {
		subject := q.subjects[(start+i)%len(q.subjects)].subject
		if judged[subject] {
			p.Judged++
		} else if p.Left++; len(next) < count {
			d, err := q.model.Describe(q.Relation, subject)
			if err != nil {
				return nil, p, err
			}
			next = append(next, d)
		}
	}
	return next, p, nil
}

// Vote records a person's choice of a subject's main values. It is on disk when Vote returns.
func (q *Queue) Vote(subject string, main []string) (Receipt, error) {
	return q.vote(people, subject, main)
}

func (q *Queue) vote(by source, subject string, main []string) (receipt Receipt, err error) {
	d, err := q.model.Describe(q.Relation, subject)
	if err != nil {
		return receipt, err
	}
	if main = slices.Compact(slices.Sorted(slices.Values(main))); len(main) == 0 {
		return receipt, &ensemble.RequestError{Cause: "there is no main value; pick one or more"}
	}
	for _, value := range main {
		if !slices.Contains(d.Values, value) {
			return receipt, &ensemble.RequestError{Cause: fmt.Sprintf("%.100q is not among the values of %s", value, d.Subject)}
		}
	}
	files, err := q.files()
	if err != nil {
		return receipt, err
	}
	file := q.votesFile(files, by)
	err = file.locked(func() error {
		judged, err := q.judged(by)
		if err != nil {
			return err
		} else if judged[d.Subject] {
			return ErrJudged
		}
		receipt, err = file.add(d.Subject, main)
		return err
	})
	return receipt, err
}
