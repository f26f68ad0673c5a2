package extract

import (
	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
)

// Evidence is how much there is about a subject.
type Evidence struct {
	Sentences        int `json:"sentences"`
	ArticleSentences int `json:"article_sentences"`
	Facts            int `json:"facts"`
}

// A Prediction is the score of a triple.
type Prediction struct {
	// Triple has the names as they were asked for.
	data.Triple
	Score int `json:"score"`
	// Raw is the scorer's output before the mapping, from 0 to 7.
	Raw float64 `json:"raw"`
	// Main is the probability that none of the subject's other values is more primary.
	Main     float64  `json:"main"`
	Evidence Evidence `json:"evidence"`
	// Unseen says that no input of the model names the subject.
	Unseen bool `json:"unseen,omitempty"`
	// Unlisted says that the value is neither in the knowledge base nor in the value list.
	Unlisted bool `json:"unlisted,omitempty"`
	// NarrowerThan is the value that was asked for, if the subject holds only this kind of it.
	NarrowerThan string `json:"narrower_than,omitempty"`
	// Resolved has the one name of each for all its spellings.
	Resolved data.Triple `json:"-"`
}

// Prediction is that for the value at a place, with the names as they are resolved.
func (g *Group) Prediction(estimates []mapping.Estimate, place int, m mapping.Mapping, c stack.Confidence) Prediction {
	p := NewPrediction(data.Triple{Subject: g.Subject, Value: g.Names[place]}, g.Evidence, estimates, place, m, c)
	p.Unlisted = !g.Values[place].Listed()
	return p
}

// NewPrediction maps the estimate at one place among a subject's.
func NewPrediction(names data.Triple, evidence Evidence, estimates []mapping.Estimate, place int, m mapping.Mapping, c stack.Confidence) Prediction {
	return Prediction{
		Triple: names, Resolved: names, Score: m.Apply(estimates[place]), Raw: estimates[place].Score,
		Main: c.Of(estimates, place), Evidence: evidence,
	}
}
