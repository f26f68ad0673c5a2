package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/ensemble"
)

func (a *app) explain() *cobra.Command {
	var s scoring
	c := &cobra.Command{
		Use:   "explain SUBJECT RELATION [VALUE...]",
		Short: "Show the evidence for a score",
		Long: `Explain shows a score, each base scorer's share of it, the sentences that name the value,
and the words and facts that speak for it. Without a value it explains each that the subject holds.`,
		Example: `  triplescore explain "Winston Churchill" profession
  triplescore explain "Albert Einstein" profession Physicist Rapper`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.withScoring(&s, func(m *ensemble.Model) error {
				explanations, err := m.ExplainValues(args[1], args[0], args[2:], s.Options)
				if err != nil {
					return err
				}
				return a.show(explanations, func() {
					for i, e := range explanations {
						fmt.Fprint(a.out, strings.Repeat("\n", min(i, 1)))
						printExplanation(a.out, e)
					}
				})
			})
		},
	}
	a.addScoringFlags(c, &s)
	return c
}

func printExplanation(w io.Writer, e ensemble.Explanation) {
	names := slices.DeleteFunc([]string{e.Subject, e.Relation, e.Value}, func(name string) bool { return name == "" })
	fmt.Fprintf(w, "%s: %d\n  The main value with probability %.2f\n", strings.Join(names, ", "), e.Score, e.Main)
	if e.Like != nil {
		fmt.Fprintf(w, "  This value is new to the relation; did you mean %s?\n", strings.Join(e.Like, ", or "))
	}
	fmt.Fprintf(w, "  Evidence: %s, an article of %s, %s\n",
		counted(e.Evidence.Sentences, "sentence"), counted(e.Evidence.ArticleSentences, "sentence"), counted(e.Evidence.Facts, "fact"))
	fmt.Fprintln(w, "  Shares:")
	for _, s := range e.Shares {
		if fmt.Fprintf(w, "    %-22s %6.2f", s.Name, s.Points); s.Weight != 0 {
			fmt.Fprintf(w, "  = %.2f × %.2f", s.Weight, s.Output)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "    %-22s %6.2f  → %d by the mapping %s\n", e.Scorer, e.Raw, e.Score, e.Mapping)
	fmt.Fprintf(w, "  Witnesses: the value is named in %s\n", counted(e.WitnessCount, "sentence"))
	for _, q := range e.Witnesses {
		fmt.Fprint(w, "    ")
		copied := 0
		for _, m := range q.Matches {
			fmt.Fprintf(w, "%s«%s»", q.Text[copied:m.Start], q.Text[m.Start:m.End])
			copied = m.End
		}
		fmt.Fprintln(w, q.Text[copied:])
	}
	var words []string
	for _, clue := range e.Words {
		words = append(words, clue.Text)
	}
	if words != nil {
		fmt.Fprintln(w, "  Telling words:", strings.Join(words, ", "))
	}
	if len(e.Facts) > 0 {
		fmt.Fprintln(w, "  Telling facts:")
	}
	for _, clue := range e.Facts {
		fmt.Fprintln(w, "   ", clue.Text)
	}
}

func counted(n int, noun string) string {
	if n != 1 {
		noun = language.English().Plural(noun)
	}
	return fmt.Sprint(n, " ", noun)
}
