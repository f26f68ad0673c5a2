package ensemble

import (
	"cmp"
	"iter"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features"
)

// Evidence is how much there is about a subject.
type Evidence struct {
	Sentences        int `json:"sentences"`
	ArticleSentences int `json:"article_sentences"`
	Facts            int `json:"facts"`
}

func evidenceOf(s *features.Subject) Evidence {
	return Evidence{len(s.Document().Mentions), len(s.Document().Article), len(s.Edges())}
}

// A group is a subject with a set of values that are scored against each other.
type group struct {
	relation, subject string
	evidence          Evidence
	values            []*features.Value
	rows              [][]float64
	beliefs           []float64
	// stranger says that the subject has neither text nor a row in the knowledge base.
	stranger bool
	// asked holds the input rows that this group answers.
	asked []question
}

// A question is a row of the input, the place of its value in the group, and its judgment if it has one.
type question struct{ row, place, truth int }

// An extractor makes the groups of one relation. It is safe for concurrent use.
type extractor struct {
	relation *features.Relation
	set      *features.Set
	layout   layout
	// gate is nil if no scorer needs beliefs.
	gate *gate
}

func newExtractor(r *features.Relation, families []features.Family) (*extractor, error) {
	set, err := features.NewSet(r, families)
	if err != nil {
		return nil, err
	}
	return &extractor{relation: r, set: set, layout: layoutOf(set.Columns)}, nil
}

// bySubject lists the numbers of each subject's rows, in order of first appearance.
func bySubject(rows []data.Row) ([][]int, error) {
	var lists [][]int
	numbers := make(map[string]int, len(rows))
	for i, row := range rows {
		number, ok := numbers[row.Subject]
		if !ok {
			number, lists = len(lists), append(lists, nil)
			numbers[row.Subject] = number
		}
		lists[number] = append(lists[number], i)
	}
	for _, list := range lists {
		if len(list) <= data.MaxValuesPerSubject {
			continue
		}
		values := map[string]bool{}
		for _, i := range list {
			if values[rows[i].Value] = true; len(values) > data.MaxValuesPerSubject {
				return nil, rows[i].TooManyValues()
			}
		}
	}
	return lists, nil
}

// groups answers one subject's rows. A value is scored against the subject's values in the
// knowledge base or, if it has none, in the input. A value beyond those is added to them
// alone, so its score is the same whatever else is asked, and as if the knowledge base had it.
func (e *extractor) groups(s *features.Subject, rows []data.Row, numbers []int) iter.Seq[*group] {
	byName := func(a, b *features.Value) int { return cmp.Compare(a.Name, b.Name) }
	asked := make([]*features.Value, len(numbers))
	for i, number := range numbers {
		asked[i] = e.relation.Value(rows[number].Value)
	}
	held := e.relation.ListedValues(e.relation.KB.HeldBy(s.Name))
	evidence := evidenceOf(s)
	stranger := len(held)+evidence.Sentences+evidence.ArticleSentences == 0
	if len(held) == 0 {
		held = slices.CompactFunc(slices.SortedFunc(slices.Values(asked), byName), func(a, b *features.Value) bool { return a.Name == b.Name })
	}
	var groups []*group
	byAddition := map[string]*group{}
	for i, v := range asked {
		place, isHeld := slices.BinarySearchFunc(held, v, byName)
		addition := ""
		if !isHeld {
			addition = v.Name
		}
		g := byAddition[addition]
		if g == nil {
			g = &group{relation: e.relation.Name, subject: s.Name, evidence: evidence, stranger: stranger, values: held}
			if !isHeld {
				g.values = slices.Insert(slices.Clone(held), place, v)
			}
			byAddition[addition], groups = g, append(groups, g)
		}
		g.asked = append(g.asked, question{numbers[i], place, rows[numbers[i]].Score})
	}
	// A group's rows are made only when it is due, since a subject may have very many.
	return func(yield func(*group) bool) {
		extract := e.set.Prepare(s)
		for _, planned := range groups {
			g := *planned
			g.rows = extract(g.values)
			if g.beliefs = e.gate.beliefs(s, &g); !yield(&g) {
				return
			}
		}
	}
}

// A layout finds a column by its name.
type layout map[string]int

func layoutOf(columns []features.Column) layout {
	l := layout{}
	for i, c := range columns {
		l[c.Name] = i
	}
	return l
}

// A selection holds the numbers of columns, or -1 for one that is absent and reads as 0.
type selection []int

func (l layout) selection(names []string) selection {
	s := make(selection, len(names))
	for i, name := range names {
		var ok bool
		if s[i], ok = l[name]; !ok {
			s[i] = -1
		}
	}
	return s
}

// of copies the selected columns of rows.
func (s selection) of(rows [][]float64) [][]float64 {
	selected, all := make([][]float64, len(rows)), make([]float64, len(rows)*len(s))
	for i, row := range rows {
		selected[i] = all[i*len(s) : (i+1)*len(s)]
		for j, from := range s {
			if from >= 0 {
				selected[i][j] = row[from]
			}
		}
	}
	return selected
}
