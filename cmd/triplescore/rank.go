package main

import (
	"cmp"
	"errors"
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
	details                  bool
}

func (a *app) rank() *cobra.Command {
	var r ranking
	c := &cobra.Command{
		Use:   "rank [SUBJECT [RELATION]]",
		Short: "Put a subject's values, or a value's subjects, in order",
		Long: `With a subject, rank lists its values, the highest first. With --value it lists that
value's subjects: the highest scores first and, among equals, those that the corpus mentions
most. With neither it orders the values of every subject, of the relation or of a file.`,
		Example: `  triplescore rank "Winston Churchill" profession
  triplescore rank --relation profession --value Actor --where "nationality=United States of America" --top 10
  triplescore rank --relation profession --top 1
  triplescore rank -i cup/profession.kb --top 1`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := r.parse(args); err != nil {
				return err
			}
			return a.withScoring(&r.scoring, func(m *ensemble.Model) error {
				batches, err := a.ranked(m, &r)
				if err != nil {
					return err
				}
				return a.showPredictions(batches, extraColumns{details: r.details, relation: r.subject != "" && r.relation == ""})
			})
		},
	}
	flags := c.Flags()
	flags.StringVar(&r.relation, "relation", "", "the relation (default for a subject: each in turn, named in a last column)")
	flags.StringVar(&r.value, "value", "", "list the subjects of this value")
	flags.StringArrayVar(&r.where, "where", nil, "keep the subjects that hold `RELATION=VALUE`")
	flags.StringArrayVarP(&r.inputs, "input", "i", nil, "`file` of subjects and values; - is standard input")
	flags.IntVar(&r.top, "top", 0, "keep this many values of each subject, or subjects of the value (default: all)")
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
	case r.subject != "" && r.inputs != nil, (r.subject != "" || r.inputs != nil) && (r.value != "" || r.where != nil):
		return usagef("give a subject, or -i, or --value and --where, but not several of those")
	case r.subject == "" && r.inputs == nil && r.relation == "":
		return usagef("name a subject, a file with -i, or a relation with --relation")
	}
	return nil
}

func (a *app) ranked(m *ensemble.Model, r *ranking) (batches []batch, err error) {
	b := batch{relation: r.relation}
	switch {
	case r.value != "":
		b.predictions, err = m.RankSubjects(r.relation, r.value, r.filters, r.Options)
		b.predictions = b.predictions[:min(len(b.predictions), cmp.Or(r.top, len(b.predictions)))]
		return []batch{b}, err
	case r.inputs != nil:
		if batches, err = readBatches(r.inputs, r.relation); err == nil {
			err = a.score(m, batches, r.Options)
		}
	case r.subject != "":
		batches, err = rankSubject(m, r)
	default:
		b.predictions, err = m.PredictAll(r.relation, r.filters, r.Options, a.observer)
		b.path, batches = r.relation+".kb", []batch{b}
		a.logGaps(b)
	}
	for i, b := range batches {
		batches[i].predictions = ensemble.TopValues(b.predictions, r.top)
	}
	return batches, err
}

// rankSubject passes over the relations in which the subject has no value, unless that is all.
func rankSubject(m *ensemble.Model, r *ranking) (batches []batch, err error) {
	relations := m.Relations()
	if r.relation != "" {
		relations = []string{r.relation}
	}
	for _, relation := range relations {
		b := batch{relation: relation}
		if b.predictions, err = m.RankValues(relation, r.subject, r.Options); err == nil {
			batches = append(batches, b)
		} else if _, none := errors.AsType[*ensemble.NoValuesError](err); !none {
			return nil, err
		}
	}
	if batches == nil {
		return nil, err
	}
	return batches, nil
}
