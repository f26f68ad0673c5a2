package models

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// gumbelRankings draws votes as utility plus Gumbel noise, under which pairs follow Bradley and Terry exactly.
func gumbelRankings(lists, items int, weights []float64, offsets map[string]float64) []Ranking {
	random := rand.New(rand.NewPCG(1, 2))
	rankings := make([]Ranking, lists)
	for i := range rankings {
		r := &rankings[i]
		for range items {
			row, key := []float64{random.NormFloat64(), random.NormFloat64()}, fmt.Sprint(random.IntN(4))
			r.Rows, r.Keys = append(r.Rows, row), append(r.Keys, key)
			r.Votes = append(r.Votes, floats.Dot(row, weights)+offsets[key]-math.Log(random.ExpFloat64()))
		}
	}
	return rankings
}

func TestRankerRecoversTheUtility(t *testing.T) {
	weights := []float64{1.5, -0.5}
	for _, size := range [][2]int{{3000, 3}, {40, 300}} {
		rankings := gumbelRankings(size[0], size[1], weights, map[string]float64{"0": 1})
		m, err := Ranker{Prior: []float64{0, 1}, Spread: []float64{1, 1}, OffsetSpread: 1}.Fit(rankings, nil)
		if err != nil {
			t.Fatal(err)
		}
		if gap := m.Offsets["0"] - m.Offsets["1"]; !floats.EqualApprox(m.Weights, weights, 0.1) || math.Abs(gap-1) > 0.15 {
			t.Errorf("%v: weights %v and a gap of %v between offsets, want %v and 1", size, m.Weights, gap, weights)
		}
	}
}

func TestRankerLeavesThePriorGradually(t *testing.T) {
	rankings := gumbelRankings(1000, 3, []float64{2, 2}, nil)
	last := -1.0
	for _, count := range []int{0, 3, 30, 1000} {
		m, err := Ranker{Prior: []float64{0, 0.7}, Spread: []float64{0.2, 0}}.Fit(rankings[:count], nil)
		if err != nil {
			t.Fatal(err)
		}
		if m.Weights[0] <= last || count <= 3 && m.Weights[0] > 0.1*float64(count) || m.Weights[1] != 0.7 {
			t.Errorf("%d rankings give %v, after %v", count, m.Weights, last)
		}
		last = m.Weights[0]
	}
}

func TestRankerRefusesBadRankings(t *testing.T) {
	for _, bad := range []Ranking{
		{Rows: [][]float64{{1}}},
		{Rows: [][]float64{{1, 2}}, Votes: []float64{1}},
		{Rows: [][]float64{{math.NaN()}}, Votes: []float64{1}},
	} {
		if _, err := (Ranker{Prior: []float64{0}, Spread: []float64{1}}).Fit([]Ranking{bad}, nil); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func BenchmarkRanker(b *testing.B) {
	for _, triples := range []int{700, 7000, 70000} {
		rankings := gumbelRankings(triples/5, 5, []float64{1, 1}, nil)
		b.Run(fmt.Sprint(triples), func(b *testing.B) {
			for b.Loop() {
				if _, err := (Ranker{Prior: []float64{0, 0}, Spread: []float64{1, 1}, OffsetSpread: 1}).Fit(rankings, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
