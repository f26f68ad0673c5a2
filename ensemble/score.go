package ensemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
)

// A Request asks for the scores of one subject's values.
type Request struct {
	Subject string `json:"subject,omitempty"`
	// Relation may be left out if the model has no more than one.
	Relation string `json:"relation,omitempty"`
	// Text and Values may each be left out for a subject that the model knows.
	Text   string   `json:"text,omitempty"`
	Values []string `json:"values,omitempty"`
	// Explain asks for the evidence too.
	Explain bool `json:"explain,omitempty"`
}

// An Answer has a score for each value of a Request, in its order.
type Answer struct {
	// Subject is the one that was asked for or, without one, the name that the text opens with.
	Subject string       `json:"subject"`
	Scores  []ValueScore `json:"scores"`
	// Unseen says that there is no text, and that no input of the model names the subject.
	Unseen bool `json:"unseen,omitempty"`
}

// Sort puts the best value first.
func (a Answer) Sort() {
	slices.SortStableFunc(a.Scores, func(x, y ValueScore) int { return cmp.Compare(y.Raw, x.Raw) })
}

// A ValueScore is the score of one value.
type ValueScore struct {
	Value string `json:"value"`
	Score int    `json:"score"`
	// Raw is the unrounded score, and Main the probability that no other value is more primary.
	Raw         float64      `json:"raw"`
	Main        float64      `json:"main"`
	Explanation *Explanation `json:"explanation,omitempty"`
}

// A RequestError says what is wrong with a Request.
type RequestError struct{ Cause string }

func (e *RequestError) Error() string { return e.Cause }

// Score scores values against a text, or against what the model knows of a subject. With a trained
// model, the scores are those of Predict, given the text as the subject's article.
func (m *Model) Score(request Request, options Options) (answer Answer, err error) {
	if err := request.check(); err != nil {
		return answer, err
	}
	var explanations []Explanation
	if m.builtin != nil {
		explanations, err = m.builtin.score(request, options)
	} else {
		explanations, err = m.scoreTrained(request, options)
	}
	if err != nil {
		return answer, err
	}
	answer = Answer{cmp.Or(request.Subject, explanations[0].Subject), make([]ValueScore, len(explanations)), explanations[0].Unseen}
	for i, e := range explanations {
		if answer.Scores[i] = (ValueScore{Value: e.Value, Score: e.Score, Raw: e.Raw, Main: e.Main}); request.Values != nil {
			answer.Scores[i].Value = request.Values[i]
		}
		if request.Explain {
			answer.Scores[i].Explanation = &explanations[i]
		}
	}
	return answer, nil
}

func (r *Request) check() error {
	if len(r.Values) == 0 {
		r.Values = nil
	}
	switch {
	case len(r.Text) > data.MaxTextBytes:
		return &RequestError{fmt.Sprintf("the text is longer than the limit of %d MiB", data.MaxTextBytes>>20)}
	case len(r.Values) > data.MaxValuesPerSubject:
		return &RequestError{fmt.Sprintf("there are more than the limit of %d values", data.MaxValuesPerSubject)}
	case strings.TrimSpace(r.Text) == "":
		r.Text = ""
	}
	if data.Tidy(r.Subject) == "" {
		r.Subject = ""
	}
	for _, value := range r.Values {
		if err := (data.Row{Triple: data.Triple{Subject: cmp.Or(r.Subject, "?"), Value: value}}).CheckNames(); err != nil {
			return &RequestError{strings.Split(err.Error(), ";")[0]}
		}
	}
	return nil
}

var (
	errNoText   = &RequestError{"there is no text; give some that is about the subject"}
	errNoValues = &RequestError{"there are no values; give those to score"}
)

func (m *Model) scoreTrained(r Request, options Options) (explanations []Explanation, err error) {
	switch r.Relation, err = m.Relation(r.Relation); {
	case err != nil:
		return nil, err
	case r.Subject == "" && r.Text == "":
		return nil, errNoText
	case r.Subject == "" && r.Values == nil:
		return nil, errNoValues
	case r.Subject != "" && r.Text != "":
		options.Articles = map[string]string{r.Subject: r.Text}
	}
	options.hasText = r.Text != "" && r.Values != nil
	err = m.withQuery(r.Relation, options, func(q query) error {
		// A name that is only read off the text may be a namesake's, so it is not looked up.
		if r.Subject == "" {
			s := q.Relation.Reader.Read(document.OpeningName(q.Relation.Index.Language(), r.Text), r.Text)
			s.Anonymous = true
			rows, err := q.resolveValues(s.Name, r.Values)
			if err == nil {
				explanations, err = q.answer(s, rows, r.Explain)
			}
			return err
		}
		rows, err := q.ask(r.Subject, r.Values, options.AllowUnseen)
		if err == nil {
			explanations, err = q.answer(q.subject(rows[0].Subject), rows, r.Explain)
		}
		if err == nil && options.AllowUnseen && r.Text == "" {
			_, known, _ := q.resolver().Subject(r.Subject) // ask has met any error
			for i := range explanations {
				explanations[i].Unseen = !known
			}
		}
		return err
	})
	return explanations, err
}
