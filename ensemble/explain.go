package ensemble

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/classifier"
	"github.com/triplescore/triplescore/features/facts"
	"github.com/triplescore/triplescore/internal/store"
)

// An Explanation is a score with the evidence for it.
type Explanation struct {
	Relation string `json:"relation"`
	Prediction
	Scorer  string `json:"scorer"`
	Mapping string `json:"mapping"`
	// Shares add up to Raw.
	Shares []Share `json:"shares"`
	// Witnesses are the most telling of the WitnessCount sentences that name the value.
	Witnesses    []Quote         `json:"witnesses"`
	WitnessCount int             `json:"witness_count"`
	Words        []features.Clue `json:"words"`
	Facts        []features.Clue `json:"facts"`
	// Like are the listed values that an unlisted one may be a misspelling of.
	Like []string `json:"like,omitempty"`
}

// A Share is what a base scorer, or an adjustment, adds to a score. An adjustment has no weight.
type Share struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
	Output float64 `json:"output"`
	Points float64 `json:"points"`
}

func weighted(name string, weight, output float64) Share {
	return Share{name, weight, output, weight * output}
}

// Explain gives the evidence for a triple or, if value is "", for each of the subject's values,
// the highest first. An unknown subject is an error that suggests like names.
func (m *Model) Explain(relation, subject, value string, options Options) (_ []Explanation, err error) {
	defer store.Recover(&err)
	p, mapping, err := m.predictor(relation, options)
	if err != nil {
		return nil, err
	}
	rows, err := ask(p.relation, subject, value, options)
	if err != nil {
		return nil, err
	}
	subjects, err := bySubject(rows)
	if err != nil {
		return nil, err
	}
	s := subjectOpener(p.relation, options.Articles)(rows[0].Subject)
	g := slices.Collect(p.groups(s, rows, subjects[0]))[0]
	r := p.stack.run(p.layout, []*group{g})
	var explanations []Explanation
	for _, q := range g.asked {
		estimate, v := r.estimates(p.scorer)[0][q.place], g.values[q.place]
		e := Explanation{
			Relation: p.relation.Name, Scorer: p.scorer, Mapping: mapping.String(), Shares: p.shares(r, q.place),
			Prediction: g.prediction(rows[q.row].Triple, q.place, mapping.Apply(estimate), estimate.Score),
		}
		if e.Unlisted {
			e.Like = p.relation.KB.Values.Suggest(v.Name)
		}
		e.Witnesses, e.WitnessCount = quotes(p.relation.Index, s, v)
		if e.Words, err = tell(classifier.Words, p.relation, s, v); err != nil {
			return nil, err
		}
		if e.Facts, err = tell(facts.Paths, p.relation, s, v); err != nil {
			return nil, err
		}
		explanations = append(explanations, e)
	}
	slices.SortStableFunc(explanations, func(a, b Explanation) int { return cmp.Compare(b.Raw, a.Raw) })
	return explanations, nil
}

func (p *predictor) shares(r *run, place int) (shares []Share) {
	f, g := p.stack[p.scorer], r.groups[0]
	adjust := func(name string, points float64) {
		if points != 0 {
			shares = append(shares, Share{Name: name, Points: points})
		}
	}
	sum := func() (total float64) {
		for _, s := range shares {
			total += s.Points
		}
		return total
	}
	switch b := f.Blends[f.scorer.slot(g.relation)]; {
	case p.scorer == LabelFree:
		shares = voteShares(p.layout.selection(f.Columns).of(g.rows))[place]
	case b.Members == nil:
		shares = []Share{weighted(p.scorer, 1, r.estimates(p.scorer)[0][place].Score)}
	default:
		for m, name := range b.Members {
			if b.Weights[m] != 0 {
				shares = append(shares, weighted(name, b.Weights[m], r.estimates(name)[0][place].Score))
			}
		}
		adjust("intercept", b.Intercept)
		adjust("kept within 0..7", inRange(sum())-sum())
	}
	if f.scorer.plausible {
		only, doubt := g.adjustments(place, sum())
		adjust("only value", only)
		adjust("doubt that it is true", doubt)
	}
	return shares
}

func tell(family features.Family, r *features.Relation, s *features.Subject, v *features.Value) ([]features.Clue, error) {
	if family.NeedsFacts && r.Graph.Summary.Facts == 0 {
		return nil, nil
	}
	e, err := family.Open(r)
	if err != nil {
		return nil, err
	}
	return e.Tell(s, v), nil
}
