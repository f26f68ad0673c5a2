package main

import (
	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/papers/reproduce"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/report"
)

func (a *app) train() *cobra.Command {
	var all bool
	c := &cobra.Command{
		Use:   "train",
		Short: "Train a model, and print its cross-validation table",
		Long: `Train runs the stages that its scorers read, cross-validates, and makes the final fit.
Stages whose inputs and settings have not changed are reused. The model appears whole or
not at all, with report.html and report.json in its folder.`,
		Example: `  triplescore train
  triplescore train --data cup --model cup-model --target acc`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if a.Sample && pipeline.HoldsOwnWork(a.Model) {
				return usagef("%s holds a model of your own data, or its stages, which the sample would replace; give --data to train it again, or another --model", a.Model)
			}
			collectSeldomWhileSmall()
			result, err := ensemble.TrainContext(command.Context(), a.Settings, a.observer, report.Write)
			if err != nil {
				return err
			}
			a.observer.Log.Info().Str("model", a.Model).Msg("published, with report.html")
			if !all && !a.json {
				result = result.Brief(a.Scorers)
			}
			return a.show(result, func() { printReport(a.out, result) })
		},
	}
	c.Flags().BoolVar(&all, "all", false, "print every scorer, as the report has them")
	a.addTrainingFlags(c)
	addScorersFlag(c, &a.Scorers, "`name` of a scorer to add, where there are too few judgments to train them all")
	return c
}

func (a *app) cv() *cobra.Command {
	var names []string
	var saveDir string
	c := &cobra.Command{
		Use:   "cv",
		Short: "Cross-validate, and leave the trained model as it is",
		Long: `Cv runs a nested cross-validation by subject. It reuses the stages in the model folder,
adds any that are missing, and publishes nothing.`,
		Example: `  triplescore cv --data cup --repeats 5
  triplescore cv --data cup --scorer thesis --scorer radicchio --save tables`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := catalog.Current().Validate(names...); err != nil {
				return usage(err)
			}
			result, err := eval.CrossValidate(command.Context(), a.Settings, a.observer, names, saveDir)
			if err != nil {
				return err
			}
			return a.show(result, func() { printReport(a.out, result) })
		},
	}
	a.addTrainingFlags(c)
	addScorersFlag(c, &names, "`name` of a scorer to report beside the baselines (default: all)")
	c.Flags().StringVarP(&saveDir, "save", "o", "", "`folder` for folds.tsv, features.tsv and predictions.tsv")
	return c
}

func (a *app) reproduce() *cobra.Command {
	var vectorFiles []string
	c := &cobra.Command{
		Use:   "reproduce",
		Short: "Print the tables of the two papers, with our figures beside theirs",
		Long: `Reproduce measures Tables 2 and 3 of Chen et al. (2017) and Appendix B of Booth (2018).
The appendix uses the folder's .test files if it has them. GloVe vectors of 50, 100, 200 or
300 dimensions that no file supplies are trained on the corpus, and their rows say so.`,
		Example: "  triplescore reproduce --data cup --vectors glove.6B.50d.txt --vectors glove.6B.300d.txt",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			tables, err := reproduce.Tables(command.Context(), a.Settings, a.observer, vectorFiles)
			if err != nil {
				return err
			}
			return a.show(tables, func() { printPaperTables(a.out, tables) })
		},
	}
	a.addTrainingFlags(c)
	c.Flags().StringArrayVar(&vectorFiles, "vectors", nil, "a further `file` of GloVe vectors")
	return c
}
