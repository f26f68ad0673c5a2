package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/store"
)

const standardInput = "-"

// A batch is one input file, and then its scores.
type batch struct {
	path, relation string
	table          *data.Table
	predictions    []ensemble.Prediction
}

func (a *app) predict() *cobra.Command {
	var s scoring
	var inputs []string
	var outputDir, relation string
	var extra extraColumns
	c := &cobra.Command{
		Use:   "predict -i FILE...",
		Short: "Score files of triples",
		Long: `Predict writes the rows of each input, in order, with a score as the third column.
As in the Cup, the relation is the file's name up to its first dot, and the output has the
input's name. A third column in the input is ignored.`,
		Example: `  triplescore predict -i profession.test -i nationality.test -o out
  printf 'Marie Curie\tChemist\n' | triplescore predict -i - --relation profession --details
  triplescore predict -i profession.new --articles new-people.jsonl`,
		RunE: func(_ *cobra.Command, more []string) error {
			batches, err := readBatches(append(inputs, more...), relation)
			if err != nil {
				return err
			}
			outputs, err := a.planOutputs(batches, outputDir, s.articles)
			if err != nil {
				return err
			}
			if err := a.withScoring(&s, func(m *ensemble.Model) error { return a.score(m, batches, s.Options) }); err != nil {
				return err
			}
			for i, path := range outputs {
				err := store.WriteFile(path, func(w io.Writer) error { return batches[i].print(w, separatorOf(path), extra) })
				if err != nil {
					return err
				}
			}
			if outputs != nil && !a.json {
				return nil
			}
			return a.showPredictions(batches, extra)
		},
	}
	c.Flags().StringArrayVarP(&inputs, "input", "i", nil, "`file` of subjects and values; - is standard input")
	c.Flags().StringVarP(&outputDir, "output", "o", "", "output `folder` (default: standard output)")
	c.Flags().StringVar(&relation, "relation", "", "the relation, whatever the files are called")
	c.Flags().BoolVar(&extra.details, "details", false, "add the unrounded score, and the numbers of sentences, article sentences and facts")
	a.addScoringFlags(c, &s)
	return c
}

func readBatches(paths []string, relation string) (batches []batch, err error) {
	if len(paths) == 0 {
		return nil, usagef("name a file to score with -i")
	}
	for _, path := range paths {
		b := batch{path: path, relation: cmp.Or(relation, data.RelationOf(path))}
		switch {
		case path != standardInput:
			b.table, err = data.ReadTable(path, data.Pairs)
		case relation == "":
			err = usagef("standard input has no name; give its relation with --relation")
		default:
			b.table, err = data.ParseTable(os.Stdin, "standard input", data.Pairs)
		}
		if err != nil {
			return nil, err
		}
		batches = append(batches, b)
	}
	return batches, nil
}

// planOutputs names each batch's file, and makes sure that none replaces an input or another.
func (a *app) planOutputs(batches []batch, dir, articles string) (outputs []string, err error) {
	if dir == "" {
		return nil, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	inputs := []string{articles}
	if folder, err := data.FindFolder(dir, data.Files{}); err == nil {
		inputs = append(inputs, folder.Paths()...) // a data folder's judgments are inputs too
	}
	for _, b := range batches {
		inputs = append(inputs, b.path)
	}
	for _, b := range batches {
		name := data.PlainName(filepath.Base(b.path))
		if b.path == standardInput {
			name = filepath.Base(b.relation) + ".tsv"
		}
		path := filepath.Join(dir, name)
		if slices.Contains(outputs, path) {
			return nil, usagef("two inputs would both be written to %s; score them in two calls", path)
		}
		if err := a.checkOutput(path, inputs...); err != nil {
			return nil, err
		}
		outputs = append(outputs, path)
	}
	return outputs, nil
}

func (a *app) score(m *ensemble.Model, batches []batch, options ensemble.Options) (err error) {
	for i, b := range batches {
		if batches[i].predictions, err = m.PredictTable(b.relation, b.table, options, a.observer); err != nil {
			return err
		}
		a.logGaps(batches[i])
	}
	return nil
}

// logGaps counts what was scored on little or nothing, which may be a misspelling.
func (a *app) logGaps(b batch) {
	unseen, textless, unlisted := map[string]bool{}, map[string]bool{}, map[string]bool{}
	example := ""
	for _, p := range b.predictions {
		if p.Unseen {
			unseen[p.Subject] = true
		} else if p.Evidence.Sentences+p.Evidence.ArticleSentences == 0 {
			textless[p.Subject] = true
		}
		if p.Unlisted {
			unlisted[p.Value], example = true, cmp.Or(example, p.Value)
		}
	}
	if len(unseen)+len(textless) > 0 {
		a.observer.Log.Warn().Str("file", b.path).Int("no text", len(textless)).Int("never seen", len(unseen)).Msg("some subjects were scored without text")
	}
	if len(unlisted) > 0 {
		a.observer.Log.Warn().Str("file", b.path).Int("values", len(unlisted)).Str("first", example).Msg("some values are new to the relation")
	}
}
