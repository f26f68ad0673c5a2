// Package facts has the signals of the knowledge graph: path ranking, and the Freebase
// features of Chen et al. (2017).
package facts

import (
	"cmp"
	"maps"
	"slices"

	graph "github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// Attributes has the subject's binary attributes, reduced by PCA (Chen et al., section 2.3.2).
// An attribute is a type, or a predicate in one direction.
var Attributes = knowledge.Family{Name: "attributes", Stages: []*knowledge.Stage{attributesStage}, Load: loadAttributes}

var attributesStage = &knowledge.Stage{Name: "attributes", Reads: knowledge.Facts, Fit: fitAttributes}

const maxAttributes, components = 2200, 100

func attributesOf(g *graph.Graph, edges []graph.Edge) []uint64 {
	var keys []uint64
	for _, e := range edges {
		if !g.IsType(e.Step) {
			e.Node = 0
		}
		keys = append(keys, e.Key())
	}
	return slices.Compact(keys)
}

// attributeRow takes the chosen attributes in order.
func attributeRow(chosen, attributes []uint64) models.Sparse {
	var row models.Sparse
	for _, key := range attributes {
		if column, ok := slices.BinarySearch(chosen, key); ok {
			row.Columns, row.Values = append(row.Columns, uint32(column)), append(row.Values, 1)
		}
	}
	return row
}

func fitAttributes(r *knowledge.Relation, w *store.Writer) error {
	subjects := make([][]uint64, r.KB.Subjects.Len())
	parallel.For(len(subjects), func(i int) { subjects[i] = attributesOf(r.Graph, r.Graph.EdgesOf(r.KB.Subjects.At(i))) })
	counts := map[uint64]int{}
	for _, attributes := range subjects {
		for _, key := range attributes {
			counts[key]++
		}
	}
	chosen := mostFrequent(counts, maxAttributes)
	rows := make([]models.Sparse, len(subjects))
	parallel.For(len(rows), func(i int) { rows[i] = attributeRow(chosen, subjects[i]) })
	projection := models.PCA(rows, len(chosen), components, r.Seed)
	store.Put(w, "attributes", chosen)
	store.PutMatrix(w, "components", projection.Components)
	store.Put(w, "offset", projection.Offset)
	return nil
}

// mostFrequent returns up to limit keys, in their own order.
func mostFrequent(counts map[uint64]int, limit int) []uint64 {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b uint64) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	keys = keys[:min(len(keys), limit)]
	slices.Sort(keys)
	return keys
}

func loadAttributes(r *knowledge.Relation) features.Extractor {
	stage := r.Stage(attributesStage)
	chosen, axes := store.Get[uint64](stage, "attributes").All(), store.GetMatrix(stage, "components")
	projection := models.Projection{
		Components: axes.Head(len(chosen)),
		Offset:     store.Get[float32](stage, "offset").All(),
	}
	return features.Extractor{Columns: features.Wide("subject", components), Prepare: func(s *features.Subject) features.Fill {
		projected := make([]float32, components)
		projection.Project(projected, attributeRow(chosen, attributesOf(r.Graph, r.Edges(s))))
		return features.EachValue(func(_ *features.Value, row []float64) { features.Widen(row, projected) })
	}}
}
