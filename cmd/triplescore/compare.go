package main

import (
	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/measures"
)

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
