package embedding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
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
	direction := kernel.NewMatrix(1, space.Units.Cols)
	copy(direction.Row(0), space.Direction(names))
	var neighbors []Neighbor
	for _, n := range kernel.Nearest(direction, space.Units.Head(space.Units.Rows), min(count, space.Units.Rows)+len(names))[0] {
		if name := space.Names.At(int(n.Row)); len(neighbors) < count && !slices.Contains(names, name) {
			neighbors = append(neighbors, Neighbor{strings.TrimPrefix(name, string(text.EntityMark)), n.Similarity})
		}
	}
	return neighbors, nil
}
