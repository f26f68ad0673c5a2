package catalog

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/baseline"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
)

// relativeToBest gives 7 to the value with the strongest signal, and the others their share of that.
func relativeToBest(rows [][]float64) []mapping.Estimate {
	scores := stack.Column(rows, 0)
	best := slices.Max(scores)
	if best <= 0 {
		return baseline.Constant(rows)
	}
	for i, score := range scores {
		scores[i] = data.MaxScore * max(score, 0) / best
	}
	return mapping.Among(scores)
}

func fromProbability(rows [][]float64) []mapping.Estimate {
	scores := stack.Column(rows, 0)
	floats.Scale(data.MaxScore, scores)
	return mapping.Among(scores)
}

const (
	// Doubt starts where a value looks less likely than this to be held, at even prior odds.
	doubtBelow = 0.15
	// onlyValueLift is how much of the way to 7 a subject's only value is raised, at even odds that it is held.
	onlyValueLift = 0.6
)

// plausible raises a subject's only value and lowers a falsehood, of which judgments teach nothing.
var plausible = []stack.Adjustment{
	{Name: "only value", Inputs: []string{"plausibility.belief", "plausibility.only"}, Points: func(x []float64, score float64) float64 {
		return x[1] * onlyValueLift * upTo(x[0], 0.5) * (data.MaxScore - score)
	}},
	{Name: "doubt that it is true", Inputs: []string{"plausibility.belief", "plausibility.trust"}, Points: func(x []float64, score float64) float64 {
		return -x[1] * (1 - upTo(x[0], doubtBelow)) * score
	}},
}

func upTo(belief, full float64) float64 { return min(max(belief/full, 0), 1) }
