// Choice simulates ways of choosing the subjects to judge, on the labelled sets of the suite.
//
//	go run ./cmd/bench/choice SHARED/suite
//
// In each repeat, a strategy picks from one half of a set's labelled subjects. Their best values get
// one vote, as on the page, and the ranker that learns from them is measured on the other half.
package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
)

const (
	repeats = 10
	// maxHalf bounds the subjects to pick from, and those to measure on.
	maxHalf = 1000
)

var budgets = []int{30, 100}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "Usage: choice SUITE")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "choice:", err)
		os.Exit(1)
	}
}

// figures are a set's, by strategy and budget, as the mean over the repeats.
type figures [][]measures.Order

func run(suite string) error {
	labels, _ := filepath.Glob(filepath.Join(suite, "*", "labels.tsv"))
	if len(labels) == 0 {
		return errors.New("there is no SET/labels.tsv in " + suite)
	}
	var sets []figures
	for _, path := range labels {
		f, err := simulateSet(path)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "%s %.3v\n", filepath.Base(filepath.Dir(path)), f)
		sets = append(sets, f)
	}
	fmt.Println("| judged | choice | PAIRS | less random's | TOP | less random's |\n|---|---|---|---|---|---|")
	for b, budget := range budgets {
		for s, strategy := range strategies {
			cells := func(of func(measures.Order) float64) string {
				var levels, gains []float64
				for _, f := range sets {
					levels, gains = append(levels, of(f[s][b])), append(gains, of(f[s][b])-of(f[0][b]))
				}
				return fmt.Sprintf("%.3f | %+.3f ±%.3f", stat.Mean(levels, nil), stat.Mean(gains, nil), stat.StdDev(gains, nil)/math.Sqrt(float64(len(sets))))
			}
			fmt.Printf("| %d | %s | %s | %s |\n", budget, strategy.name, cells(func(o measures.Order) float64 { return o.Pairs }), cells(func(o measures.Order) float64 { return o.Top }))
		}
	}
	return nil
}

func simulateSet(labels string) (f figures, err error) {
	table, err := data.ReadTable(labels, data.Votes)
	if err != nil {
		return nil, err
	}
	settings := training.Defaults()
	if settings.Model, err = os.MkdirTemp("", "triplescore-choice-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(settings.Model)
	settings.Data = filepath.Dir(labels)
	err = training.With(context.Background(), settings, pipeline.Observer{}, func(d *training.Data) error {
		if err := d.Prepare(catalog.Current(), []string{catalog.LabelFree}, nil); err != nil {
			return err
		}
		e := d.Extractors[0]
		rows, rowsErr := pipeline.NewResolver(e.Relation, nil).Rows(table.Rows)
		groups, groupsErr := e.Voted(rows, nil)
		labelFree, labelFreeErr := catalog.Current().Scorer(catalog.LabelFree)
		ranker, err := catalog.Current().Scorer(catalog.Ranker)
		if err = errors.Join(rowsErr, groupsErr, labelFreeErr, err); err == nil {
			f, err = simulate(stack.Fitter{Definitions: []stack.Definition{labelFree, ranker}, Schema: e.Schema, Seed: 1}, extract.Plain(groups))
		}
		return err
	})
	return f, err
}

func simulate(fitter stack.Fitter, groups []*stack.Group) (figures, error) {
	groups = slices.DeleteFunc(groups, func(g *stack.Group) bool { return len(g.Votes) < 2 })
	f, random, half := make(figures, len(strategies)), rand.New(rand.NewPCG(1, 1)), min(len(groups)/2, maxHalf)
	for s := range f {
		f[s] = make([]measures.Order, len(budgets))
	}
	for range repeats {
		random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		for s, strategy := range strategies {
			j := judging{fitter: fitter, pool: slices.Clone(groups[:half])}
			for b, budget := range budgets {
				if err := j.judgeUpTo(budget, strategy); err != nil {
					return nil, err
				}
				order := j.measure(groups[half : 2*half])
				f[s][b].Pairs, f[s][b].Top = f[s][b].Pairs+order.Pairs/repeats, f[s][b].Top+order.Top/repeats
			}
		}
	}
	return f, nil
}
