package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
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
	files, err := measures.ReadFiles(slices.Concat(j.truthPaths, j.runPaths), a.observer.LogSkipped)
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
		Short: "Measure a run against judgments, as the Cup did",
		Long: `Evaluate prints ACC, ASD and TAU. Rows are matched by subject and value, in any order.
Several files are paired by relation, or else in order, and pooled.`,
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
			subjects, err := measures.Evaluate(j.truth, j.runs, delta)
			f := measures.Pool(subjects)
			if err == nil && output != "" {
				err = store.WriteFile(output, f.WriteCup)
			}
			if err != nil {
				return err
			}
			return a.show(f, func() {
				fmt.Fprintf(a.out, "triples   %d\nsubjects  %d\nACC       %.6f\nASD       %.6f\nTAU       %.6f\n", f.Triples, f.Subjects, f.ACC, f.ASD, f.TAU)
			})
		},
	}
	j.addFlags(c)
	c.Flags().StringVar(&output, "output", "", "also write the figures to a `file`, in the Cup's format")
	c.Flags().IntVar(&delta, "delta", measures.Delta, "the largest difference that ACC accepts")
	cobra.CheckErr(c.MarkFlagRequired("truth"))
	cobra.CheckErr(c.MarkFlagRequired("run"))
	return c
}

func (a *app) compare() *cobra.Command {
	var j judging
	var names []string
	c := &cobra.Command{
		Use:   "compare",
		Short: "Compare scorers or runs with the baselines, with significance",
		Long: `Compare gives 95% bootstrap intervals and paired randomisation tests, both over subjects.
Without --truth, scorers are cross-validated on the data folder's judgments, and runs are
measured on those. With --truth, scorers come from the trained model; runs alone need no model.`,
		Example: `  triplescore compare --data cup --scorer ensemble --scorer thesis
  triplescore compare --truth profession.test --run a/profession.test --run b/profession.test
  triplescore compare --truth profession.test --scorer ensemble`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if names == nil && j.runPaths == nil {
				names = []string{catalog.Ensemble}
			}
			err := usage(catalog.Current().Validate(names...))
			if err == nil {
				err = a.read(&j)
			}
			ctx := command.Context()
			// Only a model that is at hand can show that a run is its own.
			checkRuns := func(truth, runs []measures.File) error {
				m, err := ensemble.Load(a.Model)
				if err != nil {
					return nil //nolint:nilerr // these comparisons need no model
				}
				defer m.Close()
				return m.CheckRuns(ctx, truth, runs)
			}
			var result *eval.Comparison
			switch {
			case err != nil:
			case j.truthPaths == nil:
				if err = a.useData(command, args); err == nil {
					result, err = eval.CompareInFolds(ctx, a.Settings, a.observer, names, j.runs, checkRuns)
				}
			case names == nil && !command.Flags().Changed("model"):
				if err = checkRuns(j.truth, j.runs); err == nil {
					result, err = eval.CompareRuns(j.truth, j.runs, a.Seed)
				}
			default:
				err = a.withModel(func(m *ensemble.Model) (err error) {
					result, err = m.Compare(ctx, j.truth, j.runs, names, a.configured(ensemble.Options{}), a.observer)
					return err
				})
			}
			if err != nil {
				return err
			}
			return a.show(result, func() { printComparison(a.out, result) })
		},
	}
	a.addTrainingFlags(c)
	c.PreRunE = nil // only a comparison in folds reads data
	j.addFlags(c)
	c.Flags().StringVar(&j.relation, "relation", "", "the relation, whatever the files are called")
	addScorersFlag(c, &names, "`name` of a scorer (default ensemble, if no run is given)")
	return c
}
