package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/batch"
	"github.com/triplescore/triplescore/internal/store"
)

const standardInput = "-"

// An input is a file to score, and where its scores go.
type input struct {
	path, relation string
	// output is "" for standard output.
	output  string
	answers *batch.Answers
}

func (a *app) predict() *cobra.Command {
	var s scoring
	var paths []string
	var outputDir, relation string
	var extra extraColumns
	c := &cobra.Command{
		Use:   "predict -i FILE...",
		Short: "Score files of triples",
		Long: `Predict writes the rows of each input, in order, with a score as the third column.
As in the Cup, the relation is the file's name up to its first dot, and the output has the
input's name. There a .csv input gives CSV. A third column in the input is ignored.`,
		Example: `  triplescore predict -i profession.test -i nationality.test -o out
  printf 'Marie Curie\tChemist\n' | triplescore predict -i - --relation profession --details
  triplescore predict -i profession.new --articles new-people.jsonl`,
		RunE: func(command *cobra.Command, more []string) error {
			inputs, err := newInputs(append(paths, more...), relation)
			if err != nil {
				return err
			}
			defer closeAnswers(inputs)
			if err := a.planOutputs(inputs, outputDir, s.articles); err != nil {
				return err
			}
			err = a.withScoring(&s, func(m *ensemble.Model) (err error) {
				for i := 0; i < len(inputs) && err == nil; i++ {
					err = inputs[i].score(command.Context(), m, s.Options, ensemble.Listing{Format: a.formatOf(inputs[i], extra), Observer: a.observer})
				}
				return err
			})
			if err != nil {
				return err
			}
			return a.writeAnswers(inputs)
		},
	}
	c.Flags().StringArrayVarP(&paths, "input", "i", nil, "`file` of subjects and values; - is standard input")
	c.Flags().StringVarP(&outputDir, "output", "o", "", "output `folder` (default: standard output)")
	c.Flags().StringVar(&relation, "relation", "", "the relation, whatever the files are called")
	c.Flags().BoolVar(&extra.details, "details", false, "add the unrounded score; the numbers of sentences, article sentences and facts; and the probability of being the main value")
	a.addScoringFlags(c, &s)
	return c
}

func newInputs(paths []string, relation string) (inputs []*input, err error) {
	if len(paths) == 0 {
		return nil, usagef("name a file to score with -i")
	}
	for _, path := range paths {
		if path == standardInput && relation == "" {
			return nil, usagef("standard input has no name; give its relation with --relation")
		}
		inputs = append(inputs, &input{path: path, relation: cmp.Or(relation, data.RelationOf(path))})
	}
	return inputs, nil
}

// planOutputs names each input's file, and makes sure that none replaces an input or another.
func (a *app) planOutputs(inputs []*input, dir, articles string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	read := []string{articles}
	if folder, err := data.FindFolder(dir, data.Files{}); err == nil {
		read = append(read, folder.Paths()...) // a data folder's judgments are inputs too
	}
	for _, in := range inputs {
		read = append(read, in.path)
	}
	for _, in := range inputs {
		name := data.PlainName(filepath.Base(in.path))
		if in.path == standardInput {
			name = filepath.Base(in.relation) + ".tsv"
		}
		path := filepath.Join(dir, name)
		if slices.ContainsFunc(inputs, func(other *input) bool { return other.output == path }) {
			return usagef("two inputs would both be written to %s; score them in two calls", path)
		}
		if err := a.checkOutput(path, read...); err != nil {
			return err
		}
		in.output = path
	}
	return nil
}

func (a *app) formatOf(in *input, extra extraColumns) rowFormat {
	shown, row := a.shownAs(in.relation, extra), tableRow(in.relation, in.output, extra)
	switch {
	case in.output == "":
		return shown
	case !a.json:
		return row
	}
	return func(out []byte, p ensemble.Prediction) []byte { return shown(row(out, p), p) }
}

func (in *input) score(ctx context.Context, m *ensemble.Model, options ensemble.Options, listing ensemble.Listing) error {
	read := func(r io.Reader, name string) error {
		table, err := data.NewTableReader(r, name, data.Questions)
		if err == nil {
			in.answers, err = m.PredictTable(ctx, in.relation, table, options, listing)
		}
		return err
	}
	if in.path == standardInput {
		return read(os.Stdin, "standard input")
	}
	return data.WithBytes(in.path, nil, func(r io.Reader) error { return read(r, in.path) })
}

// writeAnswers comes after all inputs have been scored, so that a fault in one leaves no output.
func (a *app) writeAnswers(inputs []*input) error {
	var shown []io.WriterTo
	for _, in := range inputs {
		if in.output == "" {
			shown = append(shown, in.answers)
			continue
		}
		err := store.WriteFile(in.output, func(w io.Writer) error {
			_, err := half{answers: in.answers}.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		} else if a.json {
			shown = append(shown, half{in.answers, true})
		}
	}
	return a.showRows(shown...)
}

func closeAnswers(inputs []*input) {
	for _, in := range inputs {
		if in.answers != nil {
			in.answers.Close()
		}
	}
}
