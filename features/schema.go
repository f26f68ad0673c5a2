package features

import (
	"fmt"
	"strings"
)

// A Column is one signal.
type Column struct {
	Name  string
	Flags Flags
}

// Flags say how a signal is used.
type Flags uint8

const (
	// Ranked signals also appear less the best (NAME.gap), and less the mean
	// (NAME.excess), of the subject's other values.
	Ranked Flags = 1 << iota
	// Faded signals are of full strength however little text there is, so they are multiplied
	// by n / (n + 4) for a subject with n sentences.
	Faded
	// Private signals are for the scorers that name them, not for the general learners.
	Private
)

// Wide returns the private columns of a vector.
func Wide(name string, width int) []Column {
	columns := make([]Column, width)
	for i := range columns {
		columns[i] = Column{fmt.Sprintf("%s.%d", name, i), Private}
	}
	return columns
}

// FamilyOf returns the family of a signal's full name, FAMILY.SIGNAL.
func FamilyOf(signal string) string {
	family, _, _ := strings.Cut(signal, ".")
	return family
}

// A Schema says which signal is where in a row.
type Schema struct {
	Columns []Column

	places map[string]int
}

// NewSchema lays columns out in order.
func NewSchema(columns ...Column) Schema {
	s := Schema{columns, make(map[string]int, len(columns))}
	for i, c := range columns {
		s.places[c.Name] = i
	}
	return s
}

// An UnknownSignalError says that a model names a signal which this program does not compute.
type UnknownSignalError struct{ Signal string }

func (e *UnknownSignalError) Error() string {
	return fmt.Sprintf("the model reads the signal %q, which this program does not have; use the program that trained it, or train again", e.Signal)
}

// A Selection holds the places of some columns.
type Selection []int

// Select finds signals by name.
func (s Schema) Select(names ...string) (Selection, error) {
	selection := make(Selection, len(names))
	for i, name := range names {
		var ok bool
		if selection[i], ok = s.places[name]; !ok {
			return nil, &UnknownSignalError{name}
		}
	}
	return selection, nil
}

// Of copies the selected columns of rows.
func (s Selection) Of(rows [][]float64) [][]float64 {
	selected := NewRows(len(rows), len(s))
	for i, row := range rows {
		s.Copy(selected[i], row)
	}
	return selected
}

// Copy writes the selected columns of a row to the start of dst.
func (s Selection) Copy(dst, row []float64) {
	for j, from := range s {
		dst[j] = row[from]
	}
}

// NewRows returns rows of zeros.
func NewRows(count, width int) [][]float64 {
	rows, all := make([][]float64, count), make([]float64, count*width)
	for i := range rows {
		rows[i] = all[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}
