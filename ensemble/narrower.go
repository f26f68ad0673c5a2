package ensemble

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/lexicon"
)

// narrowerValues returns the listed values that are kinds of the broad one, by the facts'
// subclasses or by their names.
func narrowerValues(r *knowledge.Relation, broad string) []int {
	var values []int
	for _, name := range r.Graph.Subclasses(broad) {
		if value, ok := r.KB.Values.Find(name); ok {
			values = append(values, value)
		}
	}
	narrows := lexicon.Narrows(r.Index.Language(), broad)
	for value := range r.KB.Values.Len() {
		if name := r.KB.Values.At(value); narrows(name) && !r.Graph.IsPerson(name) {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// holderRows returns the rows of a value. Unless exact, it adds those of narrower values, for the
// subjects that hold only such.
func holderRows(r *knowledge.Relation, broad string, exact bool) []data.Row {
	var rows []data.Row
	add := func(subject uint32, value int) {
		rows = append(rows, data.Row{Triple: data.Triple{Subject: r.KB.Subjects.At(int(subject)), Value: r.KB.Values.At(value)}})
	}
	own, listed := r.KB.Values.Find(broad)
	if listed {
		for _, subject := range r.KB.Holders(own) {
			add(subject, own)
		}
	}
	if exact {
		return rows
	}
	for _, value := range narrowerValues(r, broad) {
		for _, subject := range r.KB.Holders(value) {
			if !listed || !slices.Contains(r.KB.Held(int(subject)), uint32(own)) {
				add(subject, value)
			}
		}
	}
	return rows
}

// markNarrower keeps each subject's best prediction, and marks it if it is not for the broad value.
func markNarrower(predictions []Prediction, broad string) []Prediction {
	best := TopValues(predictions, 1)
	for i := range best {
		if best[i].Value != broad {
			best[i].NarrowerThan = broad
		}
	}
	return best
}
