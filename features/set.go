package features

import (
	"math"
	"slices"
)

// A Set is several families, side by side. It is safe for concurrent use.
type Set struct {
	// Schema names the columns FAMILY.SIGNAL.
	Schema

	direct, derived []placed
	ranked, faded   []int
	// comparisons is where the gaps and excesses of the ranked columns start.
	comparisons int
}

// placed is a family with the place of its first column, and those of its inputs.
type placed struct {
	Family
	start  int
	inputs Selection
}

// NewSet fails with an *UnknownSignalError if a family is derived from a signal that none of the others has.
func NewSet(families ...Family) (*Set, error) {
	set := &Set{}
	var columns []Column
	for _, family := range families {
		if p := (placed{Family: family, start: len(columns)}); len(family.Inputs) > 0 {
			set.derived = append(set.derived, p)
		} else {
			set.direct = append(set.direct, p)
		}
		for _, c := range family.Columns {
			if c.Flags&Ranked != 0 {
				set.ranked = append(set.ranked, len(columns))
			}
			if c.Flags&Faded != 0 {
				set.faded = append(set.faded, len(columns))
			}
			columns = append(columns, Column{family.Name + "." + c.Name, c.Flags})
		}
	}
	set.comparisons = len(columns)
	for _, i := range set.ranked {
		flags := columns[i].Flags & Private
		columns = append(columns, Column{columns[i].Name + ".gap", flags}, Column{columns[i].Name + ".excess", flags})
	}
	set.Schema = NewSchema(columns...)
	for i, p := range set.derived {
		var err error
		if set.derived[i].inputs, err = set.Select(p.Inputs...); err != nil {
			return nil, err
		}
	}
	return set, nil
}

const sentencesForHalf = 4

// Prepare returns the function that computes a subject's rows for any group of values.
func (set *Set) Prepare(s *Subject) func(group []*Value) [][]float64 {
	fills := make([]Fill, 0, len(set.direct)+len(set.derived))
	for _, p := range slices.Concat(set.direct, set.derived) {
		fills = append(fills, p.Prepare(s))
	}
	sentences := float64(s.Document().Sentences())
	fade := sentences / (sentences + sentencesForHalf)
	return func(group []*Value) [][]float64 {
		rows, parts := NewRows(len(group), len(set.Columns)), make([][]float64, len(group))
		for i, p := range set.direct {
			end := p.start + len(p.Columns)
			for j, row := range rows {
				parts[j] = row[p.start:end:end]
			}
			fills[i](group, parts)
		}
		for _, row := range rows {
			for _, column := range set.faded {
				row[column] *= fade
			}
		}
		for i, column := range set.ranked {
			compare(rows, column, set.comparisons+2*i)
		}
		for i, p := range set.derived {
			p.derive(fills[len(set.direct)+i], group, rows)
		}
		return rows
	}
}

func (p placed) derive(fill Fill, group []*Value, rows [][]float64) {
	own := len(p.Columns)
	parts := NewRows(len(rows), own+len(p.inputs))
	for i, row := range rows {
		p.inputs.Copy(parts[i][own:], row)
	}
	fill(group, parts)
	for i, row := range rows {
		copy(row[p.start:], parts[i][:own])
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
