package dumps

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// A Property is one that could be a relation.
type Property struct {
	ID    string `json:"id"`
	Label string `json:"label,omitempty"`
	// Subjects have it, and Several of those have more than one value.
	Subjects int `json:"subjects"`
	Several  int `json:"several"`
}

const propertiesListed = 30

func (j *job) listProperties() error {
	counts := map[string]*Property{}
	err := j.eachNode("count properties", func(n *node) error {
		if !j.mayBeSubject(n) {
			return nil
		}
		// Facts are sorted, so a predicate's are together.
		for i, f := range n.facts {
			if counts[f.predicate] == nil {
				counts[f.predicate] = &Property{ID: f.predicate}
			}
			if i == 0 || n.facts[i-1].predicate != f.predicate {
				counts[f.predicate].Subjects++
			} else if i == 1 || n.facts[i-2].predicate != f.predicate {
				counts[f.predicate].Several++
			}
		}
		return nil
	})
	if err != nil {
		return err
	} else if len(counts) == 0 {
		return errors.New("no statement in the files links a subject to an entity; add the file that holds the relation")
	}
	err = j.eachNode("name properties", func(n *node) error {
		if p := counts[n.shortID()]; p != nil {
			p.Label = cmp.Or(p.Label, n.label)
		}
		return nil
	})
	var all []Property
	for _, p := range counts {
		all = append(all, *p)
	}
	slices.SortFunc(all, func(a, b Property) int {
		return cmp.Or(b.Several-a.Several, b.Subjects-a.Subjects, strings.Compare(a.ID, b.ID))
	})
	j.report.Properties = all[:min(len(all), propertiesListed)]
	return err
}
