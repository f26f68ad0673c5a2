package server

import (
	"crypto/rand"
	"net/http"
	"slices"
	"sync"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/judge"
)

// judging is what outlasts a model, of the work on a data folder.
type judging struct {
	sync.Mutex
	// last is the subject that was last handed out, by relation. The next is the one after it, so two
	// tabs get different subjects, and a skipped one waits until all others have had their turn.
	last     map[string]string
	receipts map[string]judge.Receipt
	trainer  trainer
}

func newJudging() *judging {
	return &judging{last: map[string]string{}, receipts: map[string]judge.Receipt{}}
}

var errNoJudging = refuse(http.StatusNotFound, "the server was started without a data folder, so it cannot judge or train")

func (c *call) queue(named string) (*judge.Queue, error) {
	if c.judging == nil {
		return nil, errNoJudging
	}
	relation, err := c.model.Relation(named)
	if err != nil {
		return nil, err
	}
	return c.model.queues[slices.Index(c.model.Relations(), relation)], nil
}

type nextRequest struct {
	Relation string `json:"relation,omitempty"`
	Subject  string `json:"subject,omitempty" jsonschema:"one to take in place of the next"`
}

type nextAnswer struct {
	Next *ensemble.Description `json:"next" jsonschema:"null when all have been judged"`
	judge.Progress
}

func (c *call) next(r nextRequest) (a nextAnswer, err error) {
	q, err := c.queue(r.Relation)
	if err != nil {
		return a, err
	}
	c.judging.Lock()
	defer c.judging.Unlock()
	next, progress, err := q.Next(1, c.judging.last[q.Relation])
	if a.Progress = progress; err == nil && r.Subject != "" {
		a.Next = new(ensemble.Description)
		*a.Next, err = c.model.Describe(q.Relation, r.Subject)
	} else if next != nil {
		a.Next, c.judging.last[q.Relation] = &next[0], next[0].Subject
	}
	return a, err
}

type voteRequest struct {
	Relation string   `json:"relation,omitempty"`
	Subject  string   `json:"subject"`
	Main     []string `json:"main"`
}

type receipt struct {
	Receipt string `json:"receipt" jsonschema:"undoes the vote for as long as the server runs"`
}

type voteAnswer struct {
	receipt
	Guess []ensemble.ValueScore `json:"guess" jsonschema:"the model's scores, the best first"`
}

func (c *call) vote(r voteRequest) (a voteAnswer, err error) {
	q, err := c.queue(r.Relation)
	if err != nil {
		return a, err
	}
	// Nothing that can fail comes after the vote.
	if a.Guess, err = c.bestFirst(q.Relation, r.Subject); err != nil {
		return a, err
	}
	c.judging.Lock()
	defer c.judging.Unlock()
	written, err := q.Vote(r.Subject, r.Main)
	if err == nil {
		a.Receipt = rand.Text()
		c.judging.receipts[a.Receipt] = written
		c.metrics.GetOrCreateCounter("triplescore_votes_total").Inc()
	}
	return a, err
}

func (c *call) undo(r receipt) (none struct{}, err error) {
	if c.judging == nil {
		return none, errNoJudging
	}
	c.judging.Lock()
	defer c.judging.Unlock()
	written, ok := c.judging.receipts[r.Receipt]
	if !ok {
		return none, refuse(http.StatusNotFound, "this vote is undone already, or is from before the server started; take its rows out of the votes file")
	}
	if err = written.Undo(); err == nil {
		delete(c.judging.receipts, r.Receipt)
	}
	return none, err
}
