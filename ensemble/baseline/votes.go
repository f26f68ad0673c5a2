package baseline

import (
	"maps"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
)

// EqualVotes is the mean of twelve signals, each as a share of the strongest among the subject's
// values, and of what the set of values says. Nothing in it is fitted.
var EqualVotes = stack.Definition{
	Name: "equal-votes", Kind: stack.Signal, Scorer: equalVotes{}, Mapping: mapping.Calibrated, FixedCalibration: true,
	Inputs: append([]string{priorColumn}, slices.Sorted(maps.Keys(floors))...), Optional: slices.Collect(maps.Keys(floors)),
}

// floors has the signals that vote. One abstains if it is not above zero for any value. Its
// floor is added to both sides, so that a faint lead counts for little.
var floors = map[string]float64{
	"witness.count": 0.5, "witness.apposition": 0.5, "witness.article": 0.5,
	"opening.order": 0.1, "opening.early": 0.1, "opening.loosely": 0.1, "opening.disambiguator": 0.1,
	"tfidf.contrast": 0.01, "tfidf.mle": 0.01, "words.root": 0.01, "context.root": 0.01,
	"paths.logit": 0.5,
}

const (
	// The set of values always has a say, and is all there is for a subject without text.
	priorColumn = "prior.wins"
	priorVotes  = 2
	// evenShare is what it gives a value that wins as often as it loses: most held values matter.
	evenShare = 0.6
)

type equalVotes struct{}

func (e equalVotes) Fit(stack.Table, stack.Shape) (stack.Model, error) { return e, nil }
func (e equalVotes) Empty(stack.Shape) stack.Model                     { return e }
func (equalVotes) Parameters() any                                     { return nil }

func (equalVotes) Shares(t stack.Table, place int) []stack.Share {
	return voteShares(t.Columns, t.Rows)[place]
}

func (equalVotes) Score(t stack.Table) stack.Estimates {
	return stack.Rule(func(rows [][]float64) []mapping.Estimate {
		scores := make([]float64, len(rows))
		for i, shares := range voteShares(t.Columns, rows) {
			for _, s := range shares {
				scores[i] += s.Points
			}
		}
		return mapping.Among(scores)
	}).Score(t)
}

// voteShares splits each value's score among the votes that were cast.
func voteShares(columns []string, rows [][]float64) [][]stack.Share {
	shares, cast := make([][]stack.Share, len(rows)), 0.0
	for j, name := range columns {
		signals, floor := stack.Column(rows, j), floors[name]
		best := slices.Max(signals)
		weight, share := 1.0, func(signal float64) float64 { return (max(signal, 0) + floor) / (best + floor) }
		if name == priorColumn {
			weight, share = priorVotes, func(signal float64) float64 { return min(evenShare+signal, 1) }
		} else if best <= 0 {
			continue
		}
		cast += weight
		for i, signal := range signals {
			shares[i] = append(shares[i], stack.Share{Name: name, Weight: weight, Output: data.MaxScore * share(signal)})
		}
	}
	for _, list := range shares {
		for k, s := range list {
			list[k] = stack.Weighted(s.Name, s.Weight/cast, s.Output)
		}
	}
	return shares
}
