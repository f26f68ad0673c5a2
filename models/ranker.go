package models

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Ranking is a list of items with votes, which compare only within the list.
type Ranking struct {
	Rows  [][]float64
	Votes []float64
	// Keys, if any, identify the items. Those of one key share an offset, whatever list they are in.
	Keys []string
}

// Ranker learns a utility that orders the items of a list: a weighted sum of an item's row, plus its
// key's offset. The chance that one item has more votes than another is the sigmoid of the difference
// of their utilities (Bradley and Terry, 1952). The fit is the most probable one under a normal prior,
// so it starts at the Prior and moves away as far as the rankings warrant.
type Ranker struct {
	// Prior has the mean of each weight, and Spread its deviation. A Spread of 0 fixes the weight.
	Prior, Spread []float64
	// OffsetSpread is the deviation of the offsets, whose mean is 0.
	OffsetSpread float64
}

// A RankerModel is a fitted Ranker. It is safe for concurrent use.
type RankerModel struct {
	Weights []float64
	Offsets map[string]float64
}

// Utility is higher for an item that is to come earlier.
func (m *RankerModel) Utility(row []float64, key string) float64 {
	return floats.Dot(m.Weights, row) + m.Offsets[key]
}

// maxRivals is how many lesser items one is compared with, so that time is linear in a list's length.
const maxRivals = 16

// A preference says that one item has more votes than another.
type preference struct {
	better, worse int
	weight        float64
}

// Fit takes time linear in the number of items. Importance weighs each ranking; nil weighs all alike.
func (r Ranker) Fit(rankings []Ranking, importance []float64) (*RankerModel, error) {
	if err := r.check(rankings); err != nil {
		return nil, err
	}
	// The point holds each weight's and each offset's distance from the prior, in deviations.
	p := rankingProblem{Ranker: r, slots: map[string]int{}}
	for i, ranking := range rankings {
		if importance == nil {
			p.add(ranking, 1)
		} else {
			p.add(ranking, importance[i])
		}
	}
	point := make([]float64, len(r.Prior)+len(p.slots))
	if len(p.preferences) > 0 {
		var err error
		if point, err = minimize(p.objective(), point); err != nil {
			return nil, err
		}
	}
	m := &RankerModel{Weights: p.weights(point), Offsets: make(map[string]float64, len(p.slots))}
	for key, slot := range p.slots {
		m.Offsets[key] = r.OffsetSpread * point[slot]
	}
	return m, nil
}

func (r Ranker) check(rankings []Ranking) error {
	if len(r.Prior) == 0 || len(r.Prior) != len(r.Spread) {
		return errors.New("a ranker needs a prior and a spread for each weight")
	}
	for i, ranking := range rankings {
		if len(ranking.Votes) != len(ranking.Rows) || ranking.Keys != nil && len(ranking.Keys) != len(ranking.Rows) {
			return fmt.Errorf("ranking %d has %d rows, %d votes and %d keys", i, len(ranking.Rows), len(ranking.Votes), len(ranking.Keys))
		}
		for j, row := range ranking.Rows {
			if len(row) != len(r.Prior) || notFinite(ranking.Votes[j]) || slices.ContainsFunc(row, notFinite) {
				return fmt.Errorf("item %d of ranking %d is not %d finite numbers and a finite vote", j, i, len(r.Prior))
			}
		}
	}
	return nil
}

type rankingProblem struct {
	Ranker
	rows [][]float64
	// slotOf is the place in a point of each row's offset, or -1.
	slotOf      []int
	slots       map[string]int
	preferences []preference
}

func (p *rankingProblem) add(ranking Ranking, importance float64) {
	first, start := len(p.rows), len(p.preferences)
	order := indices(len(ranking.Votes))
	slices.SortStableFunc(order, func(a, b uint32) int { return cmp.Compare(ranking.Votes[b], ranking.Votes[a]) })
	pairs, lesser := 0, 0
	for place, item := range order {
		for lesser < len(order) && ranking.Votes[order[lesser]] >= ranking.Votes[item] {
			lesser++
		}
		all := order[lesser:]
		taken := min(len(all), maxRivals)
		for k := range taken {
			rival := all[(k*len(all)/taken+place)%len(all)]
			p.preferences = append(p.preferences, preference{first + int(item), first + int(rival), float64(len(all)) / float64(taken)})
		}
		pairs += len(all)
	}
	if pairs == 0 {
		return
	}
	// A list's pairs are not independent: n of them count as √n.
	for i := range p.preferences[start:] {
		p.preferences[start+i].weight *= importance / math.Sqrt(float64(pairs))
	}
	for i, row := range ranking.Rows {
		slot, known := -1, false
		if ranking.Keys != nil {
			if slot, known = p.slots[ranking.Keys[i]]; !known {
				slot = len(p.Prior) + len(p.slots)
				p.slots[ranking.Keys[i]] = slot
			}
		}
		p.rows, p.slotOf = append(p.rows, row), append(p.slotOf, slot)
	}
}

func (p *rankingProblem) weights(point []float64) []float64 {
	weights := floats.MulTo(make([]float64, len(p.Prior)), point[:len(p.Prior)], p.Spread)
	floats.Add(weights, p.Prior)
	return weights
}

// objective is the negative log posterior, for each unit of the preferences' weight.
func (p *rankingProblem) objective() objective {
	utilities, slopes, total := make([]float64, len(p.rows)), make([]float64, len(p.rows)), 1.0
	for _, preference := range p.preferences {
		total += preference.weight
	}
	return func(gradient, point []float64) float64 {
		weights := p.weights(point)
		for i, row := range p.rows {
			if utilities[i], slopes[i] = floats.Dot(weights, row), 0; p.slotOf[i] >= 0 {
				utilities[i] += p.OffsetSpread * point[p.slotOf[i]]
			}
		}
		loss := floats.Dot(point, point) / 2
		for _, preference := range p.preferences {
			value, slope := softplus(utilities[preference.worse] - utilities[preference.better])
			loss += preference.weight * value
			slopes[preference.worse] += preference.weight * slope
			slopes[preference.better] -= preference.weight * slope
		}
		clear(gradient)
		for i, row := range p.rows {
			if floats.AddScaled(gradient[:len(row)], slopes[i], row); p.slotOf[i] >= 0 {
				gradient[p.slotOf[i]] += p.OffsetSpread * slopes[i]
			}
		}
		floats.Mul(gradient[:len(weights)], p.Spread)
		floats.Add(gradient, point)
		floats.Scale(1/total, gradient)
		return loss / total
	}
}
