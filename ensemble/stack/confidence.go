package stack

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
)

// A Confidence gives the probability that no other value of a group is more primary than one with
// the score s, as σ(Lead · (s − ln Σ exp sₖ) + Level · (s − 5) + Bias), over the others' scores sₖ.
// With Lead 1 and no other term, it is the softmax. The others allow for values that share the top.
type Confidence struct {
	Lead, Level, Bias float64
	// Rival, if not 0, is the score of a value that an only one is taken to compete with, since
	// the subject may have others than were asked for.
	Rival float64
}

// DefaultConfidence is for a scorer that has none of its own, until judgments say more.
var DefaultConfidence = Confidence{Lead: 0.4, Level: 0.35, Bias: 0.2}

const (
	typicalScore = 5
	// These say how firmly a confidence keeps to the one without judgments: Lead and Level are
	// expected within about 0.14 of it, and Bias within 0.5.
	slopePrecision, biasPrecision = 50, 4
	newtonSteps                   = 12
)

// Of returns the probability for one place among a group's estimates. An only value without a Rival has 1.
func (c Confidence) Of(estimates []mapping.Estimate, place int) float64 {
	if len(estimates) == 1 && c.Rival == 0 {
		return 1
	} else if len(estimates) == 1 {
		estimates = []mapping.Estimate{estimates[0], {Score: c.Rival}}
	}
	return c.at(confidenceTerms(estimates, place))
}

func (c Confidence) at(x [3]float64) float64 {
	return 1 / (1 + math.Exp(-c.Lead*x[0]-c.Level*x[1]-c.Bias))
}

func confidenceTerms(estimates []mapping.Estimate, place int) [3]float64 {
	others := 0.0
	for k, e := range estimates {
		if k != place {
			others += math.Exp(e.Score)
		}
	}
	return [3]float64{estimates[place].Score - math.Log(others), estimates[place].Score - typicalScore, 1}
}

type outcome struct {
	terms [3]float64
	top   float64
}

// byRelation gives each relation that has votes a confidence of its own.
func (c Confidence) byRelation(groups []*Group, outOfFold Estimates) map[string]Confidence {
	outcomes := map[string][]outcome{}
	for i, g := range groups {
		if seen := outcomesOf(g, outOfFold[i]); seen != nil {
			outcomes[g.Relation] = append(outcomes[g.Relation], seen...)
		}
	}
	fitted := map[string]Confidence{}
	for relation, seen := range outcomes {
		fitted[relation] = c.shrunkTo(seen)
	}
	return fitted
}

// Fit returns one confidence for all the groups' votes, shrunk towards c.
func (c Confidence) Fit(groups []*Group, estimates Estimates) Confidence {
	var outcomes []outcome
	for i, g := range groups {
		outcomes = append(outcomes, outcomesOf(g, estimates[i])...)
	}
	return c.shrunkTo(outcomes)
}

// outcomesOf has none for a subject whose values all have the same vote, since that says nothing of which is the main one.
func outcomesOf(g *Group, estimates []mapping.Estimate) (outcomes []outcome) {
	if g.Votes == nil || estimates == nil {
		return nil
	}
	byNumber := func(a, b Judgment) int { return cmp.Compare(a.Number, b.Number) }
	least, most := slices.MinFunc(g.Votes, byNumber).Number, slices.MaxFunc(g.Votes, byNumber).Number
	for k := 0; k < len(g.Votes) && least < most; k++ {
		vote := g.Votes[k]
		outcomes = append(outcomes, outcome{confidenceTerms(estimates, vote.Place), features.Indicator(vote.Number == most)})
	}
	return outcomes
}

// shrunkTo minimises the log loss under a normal prior round c, by damped Newton steps.
func (c Confidence) shrunkTo(outcomes []outcome) Confidence {
	now := c
	for range newtonSteps {
		gradient := mat.NewVecDense(3, []float64{slopePrecision * (now.Lead - c.Lead), slopePrecision * (now.Level - c.Level), biasPrecision * (now.Bias - c.Bias)})
		hessian := mat.NewSymDense(3, []float64{slopePrecision, 0, 0, 0, slopePrecision, 0, 0, 0, biasPrecision})
		for _, o := range outcomes {
			p, x := now.at(o.terms), mat.NewVecDense(3, o.terms[:])
			gradient.AddScaledVec(gradient, p-o.top, x)
			hessian.SymRankOne(hessian, max(p*(1-p), 0.1), x)
		}
		var step mat.VecDense
		if step.SolveVec(hessian, gradient) != nil {
			break
		}
		// A higher score must never be the less likely to be the main value.
		now = Confidence{max(now.Lead-step.AtVec(0), 0), max(now.Level-step.AtVec(1), 0), now.Bias - step.AtVec(2), c.Rival}
	}
	return now
}
