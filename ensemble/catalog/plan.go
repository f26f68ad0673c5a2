package catalog

import (
	"slices"

	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/identity"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/plausibility"
)

// A Request says what a training should have, and what its data allows.
type Request struct {
	Scorers []string
	// With adds optional families, and Without takes default ones from the general learners. It also
	// drops the scorers that name one, except for the baselines and the defaults.
	With, Without []string
	// Average makes the ensemble the plain mean of the members that have a prior weight.
	Average bool
	// Judged are the relations that have enough scores.
	Judged          []string
	HasVotes, Facts bool
}

// A Plan has the scorers that can be trained, and just the families that they read.
type Plan struct {
	Scorers  []stack.Definition
	Families []knowledge.Family
	// Dropped says why each of the other requested scorers cannot be.
	Dropped map[string]*MissingError
}

// A Lack is what keeps a scorer out of a model.
type Lack int

// The lacks.
const (
	NotChosen Lack = iota
	NoFamily
	NoFacts
	NoJudgments
	LeftOut
)

// A MissingError says why a model does not have a scorer.
type MissingError struct {
	Scorer string
	Lack   Lack
	// Family is set for NoFamily and LeftOut.
	Family string
}

func (e *MissingError) Error() string {
	return "the scorer " + e.Scorer + " " + [...]string{
		NotChosen:   "was not trained, since the default scorer does not read it",
		NoFamily:    "needs the optional feature family " + e.Family,
		LeftOut:     "needs the feature family " + e.Family + ", which the training left out",
		NoFacts:     "needs facts; train with facts.tsv in the data folder",
		NoJudgments: "needs judgments, and the relation was trained without enough; try " + LabelFree,
	}[e.Lack]
}

// Plan chooses. The requested scorers must exist.
func (c Catalog) Plan(r Request) Plan {
	p := Plan{Dropped: map[string]*MissingError{}}
	for _, d := range c.withMembers(r.Scorers) {
		if combiner, ok := d.Scorer.(stack.Combiner); ok && r.Average && d.Name == Ensemble {
			d.Members, d.Scorer = average(d.Members, combiner)
		}
		if missing := c.missing(d, r, p.Dropped); missing != nil {
			p.Dropped[d.Name] = missing
			continue
		}
		d.Members = slices.DeleteFunc(slices.Clone(d.Members), func(m string) bool { return p.Dropped[m] != nil })
		p.Scorers = append(p.Scorers, d)
	}
	var read []string
	for _, d := range p.Scorers {
		for _, input := range slices.Concat(d.Inputs, d.AdjustmentInputs()) {
			if read = append(read, features.FamilyOf(input)); input == stack.AllSignals {
				read = slices.Concat(read, without(Names(c.Signals), r.Without), []string{identity.Relation(nil).Name})
			}
		}
	}
	var sources []knowledge.Family
	for _, f := range c.Families(r.Judged) {
		if !slices.Contains(read, f.Name) && !slices.Contains(r.With, f.Name) || c.lack(f.Name, r) != NotChosen {
			continue
		}
		if f.Name == plausibility.Name {
			f = plausibility.Family(sources...)
		} else if slices.Contains(plausibilityReads, f.Name) && !slices.Contains(r.Without, f.Name) {
			sources = append(sources, f)
		}
		p.Families = append(p.Families, f)
	}
	return p
}

func without(names, left []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(left, name) })
}

func (c Catalog) withMembers(names []string) []stack.Definition {
	for _, d := range slices.Backward(c.Scorers) {
		if slices.Contains(names, d.Name) {
			names = slices.Concat(names, d.Members)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Scorers), func(d stack.Definition) bool { return !slices.Contains(names, d.Name) })
}

func average(members []string, c stack.Combiner) ([]string, stack.Combiner) {
	members = slices.DeleteFunc(slices.Clone(members), func(m string) bool { return c.Priors[m] == 0 })
	equal := map[string]float64{}
	for _, m := range members {
		equal[m] = 1 / float64(len(members))
	}
	return members, stack.Combiner{Priors: equal}
}

func (c Catalog) missing(d stack.Definition, r Request, dropped map[string]*MissingError) *MissingError {
	if d.Learns == stack.FromScores && r.Judged == nil || d.Learns == stack.FromVotes && !r.HasVotes {
		return &MissingError{Scorer: d.Name, Lack: NoJudgments}
	}
	for _, input := range without(d.Inputs, d.Optional) {
		if family := features.FamilyOf(input); c.lack(family, r) != NotChosen {
			return &MissingError{d.Name, c.lack(family, r), family}
		} else if slices.Contains(r.Without, family) && d.Kind != stack.Baseline && d.Name != LabelFree && d.Name != Ranker {
			return &MissingError{d.Name, LeftOut, family}
		}
	}
	for _, member := range without(d.Members, d.Optional) {
		if cause := dropped[member]; cause != nil {
			return &MissingError{d.Name, cause.Lack, cause.Family}
		}
	}
	return nil
}

// lack is NotChosen for a family that can be had.
func (c Catalog) lack(family string, r Request) Lack {
	if slices.Contains(Names(c.Optional), family) && !slices.Contains(r.With, family) {
		return NoFamily
	}
	needsFacts := func(f knowledge.Family) bool { return f.Name == family && knowledge.Needs(f)&knowledge.Facts != 0 }
	if !r.Facts && slices.ContainsFunc(c.Families(nil), needsFacts) {
		return NoFacts
	}
	return NotChosen
}
