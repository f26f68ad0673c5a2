package eval

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/internal/parallel"
)

// An OrderResult says how well a scorer's unrounded scores order the values of one relation's subjects.
type OrderResult struct {
	Relation string     `json:"relation"`
	Scorer   string     `json:"scorer"`
	Kind     stack.Kind `json:"kind"`
	// Default marks the scorer that predict uses for the relation.
	Default bool `json:"default"`
	// ModelLabelled says that it was measured against a model's votes, for want of people's.
	ModelLabelled bool `json:"model_labelled,omitempty"`
	measures.Order
	Intervals measures.OrderIntervals `json:"intervals"`
}

// A ConfidenceResult says how far the default scorer's confidence in a subject's first value can be trusted.
type ConfidenceResult struct {
	Relation string `json:"relation"`
	// CalibrationError is the mean distance of confidence from accuracy, over ten bins of confidence.
	CalibrationError float64 `json:"calibration_error"`
	// Curve has a point for each tenth of the subjects, the most confident first.
	Curve []Coverage `json:"curve"`
}

// Coverage is the accuracy among the subjects that are kept at a least confidence.
type Coverage struct {
	Kept          float64 `json:"kept"`
	MinConfidence float64 `json:"min_confidence"`
	Accuracy      float64 `json:"accuracy"`
}

// reportOrder measures a relation's votes: people's, if there are enough for the folds.
func (v *Validation) reportOrder(report *Report, r pipeline.Relation) {
	byPeople := training.ByPeople(r)
	modelLabelled := len(byPeople) < v.Settings.Folds
	var groups []int
	for i, g := range v.Groups {
		if g.Relation == r.Name && g.Votes != nil && (modelLabelled || byPeople[g.Subject]) {
			groups = append(groups, i)
		}
	}
	if len(groups) < v.Settings.Folds {
		return
	}
	scorers := v.reported()
	results := make([]OrderResult, len(scorers))
	parallel.For(len(scorers), func(i int) {
		if s, subjects := scorers[i], v.orders(scorers[i].Name, groups); subjects != nil {
			results[i] = OrderResult{
				r.Name, s.Name, s.Kind, s.Name == v.DefaultScorer(r), modelLabelled,
				measures.PoolOrders(subjects), measures.BootstrapOrders(subjects, v.Settings.Seed),
			}
		}
	})
	for _, result := range results {
		if result.Subjects > 0 {
			report.Order = append(report.Order, result)
		}
		if result.Default {
			report.Confidence = append(report.Confidence, v.confidence(r.Name, result.Scorer, groups))
		}
	}
}

// orders averages over the repeats. It is nil if the scorer does not serve the groups' relation.
func (v *Validation) orders(scorer string, groups []int) (subjects []measures.Order) {
	for _, i := range groups {
		var repeats []measures.Order
		for _, r := range v.repeats {
			if r.estimates[scorer][i] == nil {
				return nil
			}
			repeats = append(repeats, measures.MeasureOrder(votesBeside(v.Groups[i], r.estimates[scorer][i])))
		}
		if mean := measures.PoolOrders(repeats); mean.Subjects > 0 {
			subjects = append(subjects, measures.Order{Pairs: mean.Pairs, Top: mean.Top, Subjects: 1})
		}
	}
	return subjects
}

func votesBeside(g *extract.Group, estimates []mapping.Estimate) (votes, scores []float64) {
	for _, vote := range g.Votes {
		votes, scores = append(votes, vote.Number), append(scores, estimates[vote.Place].Score)
	}
	return votes, scores
}

func (v *Validation) confidence(relation, scorer string, groups []int) ConfidenceResult {
	var outcomes []measures.Outcome
	for _, r := range v.repeats {
		for _, i := range groups {
			if order := measures.MeasureOrder(votesBeside(v.Groups[i], r.estimates[scorer][i])); order.Subjects > 0 {
				first := slices.MaxFunc(v.predict(r, System{Scorer: scorer}, i), func(a, b extract.Prediction) int { return cmp.Compare(a.Raw, b.Raw) })
				outcomes = append(outcomes, measures.Outcome{Confidence: first.Main, Right: order.Top})
			}
		}
	}
	result := ConfidenceResult{Relation: relation, CalibrationError: measures.CalibrationError(outcomes)}
	slices.SortStableFunc(outcomes, func(a, b measures.Outcome) int { return cmp.Compare(b.Confidence, a.Confidence) })
	right, n := 0.0, len(outcomes)
	for i, o := range outcomes {
		if right += o.Right; (i+1)*10/n > i*10/n {
			result.Curve = append(result.Curve, Coverage{float64(i+1) / float64(n), o.Confidence, right / float64(i+1)})
		}
	}
	return result
}
