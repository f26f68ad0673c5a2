package embedding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
)

// A Neighbor is a word or an entity, and its cosine to the query.
type Neighbor struct {
	Name       string  `json:"name"`
	Similarity float32 `json:"similarity"`
}

// Neighbors lists what is nearest to a word, an entity, or the mean of several words.
func Neighbors(space *knowledge.Space, index *corpus.Index, query string, count int) ([]Neighbor, error) {
	names := text.Words(strings.ReplaceAll(query, "_", " "))
	if entity := index.Entity(data.Tidy(query)); entity >= 0 {
		name := string(text.EntityMark) + index.Entities.At(entity)
		_, isTrained := space.Names.Find(name)
		if _, isWord := space.Names.Find(query); isTrained && !isWord {
			names = []string{name}
		}
	}
	for _, name := range names {
		if _, ok := space.Names.Find(name); !ok {
			return nil, fmt.Errorf("%q has no vector; it is absent from the text, or too rare in it", name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%q has no word in it", query)
	}
	var neighbors []Neighbor
	for _, n := range nearest(&space.Units, space.Direction(names), min(count, space.Units.Rows)+len(names)) {
		if name := space.Names.At(int(n.Row)); len(neighbors) < count && !slices.Contains(names, name) {
			neighbors = append(neighbors, Neighbor{strings.TrimPrefix(name, string(text.EntityMark)), n.Similarity})
		}
	}
	return neighbors, nil
}

// nearest is kernel.Nearest for one query, without holding all the rows decoded.
func nearest(units *store.Matrix, direction []float32, k int) (best []kernel.Neighbor) {
	keepBest := func() {
		slices.SortFunc(best, func(a, b kernel.Neighbor) int {
			return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.Row, b.Row))
		})
		best = best[:min(len(best), k)]
	}
	vector, floor := make([]float32, units.Cols), float32(-2)
	for row := range units.Rows {
		clear(vector)
		units.AddRow(vector, row, 1)
		if cosine := kernel.Dot(direction, vector); cosine > floor {
			if best = append(best, kernel.Neighbor{Row: uint32(row), Similarity: cosine}); len(best) == 2*k {
				keepBest()
				floor = best[k-1].Similarity
			}
		}
	}
	keepBest()
	return best
}
