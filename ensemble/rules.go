package ensemble

import (
	"math"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
)

func column(rows [][]float64, j int) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = row[j]
	}
	return values
}

func fromStanding(rows [][]float64) []mapping.Estimate {
	estimates := make([]mapping.Estimate, len(rows))
	for i, row := range rows {
		estimates[i] = mapping.FromCounts(row[0], row[1], row[2], row[3])
	}
	return estimates
}

// relativeToBest gives 7 to the value with the strongest signal, and the others their share of that.
func relativeToBest(rows [][]float64) []mapping.Estimate {
	scores := column(rows, 0)
	best := slices.Max(scores)
	if best <= 0 {
		return constant(rows)
	}
	for i, score := range scores {
		scores[i] = data.MaxScore * max(score, 0) / best
	}
	return mapping.Among(scores)
}

// fromLogit takes the signal for the inverse hyperbolic sine of a logit.
func fromLogit(rows [][]float64) []mapping.Estimate {
	scores := column(rows, 0)
	for i, score := range scores {
		scores[i] = data.MaxScore / (1 + math.Exp(-math.Sinh(score)))
	}
	return mapping.Among(scores)
}
