package ensemble

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
)

// A vote is a signal's share of the strongest among the subject's values. It abstains if that is
// not above zero. The floor is added to both sides, so that a faint lead counts for little.
type vote struct {
	column string
	floor  float64
}

// votes make up the label-free scorer. They count alike, and nothing in them is fitted.
var votes = []vote{
	{"witness.count", 0.5}, {"witness.apposition", 0.5}, {"witness.article", 0.5},
	{"opening.order", 0.1}, {"opening.early", 0.1}, {"opening.loosely", 0.1},
	{"opening.disambiguator", 0.1},
	{"tfidf.contrast", 0.01}, {"tfidf.mle", 0.01}, {"words.root", 0.01}, {"context.root", 0.01},
	{"paths.logit", 0.5},
}

const (
	// The set of values always has a say, and is all there is for a subject without text.
	priorColumn = "prior.wins"
	priorVotes  = 2
	// evenShare is what it gives a value that wins as often as it loses: most held values matter.
	evenShare = 0.6
)

func voteColumns() []string {
	columns := []string{priorColumn}
	for _, v := range votes {
		columns = append(columns, v.column)
	}
	return columns
}

// voteShares splits each value's score among the votes that were cast.
func voteShares(rows [][]float64) [][]Share {
	shares := make([][]Share, len(rows))
	for i, row := range rows {
		shares[i] = append(make([]Share, 0, len(votes)+1), Share{Name: priorColumn, Weight: priorVotes, Output: min(evenShare+row[0], 1)})
	}
	cast := float64(priorVotes)
	for j, v := range votes {
		signals := column(rows, 1+j)
		best := slices.Max(signals)
		if best <= 0 {
			continue
		}
		cast++
		for i, signal := range signals {
			shares[i] = append(shares[i], Share{Name: v.column, Weight: 1, Output: (max(signal, 0) + v.floor) / (best + v.floor)})
		}
	}
	for _, list := range shares {
		for k, s := range list {
			list[k] = weighted(s.Name, s.Weight/cast, data.MaxScore*s.Output)
		}
	}
	return shares
}

func labelFree(rows [][]float64) []mapping.Estimate {
	scores := make([]float64, len(rows))
	for i, shares := range voteShares(rows) {
		for _, s := range shares {
			scores[i] += s.Points
		}
	}
	return mapping.Among(scores)
}
