// Package baseline has the scorers that the others have to beat.
package baseline

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/models"
)

// First names the baseline that goes by the order of mention.
const First = "first"

// Definitions are the baselines.
var Definitions = []stack.Definition{
	{Name: "constant", Kind: stack.Baseline, Scorer: stack.Rule(Constant), Mapping: mapping.Round},
	guessing("majority", guess{}),
	guessing("random", guess{random: true}),
	{Name: First, Kind: stack.Baseline, Scorer: stack.Rule(firstMentioned), Inputs: []string{"opening.first"}, Mapping: mapping.Round},
}

// constantScore is the baseline of Bast et al. (2017).
const constantScore = 5

// Constant is the rule that knows nothing.
func Constant(rows [][]float64) []mapping.Estimate {
	return mapping.Among(slices.Repeat([]float64{constantScore}, len(rows)))
}

// firstMentioned gives 7 to the value that the text names first and 0 to the others, or the
// constant to all if it names none.
func firstMentioned(rows [][]float64) []mapping.Estimate {
	scores := stack.Column(rows, 0)
	if slices.Max(scores) == 0 {
		return Constant(rows)
	}
	for i := range scores {
		scores[i] *= data.MaxScore
	}
	return mapping.Among(scores)
}

func guessing(name string, g guess) stack.Definition {
	return stack.Definition{
		Name: name, Kind: stack.Baseline, Scorer: stack.Regression(func(stack.Shape) models.Learner { return g }),
		Learns: stack.FromScores, PerRelation: true, Inputs: []string{"hash.value", "hash.draw"}, Mapping: mapping.Round,
	}
}

// guess is the learner of both baselines of Chen et al. (2017), over the hashes. It
// gives the commonest training score or, if random, draws one of the value's own. A value
// without any draws from all.
type guess struct{ random bool }

type guessModel struct {
	All     []float64
	ByValue map[float64][]float64
}

func (guess) Empty() models.Model { return new(guessModel) }

func (g guess) Fit(x [][]float64, y []float64) (models.Model, error) {
	if !g.random {
		var counts [data.MaxScore + 1]int
		for _, score := range y {
			counts[int(score)]++
		}
		return &guessModel{All: []float64{float64(slices.Index(counts[:], slices.Max(counts[:])))}}, nil
	}
	m := &guessModel{All: y, ByValue: map[float64][]float64{}}
	for i, row := range x {
		m.ByValue[row[0]] = append(m.ByValue[row[0]], y[i])
	}
	return m, nil
}

func (m *guessModel) Predict(dst []float64, x [][]float64) {
	for i, row := range x {
		pool, ok := m.ByValue[row[0]]
		if !ok {
			pool = m.All
		}
		dst[i] = pool[int(row[1]*float64(len(pool)))]
	}
}
