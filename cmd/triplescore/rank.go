package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/ensemble"
)

// ranking is the flags of rank.
type ranking struct {
	scoring
	subject, relation, value string
	inputs, where            []string
	filters                  []ensemble.Filter
	top                      int
	minConfidence            float64
	details                  bool
}

func (a *app) rank() *cobra.Command {
	var r ranking
	c := &cobra.Command{
		Use:   "rank [SUBJECT [RELATION]]",
		Short: "Put a subject's values, or a value's subjects, in order",
		Long: `With a subject, rank lists its values, the highest first. With --value it lists that
value's subjects: the highest scores first and, among equals, those that the corpus mentions
most. One that holds only a narrower value, such as Theoretical Physicist for Physicist, is listed
with that, and marked "narrower". With neither it orders the values of every subject, of the
relation or of a file.`,
		Example: `  triplescore rank "Winston Churchill" profession
  triplescore rank --relation profession --value Actor --where "nationality=United States of America" --top 10
  triplescore rank --relation profession --top 1
  triplescore rank -i cup/profession.kb --top 1`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if err := r.parse(args); err != nil {
				return err
			}
			return a.withScoring(&r.scoring, func(m *ensemble.Model) error { return a.showRanking(command.Context(), m, &r) })
		},
	}
	flags := c.Flags()
	flags.StringVar(&r.relation, "relation", "", "the relation (default for a subject: each in turn, named in a last column)")
	flags.StringVar(&r.value, "value", "", "list the subjects of this value")
	flags.BoolVar(&r.Exact, "exact", false, "with --value, leave out the subjects that hold only a narrower one")
	flags.StringArrayVar(&r.where, "where", nil, "keep the subjects that hold `RELATION=VALUE`")
	flags.StringArrayVarP(&r.inputs, "input", "i", nil, "`file` of subjects and values; - is standard input")
	flags.IntVar(&r.top, "top", 0, "keep this many values of each subject, or subjects of the value (default: all)")
	flags.Float64Var(&r.minConfidence, "min-confidence", 0, "keep the rows whose value is the main one with at least this `probability`")
	flags.BoolVar(&r.details, "details", false, "add the columns of predict --details")
	a.addScoringFlags(c, &r.scoring)
	return c
}

func (r *ranking) parse(args []string) error {
	args = append(args, "", "")
	if args[1] != "" && r.relation != "" {
		return usagef("the relation is given twice")
	}
	r.subject, r.relation = args[0], cmp.Or(args[1], r.relation)
	for _, condition := range r.where {
		relation, value, ok := strings.Cut(condition, "=")
		if !ok {
			return usagef("--where takes RELATION=VALUE, not %q", condition)
		}
		r.filters = append(r.filters, ensemble.Filter{Relation: relation, Value: value})
	}
	switch {
	case r.top < 0:
		return usagef("--top must be 1 or more")
	case !(0 <= r.minConfidence && r.minConfidence <= 1):
		return usagef("--min-confidence must be from 0 to 1")
	case r.subject != "" && r.inputs != nil, (r.subject != "" || r.inputs != nil) && (r.value != "" || r.where != nil):
		return usagef("give a subject, or -i, or --value and --where, but not several of those")
	}
	return nil
}

func (a *app) showRanking(ctx context.Context, m *ensemble.Model, r *ranking) error {
	if relations := m.Relations(); r.subject == "" && r.inputs == nil && r.relation == "" {
		if r.relation = relations[0]; len(relations) > 1 {
			return usagef("name a subject, a file with -i, or with --relation one of %s", strings.Join(relations, ", "))
		}
	}
	extra := extraColumns{details: r.details}
	listing := ensemble.Listing{Format: a.shownAs(r.relation, extra), Ranked: true, Top: r.top, MinConfidence: r.minConfidence, Observer: a.observer}
	switch {
	case r.subject != "":
		return a.rankSubject(m, r)
	case r.inputs != nil:
		return a.rankInputs(ctx, m, r, listing)
	case r.value != "":
		predictions, err := m.RankSubjects(r.relation, r.value, r.filters, r.Options)
		if err != nil {
			return err
		}
		predictions = ensemble.Confident(predictions, r.minConfidence)
		return a.showRows(formatted(predictions[:min(len(predictions), cmp.Or(r.top, len(predictions)))], listing.Format))
	}
	answers, err := m.PredictAll(ctx, r.relation, r.filters, r.Options, listing)
	if err != nil {
		return err
	}
	defer answers.Close()
	return a.showRows(answers)
}

func (a *app) rankInputs(ctx context.Context, m *ensemble.Model, r *ranking, listing ensemble.Listing) error {
	inputs, err := newInputs(r.inputs, r.relation)
	defer closeAnswers(inputs)
	for i := 0; i < len(inputs) && err == nil; i++ {
		listing.Format = a.shownAs(inputs[i].relation, extraColumns{details: r.details})
		err = inputs[i].score(ctx, m, r.Options, listing)
	}
	if err != nil {
		return err
	}
	return a.writeAnswers(inputs)
}

// rankSubject passes over the relations in which the subject has no value, unless that is all.
func (a *app) rankSubject(m *ensemble.Model, r *ranking) (err error) {
	relations := m.Relations()
	if r.relation != "" {
		relations = []string{r.relation}
	}
	var lists []io.WriterTo
	for _, relation := range relations {
		var predictions []ensemble.Prediction
		if predictions, err = m.RankValues(relation, r.subject, r.Options); err == nil {
			format := a.shownAs(relation, extraColumns{details: r.details, relation: r.relation == ""})
			lists = append(lists, formatted(ensemble.Confident(ensemble.TopValues(predictions, r.top), r.minConfidence), format))
		} else if _, none := errors.AsType[*ensemble.NoValuesError](err); !none {
			return err
		}
	}
	if lists == nil {
		return err
	}
	return a.showRows(lists...)
}
