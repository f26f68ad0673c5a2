package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
)

// scoreFlags are those of score.
type scoreFlags struct {
	ensemble.Request
	ensemble.Options
	textFile, input string
	details         bool
}

func (a *app) scoreCommand() *cobra.Command {
	var s scoreFlags
	c := &cobra.Command{
		Use:   "score [--subject NAME] [--relation NAME] --text TEXT VALUE...",
		Short: "Score values against one text, with no set-up",
		Long: `Score prints subject, value and score, the best first. It uses the built-in model, which
serves any relation, unless --model names a trained or a packed one.

With -i it reads a JSON request from each line, and answers each as soon as it is read:
  {"subject": "Ann Roe", "relation": "occupation", "text": "...", "values": ["teacher", "poet"]}
A bad line is answered with {"error": "..."}, and the next is read.`,
		Example: `  triplescore score --text "Ann Roe was a poet. She taught for a year." teacher poet
  triplescore score --text-file article.txt --explain guitarist astrophysicist
  triplescore score --model model --subject "Marie Curie" --relation profession
  triplescore score -i requests.jsonl > answers.jsonl`,
		RunE: func(command *cobra.Command, values []string) error {
			s.Values, s.Options = values, a.configured(s.Options)
			if err := s.Validate(); err != nil {
				return usage(err)
			}
			work := func(m *ensemble.Model) error { return a.scoreText(m, &s) }
			if s.input != "" && len(values) > 0 {
				return usagef("with -i, the values are in the requests")
			} else if s.input != "" {
				work = func(m *ensemble.Model) error { return a.scoreLines(command.Context(), m, &s) }
			}
			return a.withModelOrBuiltin(command, work)
		},
	}
	flags := c.Flags()
	flags.StringVar(&s.Subject, "subject", "", "the subject's `name` (default: the one that the text opens with)")
	flags.StringVar(&s.Relation, "relation", "", "the relation, for a model that has several")
	flags.StringVar(&s.Text, "text", "", "text about the subject")
	flags.StringVar(&s.textFile, "text-file", "", "`file` with that text; - is standard input")
	flags.StringVarP(&s.input, "input", "i", "", "`file` with a JSON request on each line; - is standard input")
	flags.BoolVar(&s.Explain, "explain", false, "show the evidence for each score")
	flags.BoolVar(&s.details, "details", false, "add the unrounded score, and the probability that the value is the main one")
	flags.BoolVar(&s.AllowUnseen, "allow-unseen", false, "score a subject that the model does not know even without a text, as predict does")
	flags.StringVar(&s.Scorer, "scorer", "", "`name` of a scorer of a trained model")
	a.addOptionalModelFlag(c)
	addMappingFlags(c, &s.Mapping, &s.Clip, &s.Target)
	c.MarkFlagsMutuallyExclusive("text", "text-file", "input")
	return c
}

// addOptionalModelFlag is for the commands that use withModelOrBuiltin.
func (a *app) addOptionalModelFlag(c *cobra.Command) {
	c.Flags().StringVar(&a.Model, "model", a.Model, "trained or packed `model` (default: the built-in one)")
	c.Flags().Lookup("model").DefValue = ""
}

// namesModel reports whether the flag or the configuration names a model.
func (a *app) namesModel(command *cobra.Command) bool {
	return command.Flags().Changed("model") || a.configuresModel
}

func (a *app) withModelOrBuiltin(command *cobra.Command, work func(*ensemble.Model) error) error {
	if a.namesModel(command) {
		return a.withModel(work)
	}
	collectSeldom()
	return work(ensemble.Builtin())
}

// withInput calls read with the text of a file, or of standard input.
func withInput(path string, read func(io.Reader) error) error {
	if path == standardInput {
		return read(data.AsUTF8(os.Stdin))
	}
	return data.WithText(path, nil, read)
}

func (a *app) scoreLines(ctx context.Context, m *ensemble.Model, s *scoreFlags) error {
	return withInput(s.input, func(r io.Reader) error {
		failed, err := m.ScoreLines(ctx, r, guarded(os.Stdout), s.Request, s.Options)
		if failed > 0 {
			a.observer.Log.Warn().Int("lines", failed).Msg("answered with an error")
		}
		return err
	})
}

func (a *app) scoreText(m *ensemble.Model, s *scoreFlags) error {
	if s.textFile != "" {
		err := withInput(s.textFile, func(r io.Reader) error {
			text, err := io.ReadAll(io.LimitReader(r, data.MaxTextBytes+1))
			if s.Text = string(text); err == nil && len(text) <= data.MaxTextBytes && !utf8.Valid(text) {
				return data.Position{File: s.textFile}.Errorf("the text is not UTF-8; save the file as UTF-8")
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if info, err := os.Stat(s.Text); err == nil && info.Mode().IsRegular() {
		a.observer.Log.Warn().Msg("the text is the name of a file; --text-file reads a file")
	}
	answer, err := m.Score(s.Request, s.Options)
	if _, wrong := errors.AsType[*ensemble.RequestError](err); wrong {
		return usage(err)
	} else if err != nil {
		return err
	}
	return a.show(answer, func() {
		answer.Sort()
		for i, v := range answer.Scores {
			if s.Explain {
				fmt.Fprint(a.out, strings.Repeat("\n", min(i, 1)))
				printExplanation(a.out, *v.Explanation)
				continue
			}
			cells := []string{answer.Subject, v.Value, fmt.Sprint(v.Score)}
			if s.details {
				cells = append(cells, fmt.Sprintf("%.3f", v.Raw), fmt.Sprintf("%.3f", v.Main))
			}
			_, _ = a.out.Write(data.AppendRow(nil, '\t', cells...)) // main reports the first error
		}
	})
}
