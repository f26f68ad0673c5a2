package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Chances returns the probability that each item of a list is its best: the softmax of sharpness × score.
func Chances(scores []float64, sharpness float64) []float64 {
	chances := make([]float64, len(scores))
	if len(scores) == 0 {
		return chances
	}
	top := slices.Max(scores)
	for i, score := range scores {
		chances[i] = math.Exp(sharpness * (score - top))
	}
	floats.Scale(1/floats.Sum(chances), chances)
	return chances
}

// A Choice is the scores that a list's items were given, and their votes.
type Choice struct{ Scores, Votes []float64 }

// sharpnessSpread is the deviation of the prior on the logarithm of the sharpness.
const sharpnessSpread = 0.4

// FitSharpness calibrates Chances (temperature scaling; Guo et al., "On calibration of modern neural
// networks", 2017). It returns the sharpness under which an item with the most votes is likeliest to be
// drawn from each list, shrunk towards a positive prior. The scores must not have been fitted to these votes.
func FitSharpness(choices []Choice, prior float64) (float64, error) {
	best, err := minimize(func(gradient, point []float64) float64 {
		sharpness, total := prior*math.Exp(point[0]), float64(1+len(choices))
		slope := point[0] / (sharpnessSpread * sharpnessSpread)
		loss := slope * point[0] / 2
		for _, c := range choices {
			most := slices.Max(c.Votes)
			hit, scoreOfHit, score := math.SmallestNonzeroFloat64, 0.0, 0.0
			for i, chance := range Chances(c.Scores, sharpness) {
				if score += chance * c.Scores[i]; c.Votes[i] == most {
					hit, scoreOfHit = hit+chance, scoreOfHit+chance*c.Scores[i]
				}
			}
			loss, slope = loss-math.Log(hit), slope+sharpness*(score-scoreOfHit/hit)
		}
		gradient[0] = slope / total
		return loss / total
	}, []float64{0})
	if err != nil {
		return 0, err
	}
	return prior * math.Exp(best[0]), nil
}
