package extract

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
)

// Scored returns the groups of judgments from 0 to 7, in order of subject.
func (e *Extractor) Scored(judgments []data.Row) ([]*Group, error) {
	return e.judged(judgments, func(s *features.Subject, rows []data.Row, numbers []int) []*Group {
		groups := slices.Collect(e.Groups(s, rows, numbers))
		for _, g := range groups {
			for _, q := range g.Asked {
				g.Scores = append(g.Scores, stack.Judgment{Place: q.Place, Number: float64(rows[q.Row].Score)})
			}
		}
		return groups
	})
}

// Voted returns a group for each subject of some votes, in order of subject. It shares the signals
// of those among the scored groups that have the same values.
func (e *Extractor) Voted(votes []data.Row, scored []*Group) ([]*Group, error) {
	known := map[string]*Group{}
	for _, g := range scored {
		known[g.Subject] = g
	}
	return e.judged(votes, func(s *features.Subject, rows []data.Row, numbers []int) []*Group {
		voted := e.values(rows, numbers)
		g := e.newGroup(s, distinct(slices.Concat(voted, e.rivals(s, voted))))
		if same := known[s.Name]; same != nil && slices.Equal(same.Values, g.Values) {
			g.Names, g.Rows = same.Names, same.Rows
		} else {
			g.fill(e.Prepare(s))
		}
		for i, v := range voted {
			place, _ := slices.BinarySearchFunc(g.Values, v, byName)
			g.Asked = append(g.Asked, Question{numbers[i], place})
			g.Votes = append(g.Votes, stack.Judgment{Place: place, Number: rows[numbers[i]].Votes})
		}
		return []*Group{g}
	})
}

// judged sorts the rows, so that their order in the file changes nothing.
func (e *Extractor) judged(rows []data.Row, groupsOf func(*features.Subject, []data.Row, []int) []*Group) ([]*Group, error) {
	rows = slices.SortedFunc(slices.Values(rows), func(a, b data.Row) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Value, b.Value))
	})
	subjects, err := BySubject(rows)
	groups := make([][]*Group, len(subjects))
	parallel.For(len(subjects), func(i int) {
		groups[i] = groupsOf(e.Subject(rows[subjects[i][0]].Subject), rows, subjects[i])
	})
	return slices.Concat(groups...), err
}
