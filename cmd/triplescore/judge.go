package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/judge"
)

const keyVariable = "TRIPLESCORE_LLM_KEY"

func (a *app) judge() *cobra.Command {
	var relation string
	var count int
	llm := judge.LLM{FirstWait: 500 * time.Millisecond}
	c := &cobra.Command{
		Use:   "judge --data DIR --model DIR --relation NAME",
		Short: "List the subjects to judge next, or have a language model judge them",
		Long: `Judge prints a subject and its values on each line. Write the main ones to RELATION.votes in the
data folder, or pick them on the page of serve --data, and train again.

With --llm a language model judges the subjects, through an OpenAI-compatible address. Its votes go
to RELATION.llm.votes, and yield to a person's. Any key is read from ` + keyVariable + `.
After an interruption, the same command does the rest.`,
		Example: `  triplescore judge --data demo --model model --relation profession
  triplescore judge --data demo --relation profession --next 300 --llm http://127.0.0.1:11434/v1 --llm-model qwen3`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			asks := command.Flags().Changed("llm")
			switch {
			case a.Data == "":
				return usagef("there is no --data; name the folder that the model was trained on")
			case count < 1:
				return usagef("--next must be 1 or more, not %d", count)
			case llm.Model != "" && !asks:
				return usagef("--llm-model needs --llm")
			}
			return a.withModel(func(m *ensemble.Model) error {
				if relations := m.Relations(); relation == "" && len(relations) > 1 {
					return usagef("there is no --relation; name one of %s", strings.Join(relations, ", "))
				}
				settings, err := m.TrainedWith(a.Settings)
				if err != nil {
					return err
				} else if command.Flags().Changed("seed") {
					settings.Seed = a.Seed
				}
				q, err := judge.Open(m, settings, relation)
				if err != nil {
					return err
				} else if asks {
					return a.askLLM(command.Context(), q, llm, count)
				}
				return a.listNext(q, count)
			})
		},
	}
	flags := c.Flags()
	flags.StringVar(&a.Data, "data", "", "data `folder`, which holds the votes")
	a.addModelFlag(c)
	flags.StringVar(&relation, "relation", "", "the relation, for a model that has several")
	flags.IntVar(&count, "next", 30, "`number` of subjects")
	flags.StringVar(&llm.URL, "llm", "", "OpenAI-compatible `URL` of a language model, which is sent the subjects' leads")
	flags.StringVar(&llm.Model, "llm-model", "", "`name` of the model at that address")
	return c
}

func (a *app) listNext(q *judge.Queue, count int) error {
	next, progress, err := q.Next(count, "")
	if err != nil {
		return err
	}
	a.observer.Log.Info().Int("judged", progress.Judged).Int("left", progress.Left).Msg("subjects with text and several values")
	return a.show(append([]ensemble.Description{}, next...), func() {
		for _, d := range next {
			_, _ = a.out.Write(data.AppendRow(nil, '\t', append([]string{d.Subject}, d.Values...)...)) // main reports the first error
		}
	})
}

func (a *app) askLLM(ctx context.Context, q *judge.Queue, llm judge.LLM, count int) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	llm.Key = strings.TrimSpace(os.Getenv(keyVariable))
	tally, err := q.Ask(ctx, llm, count, a.observer)
	if err != nil && tally.ModelLabelled > 0 {
		return fmt.Errorf("%w; %s has the votes on %s more, and the same command does the rest", err, tally.File, counted(tally.ModelLabelled, "subject"))
	} else if err != nil {
		return err
	}
	return a.show(tally, func() {
		fmt.Fprintf(a.out, "%s model-labelled in %s, %d passed over; train again to use them\n", counted(tally.ModelLabelled, "subject"), tally.File, tally.Unusable)
	})
}
