package ensemble

import (
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/features"
)

// A catalog is a list of scorers in which members come before what combines them.
type catalog []scorer

func (c catalog) find(name string) (scorer, bool) {
	i := slices.IndexFunc(c, func(s scorer) bool { return s.name == name })
	if i < 0 {
		return scorer{}, false
	}
	return c[i], true
}

// ValidateScorers names the first scorer that does not exist.
func ValidateScorers(names ...string) error {
	for _, name := range names {
		if _, ok := catalog(scorers).find(name); !ok {
			return fmt.Errorf("unknown scorer %q; choose among %s", name, strings.Join(Scorers(), ", "))
		}
	}
	return nil
}

// only keeps the named scorers and their members.
func (c catalog) only(names []string) catalog {
	names = slices.Clone(names)
	for _, s := range c {
		for _, m := range s.members {
			if slices.Contains(names, s.name) {
				names = append(names, m.name)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(c), func(s scorer) bool { return !slices.Contains(names, s.name) })
}

// usable drops the scorers that need a family which is not there, and says which. A combination
// does without a member whose prior weight is 0.
func (c catalog) usable(families []features.Family) (kept catalog, dropped []string) {
	absent := func(input string) bool {
		return input != allSignals && !slices.ContainsFunc(families, func(f features.Family) bool { return f.Name == familyOf(input) })
	}
	for _, s := range c {
		isDropped := func(m member) bool { return slices.Contains(dropped, m.name) }
		s.members = slices.DeleteFunc(slices.Clone(s.members), func(m member) bool { return m.prior == 0 && isDropped(m) })
		if !s.optional && slices.ContainsFunc(s.inputs, absent) || slices.ContainsFunc(s.members, isDropped) {
			dropped = append(dropped, s.name)
		} else {
			kept = append(kept, s)
		}
	}
	return kept, dropped
}

// lacksInput says why a scorer was dropped.
func lacksInput(name string) error {
	s, _ := catalog(scorers).find(name)
	if optional := familiesOf(s.inputs, optionalFamilies); len(optional) > 0 {
		return fmt.Errorf("the scorer %s needs an optional feature family; train with --with %s", name, optional[0].Name)
	}
	return fmt.Errorf("the scorer %s needs facts; train with facts.tsv in the data folder", name)
}

// averaged makes the ensemble the plain mean of the members that have a prior weight.
func (c catalog) averaged() catalog {
	c = slices.Clone(c)
	for i, s := range c {
		if s.name == Ensemble {
			s.members, s.shrinkage = slices.DeleteFunc(slices.Clone(s.members), func(m member) bool { return m.prior == 0 }), 0
			for j := range s.members {
				s.members[j].prior = 1 / float64(len(s.members))
			}
			c[i] = s
		}
	}
	return c
}

// needsJudgments reports whether a scorer has to be fitted.
func (s scorer) needsJudgments() bool { return s.rule == nil }

// columns expands the scorer's inputs, and counts the columns of each. The general
// learners do not see the hidden families. An optional input that is absent is named "".
func (s scorer) columns(all []features.Column, hidden []string) (names []string, widths []int) {
	for _, input := range s.inputs {
		before := len(names)
		for _, c := range all {
			isSignal := c.Flags&features.Private == 0 && !slices.Contains(hidden, familyOf(c.Name))
			if input == c.Name || input == allSignals && isSignal || strings.HasSuffix(input, ".") && strings.HasPrefix(c.Name, input) {
				names = append(names, c.Name)
			}
		}
		if len(names) == before && s.optional {
			names = append(names, "")
		}
		widths = append(widths, len(names)-before)
	}
	return names, widths
}
