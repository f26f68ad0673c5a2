// Package identity has the signals that say which triple a row is of, and nothing about it.
package identity

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
)

// Relation has a column for each judged relation, so that one stack can serve several.
func Relation(judged []string) knowledge.Family {
	var columns []features.Column
	for _, name := range judged {
		columns = append(columns, features.Column{Name: "relation." + name})
	}
	return knowledge.Family{Name: "identity", Load: func(r *knowledge.Relation) features.Extractor {
		own := slices.Index(judged, r.Name)
		fill := features.EachValue(func(_ *features.Value, row []float64) {
			if own >= 0 {
				row[own] = 1
			}
		})
		return features.Extractor{Columns: columns, Prepare: func(*features.Subject) features.Fill { return fill }}
	}}
}

// Hash has the two numbers of Hashes, as "value" and "draw".
var Hash = knowledge.Family{Name: "hash", Load: func(r *knowledge.Relation) features.Extractor {
	columns := []features.Column{{Name: "value", Flags: features.Private}, {Name: "draw", Flags: features.Private}}
	return features.Extractor{Columns: columns, Prepare: func(s *features.Subject) features.Fill {
		return features.EachValue(func(v *features.Value, row []float64) { copy(row, Hashes(s.Name, v.Name, r.Seed)) })
	}}
}}

// Hashes returns the value's hash and a seeded draw for the triple, both in [0, 1).
func Hashes(subject, value string, seed uint64) []float64 {
	unit := func(hash uint64) float64 { return float64(hash>>11) / (1 << 53) }
	value = data.Fold(value)
	return []float64{unit(xxh3.HashString(value)), unit(xxh3.HashStringSeed(data.Fold(subject)+"\t"+value, seed))}
}
