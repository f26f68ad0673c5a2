package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	// maxShuffles is how often a subject is asked, before it is passed over.
	maxShuffles = 3
	// maxUnusable subjects in a row show that the model is not up to the task.
	maxUnusable = 5
)

// A Tally says how a language model's run went.
type Tally struct {
	File string `json:"file"`
	// ModelLabelled counts the subjects that this run judged, and Unusable those that it passed over.
	ModelLabelled int `json:"model_labelled"`
	Unusable      int `json:"unusable"`
}

// Ask has a language model judge count more subjects, and writes each vote at once to the relation's
// file of model-labelled votes. After a run that did not end, one with the same count does just the rest.
// It starts at the queue's end, so that people, who start at its head, do not judge the same subjects.
func (q *Queue) Ask(ctx context.Context, llm LLM, count int, observer pipeline.Observer) (t Tally, err error) {
	c, err := newChat(llm)
	if err != nil {
		return t, err
	}
	files, err := q.files()
	if err != nil {
		return t, err
	}
	file, labelled := q.votesFile(files, languageModel), map[string]bool{}
	judged, err := q.judged(languageModel)
	if err == nil {
		err = q.addSubjects(labelled, files.ModelVotes, data.Votes)
	}
	if err == nil {
		count, err = remaining(file.beside(".run"), count, len(labelled))
	}
	if t.File = string(file); err != nil {
		return t, err
	}
	task := observer.Meter.Start("model-labelled subjects", int64(count))
	defer task.Done()
	inARow := 0
	for _, p := range slices.Backward(q.subjects) {
		if t.ModelLabelled == count {
			break
		} else if judged[p.subject] {
			inARow = 0
			continue
		}
		switch err := q.askOne(ctx, c, p, observer); {
		case err == nil:
			t.ModelLabelled, inARow = t.ModelLabelled+1, 0
			task.Add(1)
		case errors.Is(err, errUnusable), errors.Is(err, errRefused):
			observer.Log.Warn().Str("subject", p.subject).Err(err).Msg("passed over")
			if t.Unusable, inARow = t.Unusable+1, inARow+1; inARow == maxUnusable {
				return t, fmt.Errorf("%d subjects in a row got no usable answer; try another model: %w", inARow, err)
			}
		case !errors.Is(err, ErrJudged):
			return t, err
		}
	}
	if t.ModelLabelled == 0 && t.Unusable > 0 && len(labelled) == 0 {
		return t, errors.New("no subject got a usable answer; try another model")
	}
	return t, os.RemoveAll(file.beside(".run"))
}

// remaining keeps a run's count, and the number of subjects labelled before it, in a file that lasts until it ends.
func remaining(path string, count, labelled int) (int, error) {
	var earlierCount, before int
	content, _ := os.ReadFile(path) // without it, this run is a new one
	if _, err := fmt.Sscan(string(content), &earlierCount, &before); err == nil && earlierCount == count && before <= labelled {
		return max(count-(labelled-before), 0), nil
	}
	return count, store.WriteFile(path, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, count, labelled)
		return err
	})
}

// askOne shuffles the values, since models favour some places in a list.
func (q *Queue) askOne(ctx context.Context, c *chat, p place, observer pipeline.Observer) error {
	d, err := q.model.Describe(q.Relation, p.subject)
	if err != nil {
		return err
	}
	random, reply := rand.New(rand.NewPCG(p.key, 0)), ""
	for range maxShuffles {
		random.Shuffle(len(d.Values), func(i, j int) { d.Values[i], d.Values[j] = d.Values[j], d.Values[i] })
		question, format := prompt(q.Relation, d)
		reply, err = c.complete(ctx, question, format, func(err error, wait time.Duration) {
			observer.Log.Warn().Err(err).Stringer("after", wait.Round(time.Millisecond)).Msg("trying again")
		})
		if err != nil {
			return err
		} else if main, ok := parseReply(reply, d.Values); ok {
			_, err := q.vote(languageModel, p.subject, main)
			return err
		}
	}
	return fmt.Errorf("%w: %s", errUnusable, c.quote(reply))
}
