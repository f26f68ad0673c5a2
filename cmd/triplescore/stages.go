package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/embedding/vectors"
)

func (a *app) index() *cobra.Command {
	c := &cobra.Command{
		Use:     "index",
		Short:   "Index the text: the first stage of train",
		Example: "  triplescore index --data cup",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return pipeline.With(command.Context(), a.Settings.Settings, a.observer, func(w *pipeline.Workspace) error {
				index, err := w.Index()
				if err != nil {
					return err
				}
				s := index.Summary
				return a.show(s, func() {
					fmt.Fprintf(a.out, "%d sentences, %d tokens (%d different), %d entities, %d articles\n", s.Sentences, s.Tokens, s.Vocabulary, s.Entities, s.Articles)
				})
			})
		},
	}
	a.addDataFlags(c)
	return c
}

var vectorFormats = map[string]vectors.Format{"text": vectors.Word2VecText, "binary": vectors.Word2VecBinary, "glove": vectors.GloVeText}

func (a *app) embed() *cobra.Command {
	var output, formatName string
	c := &cobra.Command{
		Use:   "embed",
		Short: "Train word and entity vectors: the second stage of train",
		Example: `  triplescore embed --data cup -o vectors.bin
  triplescore embed --data cup --method glove --format glove -o vectors.txt`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			format, ok := vectorFormats[formatName]
			if formatName == "" && strings.HasSuffix(data.PlainName(output), ".bin") {
				format = vectors.Word2VecBinary
			} else if formatName != "" && !ok {
				return usagef("unknown format %q; choose text, binary or glove", formatName)
			}
			return pipeline.With(command.Context(), a.Settings.Settings, a.observer, func(w *pipeline.Workspace) error {
				if err := a.checkOutput(output, w.Data.Paths()...); err != nil {
					return err
				}
				space, err := w.Embed()
				if err == nil && output != "" {
					err = data.WriteFile(output, func(w io.Writer) error { return embedding.Export(w, format, space) })
				}
				if err != nil {
					return err
				}
				size := struct {
					Vectors   int `json:"vectors"`
					Dimension int `json:"dimension"`
				}{space.Units.Rows, space.Units.Cols}
				return a.show(size, func() { fmt.Fprintf(a.out, "%d vectors of %d dimensions\n", size.Vectors, size.Dimension) })
			})
		},
	}
	a.addDataFlags(c)
	a.addEmbeddingFlags(c)
	c.Flags().StringVarP(&output, "output", "o", "", "export to a `file`: word2vec text, or binary for .bin; .gz and .zst compress it")
	c.Flags().StringVar(&formatName, "format", "", "format of the export, whatever its name")
	complete(c, "format", []string{"text", "binary", "glove"})
	return c
}

func (a *app) neighbors() *cobra.Command {
	var top int
	var glove bool
	c := &cobra.Command{
		Use:   "neighbors WORD",
		Short: "List the words and entities nearest to a word or an entity",
		Example: `  triplescore neighbors physicist
  triplescore neighbors "Marie Curie" --top 5
  triplescore neighbors physicist --glove`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if top < 1 {
				return usagef("--top must be 1 or more")
			}
			return a.withModel(func(m *ensemble.Model) error {
				neighbors, err := m.Neighbors(args[0], top, glove)
				if err != nil {
					return err
				}
				return a.show(neighbors, func() {
					for _, n := range neighbors {
						fmt.Fprintf(a.out, "%s\t%.4f\n", n.Name, n.Similarity)
					}
				})
			})
		},
	}
	a.addModelFlag(c)
	c.Flags().IntVar(&top, "top", 10, "how many to list")
	c.Flags().BoolVar(&glove, "glove", false, "search the GloVe vectors, not the trained embedding")
	return c
}
