package data

import (
	"maps"
	"slices"

	"github.com/triplescore/triplescore/internal/store"
)

// A KB is the stored rows of one relation. Subjects and values are numbered in the
// order of their names, so the order of the rows makes no difference.
type KB struct {
	Subjects, Values Names

	held, holders store.Lists[uint32]
}

// KBContent is a knowledge base in memory, in the form that is stored.
type KBContent struct {
	Subjects, Values []string
	Held             [][]uint32
}

// NewKBContent gathers rows, whose names must be tidy. Values that nobody holds may be listed.
func NewKBContent(rows []Row, listed []string) (KBContent, error) {
	subjects, values := map[string]uint32{}, map[string]uint32{}
	for _, row := range rows {
		subjects[row.Subject], values[row.Value] = 0, 0
	}
	for _, value := range listed {
		values[value] = 0
	}
	c := KBContent{Subjects: number(subjects), Values: number(values), Held: make([][]uint32, len(subjects))}
	for _, row := range rows {
		held := &c.Held[subjects[row.Subject]]
		if i, found := slices.BinarySearch(*held, values[row.Value]); !found {
			*held = slices.Insert(*held, i, values[row.Value])
		}
		if len(*held) > MaxValuesPerSubject {
			return c, row.TooManyValues()
		}
	}
	return c, nil
}

// TooManyValues refuses the row that takes its subject past MaxValuesPerSubject.
func (r Row) TooManyValues() error {
	return r.Errorf("%q has more than the limit of %d values; check that the subject is in the first column", r.Subject, MaxValuesPerSubject)
}

// A ValueCounter refuses a subject with too many values while rows are read, before they fill the memory.
type ValueCounter map[[2]string]*countedValues

type countedValues struct {
	values []string
	// checked is how many of them are known to be distinct.
	checked int
}

// Add counts a row.
func (c ValueCounter) Add(row Row) error {
	subject := [2]string{row.Subject, row.SubjectID}
	v := c[subject]
	if v == nil {
		v = &countedValues{}
		c[subject] = v
	}
	if v.values = append(v.values, row.Value); len(v.values) <= v.checked+MaxValuesPerSubject {
		return nil
	}
	for i, value := range v.values[v.checked:] {
		v.values[v.checked+i] = Fold(value)
	}
	slices.Sort(v.values)
	v.values = slices.Compact(v.values)
	if v.checked = len(v.values); v.checked > MaxValuesPerSubject {
		return row.TooManyValues()
	}
	return nil
}

func number(names map[string]uint32) []string {
	sorted := slices.Sorted(maps.Keys(names))
	for i, name := range sorted {
		names[name] = uint32(i)
	}
	return sorted
}

// Write fills a stage for OpenKB.
func (c KBContent) Write(w *store.Writer) error {
	holders := make([][]uint32, len(c.Values))
	for subject, held := range c.Held {
		for _, value := range held {
			holders[value] = append(holders[value], uint32(subject))
		}
	}
	PutNames(w, "subjects", c.Subjects)
	PutNames(w, "values", c.Values)
	store.PutLists(w, "held", c.Held)
	store.PutLists(w, "holders", holders)
	return nil
}

// OpenKB maps a knowledge base.
func OpenKB(s *store.Stage) *KB {
	return &KB{
		Subjects: GetNames(s, "subjects"),
		Values:   GetNames(s, "values"),
		held:     store.GetLists[uint32](s, "held"),
		holders:  store.GetLists[uint32](s, "holders"),
	}
}

// Held returns a subject's values, in order.
func (kb *KB) Held(subject int) []uint32 { return kb.held.At(subject) }

// HeldBy is Held for a name, which need not be known.
func (kb *KB) HeldBy(subject string) []uint32 {
	if number, ok := kb.Subjects.Find(subject); ok {
		return kb.Held(number)
	}
	return nil
}

// Holders returns a value's subjects, in order.
func (kb *KB) Holders(value int) []uint32 { return kb.holders.At(value) }

// Rows counts the triples.
func (kb *KB) Rows() int { return kb.held.Items.Len() }
