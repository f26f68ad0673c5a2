package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble"
)

func (a *app) pack() *cobra.Command {
	var output string
	var relations []string
	c := &cobra.Command{
		Use:   "pack -o FILE",
		Short: "Put what a model has learned in one small file",
		Long: `Pack writes one file of at most 25 MB, which score and serve take as --model. It has no
text, facts or subjects, so it scores values against the text that each request brings.`,
		Example: `  triplescore pack --model cup-model -o cup.pack
  triplescore score --model cup.pack --relation profession --text-file article.txt Poet Teacher`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if output == "" {
				return usagef("name the file to write with -o")
			} else if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() {
				return usagef("%s is not a file; name the file to write with -o", output)
			} else if err := a.checkOutput(output); err != nil {
				return err
			}
			err := a.withModel(func(m *ensemble.Model) error { return m.Pack(command.Context(), output, relations, a.observer) })
			if large, ok := errors.AsType[*ensemble.PackTooLargeError](err); ok && large.Relations > 1 {
				return fmt.Errorf("%w; pack fewer relations at a time with --relation", err)
			} else if err != nil {
				return err
			}
			a.observer.Log.Info().Str("file", output).Msg("packed")
			return nil
		},
	}
	a.addModelFlag(c)
	c.Flags().StringVarP(&output, "output", "o", "", "`file` to write")
	c.Flags().StringArrayVar(&relations, "relation", nil, "a relation to pack (default: all)")
	return c
}
