// Package catalog lists the feature families and the scorers, and chooses those that a training
// needs. A new family or learner is one line here, or one call of AddFamily or AddLearner.
package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features/identity"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/plausibility"
	"github.com/triplescore/triplescore/models"
)

// A Catalog is what there is to choose from.
type Catalog struct {
	Scorers []stack.Definition
	// The general learners see the Signals, and the Optional families on request.
	Signals, Optional, Private []knowledge.Family
}

var (
	mutex   sync.Mutex
	current = Catalog{scorers, signalFamilies, optionalFamilies, privateFamilies}
)

// Current is the program's own catalog, with what has been added.
func Current() Catalog {
	mutex.Lock()
	defer mutex.Unlock()
	return current
}

// AddFamily adds an optional family.
func AddFamily(family knowledge.Family) error {
	mutex.Lock()
	defer mutex.Unlock()
	if err := checkName(family.Name, Names(current.Families(nil))); err != nil {
		return err
	}
	current.Optional = append(slices.Clip(current.Optional), family)
	return nil
}

// AddLearner adds a learner over all signals, as a member of the ensemble that starts with no weight.
func AddLearner(name string, l models.Learner) error {
	mutex.Lock()
	defer mutex.Unlock()
	if err := checkName(name, current.ScorerNames()); err != nil {
		return err
	}
	last := len(current.Scorers) - 1
	combined := current.Scorers[last]
	combined.Members = append(slices.Clip(combined.Members), name)
	current.Scorers = append(current.Scorers[:last:last], learner(name, func(stack.Shape) models.Learner { return l }), combined)
	return nil
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

func checkName(name string, taken []string) error {
	if !validName.MatchString(name) || slices.Contains(taken, name) {
		return fmt.Errorf("the name %q is taken, or is not made of lower-case letters, digits and hyphens", name)
	}
	return nil
}

// Families returns them all, for a model whose ensemble was fitted on the judged relations.
func (c Catalog) Families(judged []string) []knowledge.Family {
	return slices.Concat(c.Signals, c.Optional, c.Private, []knowledge.Family{identity.Relation(judged), plausibility.Family()})
}

// Removable names the families that a training can do without.
func (c Catalog) Removable() []string { return append(Names(c.Signals), "semantic") }

// Names names families.
func Names(families []knowledge.Family) (names []string) {
	for _, family := range families {
		names = append(names, family.Name)
	}
	return names
}

// ScorerNames names the scorers of some kinds, or all.
func (c Catalog) ScorerNames(kinds ...stack.Kind) (names []string) {
	for _, d := range c.Scorers {
		if kinds == nil || slices.Contains(kinds, d.Kind) {
			names = append(names, d.Name)
		}
	}
	return names
}

// Scorer finds one by name.
func (c Catalog) Scorer(name string) (stack.Definition, error) {
	i := slices.IndexFunc(c.Scorers, func(d stack.Definition) bool { return d.Name == name })
	if i < 0 {
		return stack.Definition{}, fmt.Errorf("unknown scorer %q; choose among %s", name, strings.Join(c.ScorerNames(), ", "))
	}
	return c.Scorers[i], nil
}

// Validate names the first scorer that does not exist.
func (c Catalog) Validate(scorers ...string) error {
	for _, name := range scorers {
		if _, err := c.Scorer(name); err != nil {
			return err
		}
	}
	return nil
}
