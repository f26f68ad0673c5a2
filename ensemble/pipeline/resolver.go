package pipeline

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/features/knowledge"
)

// A Resolver turns names as they were typed, or ids, into the names that a model uses. It
// remembers the new names that it meets, so that all their spellings become the first one.
// It belongs to one goroutine.
type Resolver struct {
	graph *facts.Graph
	// sureSubjects leave out the graph's nodes, among which are values too.
	sureSubjects           []data.Matcher
	subjects, values       []data.Matcher
	newSubjects, newValues data.NameSet
}

func newResolver(graph *facts.Graph, subjects, values []data.Matcher) *Resolver {
	r := &Resolver{graph: graph, sureSubjects: subjects, newSubjects: data.NameSet{}, newValues: data.NameSet{}}
	r.subjects = slices.Concat(subjects, []data.Matcher{graph.Nodes, r.newSubjects})
	r.values = slices.Concat(values, []data.Matcher{r.newValues})
	return r
}

// NewResolver resolves names for a relation. The titles of new articles count as subjects.
func NewResolver(r *knowledge.Relation, titles data.NameSet) *Resolver {
	return newResolver(r.Graph, []data.Matcher{r.KB.Subjects, r.Index.Entities, titles}, []data.Matcher{r.KB.Values})
}

// list takes a value as it is, even if it folds like another.
func (r *Resolver) list(value string) string {
	value = data.Tidy(r.graph.Resolve(value, ""))
	r.newValues.Add(value)
	return value
}

// Subject resolves a subject, and reports whether it was known.
func (r *Resolver) Subject(typed string) (name string, known bool, err error) {
	return data.Match(r.graph.Resolve(typed, ""), r.subjects...)
}

// Value resolves a value, and reports whether it was known.
func (r *Resolver) Value(typed string) (name string, known bool, err error) {
	return data.Match(r.graph.Resolve(typed, ""), r.values...)
}

// Knows returns what tells data from a header in a table for a relation.
func Knows(r *knowledge.Relation, titles data.NameSet) data.Known {
	return NewResolver(r, titles).known(r.Name)
}

func (r *Resolver) known(relation string) data.Known {
	matches := func(typed string, matchers []data.Matcher) bool {
		name := r.graph.Resolve(typed, "")
		_, ok, ambiguous := data.Match(name, matchers...)
		return ok || ambiguous != nil || name != rdf.Identifier(typed)
	}
	return data.Known{
		Relation: relation,
		Subject:  func(typed string) bool { return matches(typed, r.sureSubjects) || r.graph.IsPerson(data.Tidy(typed)) },
		Value:    func(typed string) bool { return matches(typed, r.values) },
	}
}

// IsNew reports whether Rows was the first to meet a resolved subject. Several goroutines may ask.
func (r *Resolver) IsNew(subject string) bool {
	return len(r.newSubjects) > 0 && slices.Contains(r.newSubjects.Alike(subject), subject)
}

// checkColumns refuses a table that has no subject in its first column, and mostly subjects in its second.
func (r *Resolver) checkColumns(rows []data.Row) error {
	among := func(matchers []data.Matcher, typed, id string) bool {
		_, ok, _ := data.Match(r.graph.Resolve(typed, id), matchers...)
		return ok
	}
	// While a knowledge base is read, no values are known unless they were listed.
	knowsValues := len(r.values) > 1 || len(r.newValues) > 0
	var reversed []data.Row
	for _, row := range rows {
		if among(r.sureSubjects, row.Subject, row.SubjectID) {
			return nil
		}
		if among(r.sureSubjects, row.Value, row.ValueID) &&
			(!knowsValues || among(r.values, row.Subject, row.SubjectID) && !among(r.values, row.Value, row.ValueID)) {
			reversed = append(reversed, row)
		}
	}
	if 2*len(reversed) <= len(rows) {
		return nil
	}
	return reversed[0].Errorf("%q is a subject and %q is not; put the subject first and the value second", reversed[0].Value, reversed[0].Subject)
}

// Rows returns rows with their names resolved.
func (r *Resolver) Rows(rows []data.Row) ([]data.Row, error) {
	if err := r.checkColumns(rows); err != nil {
		return nil, err
	}
	type typed struct{ name, id string }
	resolver := func(matchers []data.Matcher, fresh data.NameSet) func(name, id string) (string, error) {
		done := map[typed]string{}
		return func(name, id string) (string, error) {
			if resolved, ok := done[typed{name, id}]; ok {
				return resolved, nil
			}
			resolved, known, err := data.Match(r.graph.Resolve(name, id), matchers...)
			if !known {
				fresh.Add(resolved)
			}
			done[typed{name, id}] = resolved
			return resolved, err
		}
	}
	subject, value := resolver(r.subjects, r.newSubjects), resolver(r.values, r.newValues)
	resolved := make([]data.Row, len(rows))
	for i, row := range rows {
		var err error
		if row.Subject, err = subject(row.Subject, row.SubjectID); err == nil {
			row.Value, err = value(row.Value, row.ValueID)
		}
		if err != nil {
			return nil, row.Errorf("%w", err)
		}
		resolved[i] = row
	}
	return resolved, nil
}
