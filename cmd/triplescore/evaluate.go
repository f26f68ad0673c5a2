package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/internal/store"
)

// judging is the flags that name judgments and runs.
type judging struct {
	truthPaths, runPaths []string
	relation             string
	truth, runs          []measures.File
}

func (j *judging) addFlags(c *cobra.Command) {
	c.Flags().StringArrayVar(&j.truthPaths, "truth", nil, "`file` of judgments")
	c.Flags().StringArrayVar(&j.runPaths, "run", nil, "`file` of scores")
}

// repeatListFlags turns "--truth a b" into "--truth a --truth b", which the flag parser takes.
func repeatListFlags(args []string) (repeated []string) {
	list := ""
	for i, arg := range args {
		switch {
		case arg == "--truth" || arg == "--run":
			list = arg
		case strings.HasPrefix(arg, "-"):
			list = ""
		case list != "" && args[i-1] != list:
			repeated = append(repeated, list)
		}
		repeated = append(repeated, arg)
	}
	return repeated
}

func (a *app) read(j *judging) error {
	files, err := measures.ReadFiles(j.truthPaths, j.runPaths, a.observer.LogSkipped)
	if err != nil {
		return err
	}
	for i := range files {
		files[i].Relation = cmp.Or(j.relation, files[i].Relation)
	}
	j.truth, j.runs = files[:len(j.truthPaths)], files[len(j.truthPaths):]
	return measures.AsTruth(j.truth)
}

func (a *app) evaluate() *cobra.Command {
	var j judging
	var output string
	var delta int
	c := &cobra.Command{
		Use:   "evaluate --truth FILE... --run FILE...",
		Short: "Measure a run against judgments",
		Long: `Evaluate prints ACC, ASD and TAU, and then PAIRS and TOP, which go by the unrounded scores of
predict --details if the run has them. Against a RELATION.votes file it prints just those two.
Rows are matched by subject and value, in any order. Several files are paired by relation, or else
in order, and pooled.`,
		Example: "  triplescore evaluate --truth profession.test --run out/profession.test",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if delta < 0 {
				return usagef("--delta must be 0 or more")
			}
			if err := a.checkOutput(output, slices.Concat(j.truthPaths, j.runPaths)...); err != nil {
				return err
			}
			if err := a.read(&j); err != nil {
				return err
			}
			return a.showEvaluation(&j, delta, output)
		},
	}
	j.addFlags(c)
	c.Flags().StringVar(&output, "output", "", "also write the figures to a `file`, in the Cup's format")
	c.Flags().IntVar(&delta, "delta", measures.Delta, "the largest difference that ACC accepts")
	cobra.CheckErr(c.MarkFlagRequired("truth"))
	cobra.CheckErr(c.MarkFlagRequired("run"))
	return c
}

func (a *app) showEvaluation(j *judging, delta int, output string) error {
	orders, err := measures.EvaluateOrder(j.truth, j.runs)
	if err != nil {
		return err
	}
	result := struct {
		*measures.Figures
		measures.Order
	}{Order: measures.PoolOrders(orders)}
	if output != "" || !slices.ContainsFunc(j.truth, measures.File.HasVotes) {
		subjects, err := measures.Evaluate(j.truth, j.runs, delta)
		if result.Figures = new(measures.Pool(subjects)); err == nil && output != "" {
			err = store.WriteFile(output, result.WriteCup)
		}
		if err != nil {
			return err
		}
	}
	return a.show(result, func() {
		if f := result.Figures; f != nil {
			fmt.Fprintf(a.out, "triples   %d\nsubjects  %d\nACC       %.6f\nASD       %.6f\nTAU       %.6f\n", f.Triples, f.Subjects, f.ACC, f.ASD, f.TAU)
		}
		fmt.Fprintf(a.out, "ordered   %d\n", result.Order.Subjects)
		if result.Order.Subjects > 0 {
			fmt.Fprintf(a.out, "PAIRS     %.6f\nTOP       %.6f\n", result.Pairs, result.Top)
		}
	})
}
