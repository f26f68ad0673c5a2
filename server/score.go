package server

import (
	"net/http"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/parallel"
)

const subjectsScored = "triplescore_subjects_scored_total"

func (c *call) score(r ensemble.Request) (ensemble.Answer, error) {
	if len(r.Text) > maxTextBytes {
		return ensemble.Answer{}, refuse(http.StatusRequestEntityTooLarge, "the text is longer than the limit of %d MiB", maxTextBytes>>20)
	}
	// Programs ask for unknown subjects all day, and suggestions would cost a thousand times the answer.
	options := c.config.Options
	options.NoSuggestions = true
	answer, err := c.model.Score(r, options)
	if err == nil {
		c.metrics.GetOrCreateCounter(subjectsScored).Inc()
	}
	return answer, err
}

type batchRequest struct {
	Requests []ensemble.Request `json:"requests"`
}

type batchAnswer struct {
	Answers []outcome `json:"answers" jsonschema:"one for each request, in order"`
}

// An outcome is an ensemble.Answer, or an error.
type outcome struct {
	Subject string                `json:"subject,omitempty"`
	Scores  []ensemble.ValueScore `json:"scores,omitempty"`
	Unseen  bool                  `json:"unseen,omitempty"`
	Error   string                `json:"error,omitempty"`
}

func (c *call) batch(b batchRequest) (batchAnswer, error) {
	if b.Requests == nil {
		return batchAnswer{}, refuse(http.StatusBadRequest, `there are no requests; send {"requests": [...]}`)
	} else if len(b.Requests) > maxBatch {
		return batchAnswer{}, refuse(http.StatusRequestEntityTooLarge, "there are more than the limit of %d requests", maxBatch)
	}
	answers := make([]outcome, len(b.Requests))
	return batchAnswer{answers}, parallel.Try(len(answers), func(i int) error {
		if c.ctx.Err() != nil {
			return c.ctx.Err()
		}
		answer, err := c.score(b.Requests[i])
		if answers[i] = (outcome{Subject: answer.Subject, Scores: answer.Scores, Unseen: answer.Unseen}); err != nil {
			answers[i].Error = err.Error()
		}
		return nil
	})
}

type subjectValues struct {
	Subject string                `json:"subject"`
	Lead    string                `json:"lead" jsonschema:"the start of the subject's article, or else some sentences that mention it"`
	Scores  []ensemble.ValueScore `json:"scores"`
}

func (c *call) values() (subjectValues, error) {
	relation, err := c.model.Relation(c.query.Get("relation"))
	if err != nil {
		return subjectValues{}, err
	}
	d, err := c.model.Describe(relation, c.query.Get("subject"))
	if err != nil {
		return subjectValues{}, err
	}
	scores, err := c.bestFirst(relation, d.Subject)
	return subjectValues{d.Subject, d.Lead, scores}, err
}

func (c *call) bestFirst(relation, subject string) ([]ensemble.ValueScore, error) {
	answer, err := c.score(ensemble.Request{Relation: relation, Subject: subject})
	answer.Sort()
	return answer.Scores, err
}

type explanations struct {
	Explanations []ensemble.Explanation `json:"explanations"`
}

func (c *call) explain() (e explanations, err error) {
	relation, err := c.model.Relation(c.query.Get("relation"))
	if err == nil {
		e.Explanations, err = c.model.ExplainValues(relation, c.query.Get("subject"), c.query["value"], c.config.Options)
	}
	return e, err
}
