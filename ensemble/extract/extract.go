// Package extract turns triples into the groups that a stack scores: it decides which values
// compete with which, and computes their signals.
package extract

import (
	"iter"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/group"
)

// A Group is a subject with a set of values that are scored against each other.
type Group struct {
	stack.Group
	Evidence Evidence
	Values   []*features.Value
	// Asked holds the input rows that this group answers.
	Asked []Question
}

// A Question is the number of a row of the input, and the place of its value in the group.
type Question struct{ Row, Place int }

func (g *Group) fill(signals func([]*features.Value) [][]float64) {
	g.Rows, g.Names = signals(g.Values), make([]string, len(g.Values))
	for i, v := range g.Values {
		g.Names[i] = v.Name
	}
}

// Plain returns the part of each group that a stack sees.
func Plain(groups []*Group) []*stack.Group {
	plain := make([]*stack.Group, len(groups))
	for i, g := range groups {
		plain[i] = &g.Group
	}
	return plain
}

// An Extractor makes the groups of one relation. It is safe for concurrent use.
type Extractor struct {
	*features.Set
	Relation *knowledge.Relation
	// Subject starts on a judged subject.
	Subject func(name string) *features.Subject
}

// New loads the families that some signals are from, and those that these are derived from.
func New(r *knowledge.Relation, families []knowledge.Family, signals []string) (*Extractor, error) {
	// A family comes after those that it is derived from.
	var opened []features.Family
	for _, f := range slices.Backward(families) {
		if slices.ContainsFunc(signals, func(signal string) bool { return features.FamilyOf(signal) == f.Name }) {
			opened = slices.Insert(opened, 0, f.Open(r))
			signals = slices.Concat(signals, opened[0].Inputs)
		}
	}
	set, err := features.NewSet(opened...)
	return &Extractor{set, r, r.Subject}, err
}

// BySubject lists the numbers of each subject's rows, in order of first appearance.
func BySubject(rows []data.Row) ([][]int, error) {
	lists := group.Numbers(rows, func(row data.Row) string { return row.Subject })
	for _, list := range lists {
		values := map[string]bool{}
		for k := 0; k < len(list) && len(list) > data.MaxValuesPerSubject; k++ {
			if values[rows[list[k]].Value] = true; len(values) > data.MaxValuesPerSubject {
				return nil, rows[list[k]].TooManyValues()
			}
		}
	}
	return lists, nil
}

// Groups answers one subject's rows. A value is scored against the subject's values in the knowledge
// base or, if it has none, against those in the input and those that its text opens with. A value
// beyond the knowledge base's is added to them alone, so its score is the same whatever else is
// asked, and as if the knowledge base had it.
func (e *Extractor) Groups(s *features.Subject, rows []data.Row, numbers []int) iter.Seq[*Group] {
	asked := e.values(rows, numbers)
	rivals := e.rivals(s, asked)
	var groups []*Group
	byAddition := map[string]*Group{}
	for i, v := range asked {
		place, isRival := slices.BinarySearchFunc(rivals, v, byName)
		addition := ""
		if !isRival {
			addition = v.Name
		}
		g := byAddition[addition]
		if g == nil {
			if g = e.newGroup(s, rivals); !isRival {
				g.Values = slices.Insert(slices.Clone(rivals), place, v)
			}
			byAddition[addition], groups = g, append(groups, g)
		}
		g.Asked = append(g.Asked, Question{numbers[i], place})
	}
	// A group's rows are made only when it is due, since a subject may have very many.
	return func(yield func(*Group) bool) {
		signals := e.Prepare(s)
		for _, planned := range groups {
			g := *planned
			if g.fill(signals); !yield(&g) {
				return
			}
		}
	}
}

// Held returns the group of a subject of the knowledge base, by its number. It answers one row.
func (e *Extractor) Held(subject, row int) *Group {
	s := e.Relation.Subject(e.Relation.KB.Subjects.At(subject))
	g := e.newGroup(s, e.rivals(s, nil))
	g.Asked = []Question{{Row: row}}
	g.fill(e.Prepare(s))
	return g
}

func (e *Extractor) values(rows []data.Row, numbers []int) []*features.Value {
	values := make([]*features.Value, len(numbers))
	for i, number := range numbers {
		values[i] = e.Relation.Value(rows[number].Value)
	}
	return values
}

func (e *Extractor) newGroup(s *features.Subject, values []*features.Value) *Group {
	d := s.Document()
	return &Group{
		Group:    stack.Group{Relation: e.Relation.Name, Subject: s.Name},
		Evidence: Evidence{len(d.Mentions), len(d.Article), len(e.Relation.Edges(s))}, Values: values,
	}
}
