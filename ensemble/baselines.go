package ensemble

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/models"
)

// constantScore is the baseline of Bast et al. (2017).
const constantScore = 5

// identity says which relation a row is of, so that one stack can serve several. For the
// baselines it also has the value's hash, and a seeded draw from [0, 1) for the triple.
func identity(judged []string, seed uint64) features.Family {
	return features.Family{Name: "identity", Open: func(r *features.Relation) (features.Extractor, error) {
		columns := []features.Column{{Name: "value", Flags: features.Private}, {Name: "draw", Flags: features.Private}}
		for _, name := range judged {
			columns = append(columns, features.Column{Name: "relation." + name, Flags: features.Grouped})
		}
		relation := slices.Index(judged, r.Name)
		return features.Extractor{Columns: columns, Prepare: func(s *features.Subject) features.Fill {
			return features.EachValue(func(v *features.Value, row []float64) {
				if copy(row, identityRow(s.Name, v.Name, seed)); relation >= 0 {
					row[2+relation] = 1
				}
			})
		}}, nil
	}}
}

func identityRow(subject, value string, seed uint64) []float64 {
	unit := func(hash uint64) float64 { return float64(hash>>11) / (1 << 53) }
	value = data.Fold(value)
	return []float64{unit(xxh3.HashString(value)), unit(xxh3.HashStringSeed(data.Fold(subject)+"\t"+value, seed))}
}

func constant(rows [][]float64) []mapping.Estimate {
	return mapping.Among(slices.Repeat([]float64{constantScore}, len(rows)))
}

// firstMentioned gives 7 to the value that the text names first and 0 to the others, or the
// constant to all if it names none.
func firstMentioned(rows [][]float64) []mapping.Estimate {
	scores := column(rows, 0)
	if slices.Max(scores) == 0 {
		return constant(rows)
	}
	for i := range scores {
		scores[i] *= data.MaxScore
	}
	return mapping.Among(scores)
}

// guess is the learner of both baselines of Chen et al. (2017), over the identity columns. It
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
