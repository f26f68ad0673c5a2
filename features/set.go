package features

import (
	"math"
)

// A Set is the families of one relation, side by side.
type Set struct {
	// Columns are named FAMILY.SIGNAL.
	Columns []Column

	extractors    []Extractor
	ranked, faded []int
}

// NewSet opens the families.
func NewSet(r *Relation, families []Family) (*Set, error) {
	set := &Set{}
	for _, family := range families {
		extractor, err := family.Open(r)
		if err != nil {
			return nil, err
		}
		set.extractors = append(set.extractors, extractor)
		for _, c := range extractor.Columns {
			if c.Flags&Ranked != 0 {
				set.ranked = append(set.ranked, len(set.Columns))
			}
			if c.Flags&Faded != 0 {
				set.faded = append(set.faded, len(set.Columns))
			}
			set.Columns = append(set.Columns, Column{family.Name + "." + c.Name, c.Flags})
		}
	}
	for _, i := range set.ranked {
		c := set.Columns[i]
		flags := c.Flags&Private | Grouped
		set.Columns = append(set.Columns, Column{c.Name + ".gap", flags}, Column{c.Name + ".excess", flags})
	}
	return set, nil
}

const sentencesForHalf = 4

// Prepare returns the function that computes a subject's rows for any group of values.
func (set *Set) Prepare(s *Subject) func(group []*Value) [][]float64 {
	fills := make([]Fill, len(set.extractors))
	for i, e := range set.extractors {
		fills[i] = e.Prepare(s)
	}
	sentences := float64(len(s.Document().Article) + len(s.Document().Mentions))
	fade := sentences / (sentences + sentencesForHalf)
	return func(group []*Value) [][]float64 {
		width := len(set.Columns)
		all, rows, parts := make([]float64, len(group)*width), make([][]float64, len(group)), make([][]float64, len(group))
		for i := range rows {
			rows[i] = all[i*width : (i+1)*width]
		}
		start := 0
		for i, fill := range fills {
			end := start + len(set.extractors[i].Columns)
			for j, row := range rows {
				parts[j] = row[start:end:end]
			}
			fill(group, parts)
			start = end
		}
		for _, row := range rows {
			for _, column := range set.faded {
				row[column] *= fade
			}
		}
		for i, column := range set.ranked {
			compare(rows, column, start+2*i)
		}
		return rows
	}
}

// compare writes a column's gap and excess at to. A lone value has neither.
func compare(rows [][]float64, column, to int) {
	if len(rows) < 2 {
		return
	}
	best, second, sum := math.Inf(-1), math.Inf(-1), 0.0
	for _, row := range rows {
		x := row[column]
		best, second, sum = max(best, x), max(second, min(best, x)), sum+x
	}
	for _, row := range rows {
		x, rival := row[column], best
		if x == best {
			rival = second
		}
		row[to], row[to+1] = x-rival, x-(sum-x)/float64(len(rows)-1)
	}
}
