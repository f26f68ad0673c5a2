package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/labelfree"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
)

// A column is one scorer, measured on each set.
type column struct {
	title string
	sets  []*set
	// scorer gives the one for a set, which then learns from so many of its subjects.
	scorer func(*set) stack.Definition
	judged int
}

// A cell has PAIRS and TOP with the half-widths of their 95% intervals, and the calibration error of main.
type cell struct{ pairs, pairsMargin, top, topMargin, calibration float64 }

func (c cell) String() string {
	return fmt.Sprintf("%.3f ±%.3f / %.3f ±%.3f (%.2f)", c.pairs, c.pairsMargin, c.top, c.topMargin, c.calibration)
}

// cells has one for each set of the suite, and then their mean.
func (c column) cells() (cells []cell, err error) {
	var mean cell
	n := float64(len(suite))
	for _, s := range c.sets[:len(suite)] {
		r, err := s.run(c.scorer(s), s.groups[:c.judged], s.groups[c.judged:])
		if err != nil {
			return nil, err
		}
		orders, outcomes := r.orders()
		order, intervals := measures.PoolOrders(orders), measures.BootstrapOrders(orders, 1)
		one := cell{order.Pairs, (intervals.Pairs.High - intervals.Pairs.Low) / 2, order.Top, (intervals.Top.High - intervals.Top.Low) / 2, measures.CalibrationError(outcomes)}
		cells, mean = append(cells, one), cell{
			mean.pairs + one.pairs/n, math.Hypot(mean.pairsMargin, one.pairsMargin/n),
			mean.top + one.top/n, math.Hypot(mean.topMargin, one.topMargin/n), mean.calibration + one.calibration/n,
		}
	}
	return append(cells, mean), nil
}

func printTable(w io.Writer, title string, columns ...column) error {
	rows := [][]string{{"set"}, {"---"}}
	for _, s := range suite {
		rows = append(rows, []string{s.name})
	}
	rows = append(rows, []string{"mean"})
	for _, c := range columns {
		cells, err := c.cells()
		if err != nil {
			return err
		}
		rows[0], rows[1] = append(rows[0], c.title), append(rows[1], "---")
		for i, cell := range cells {
			rows[2+i] = append(rows[2+i], cell.String())
		}
	}
	fmt.Fprintf(w, "\n%s\n\n", title)
	for _, row := range rows {
		fmt.Fprintf(w, "| %-21s | %s |\n", row[0], strings.Join(row[1:], " | "))
	}
	return nil
}

func (all *reading) print(w io.Writer) error {
	shipped, left := labelfree.Builtin(), map[string]labelfree.Shipped{}
	for _, s := range suite {
		if _, done := left[s.domain]; !done {
			weights, err := all.fit(s.domain)
			if err != nil {
				return err
			}
			left[s.domain] = weights
		}
	}
	first, err := catalog.Current().Scorer(baseline)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "PAIRS / TOP, with 95% intervals over subjects; in brackets, the expected calibration error of main.")
	for _, t := range []struct {
		title   string
		weights func(*set) labelfree.Shipped
	}{
		{"With the shipped weights", func(*set) labelfree.Shipped { return shipped }},
		{"With weights that have not seen the set's domain", func(s *set) labelfree.Shipped { return left[s.domain] }},
	} {
		ranker := func(s *set) stack.Definition { return t.weights(s).Trained.Ranker(catalog.Ranker) }
		err := printTable(w, t.title,
			column{baseline, all.trained, func(*set) stack.Definition { return first }, 0},
			column{"one text", all.document, func(s *set) stack.Definition { return t.weights(s).Document.Fixed("document") }, 0},
			column{"no judgments", all.trained, func(s *set) stack.Definition { return t.weights(s).Trained.Fixed(catalog.LabelFree) }, 0},
			column{"10 judged", all.trained, ranker, 10}, column{"30 judged", all.trained, ranker, 30}, column{"100 judged", all.trained, ranker, 100},
		)
		if err != nil {
			return err
		}
	}
	fmt.Fprintf(w, "\nThe Cup, with the weights fitted in %d folds by subject\n\n", features.Parts)
	fmt.Fprintln(w, "| scorer | triples | ACC | ASD | TAU | calibration error | false triples above 2 |\n|---|---|---|---|---|---|---|")
	if err := printCup(w, "one text", documentSignals, all.document); err != nil {
		return err
	}
	return printCup(w, "no judgments", trainedSignals, all.trained)
}

func printCup(w io.Writer, title string, signals signals, sets []*set) error {
	var subjects []measures.Subject
	var outcomes []measures.Outcome
	var triples, falsehoods, high int
	for fold := range features.Parts {
		fitting, held := slices.Clone(sets), []*set{}
		for i := len(suite); i < len(sets); i++ {
			fitting[i], held = sets[i].where(fold, false), append(held, sets[i].where(fold, true))
		}
		weights, err := signals.fit(fitting, "")
		if err != nil {
			return err
		}
		for _, s := range held {
			r, err := s.run(weights.Fixed(title), nil, s.groups)
			if err != nil {
				return err
			}
			_, seen := r.orders()
			subjects, outcomes = append(subjects, r.subjects()...), append(outcomes, seen...)
			for _, g := range s.groups {
				triples += len(g.Votes)
			}
			if r, err = s.run(weights.Fixed(title), nil, s.falsehoods); err != nil {
				return err
			}
			for _, estimates := range r.estimates {
				if falsehoods++; r.mapping.Apply(estimates[0]) > 2 {
					high++
				}
			}
		}
	}
	f := measures.Pool(subjects)
	fmt.Fprintf(w, "| %s | %d | %.3f | %.3f | %.3f | %.2f | %d of %d |\n", title, triples, f.ACC, f.ASD, f.TAU, measures.CalibrationError(outcomes), high, falsehoods)
	return nil
}

// where returns the set's subjects inside a fold, or those outside it.
func (s *set) where(fold int, inside bool) *set {
	keep := func(groups []*stack.Group) []*stack.Group {
		return slices.DeleteFunc(slices.Clone(groups), func(g *stack.Group) bool { return (features.PartOf(g.Subject) == fold) != inside })
	}
	return &set{s.source, s.schema, keep(s.groups), keep(s.falsehoods)}
}
