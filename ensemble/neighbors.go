package ensemble

import (
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/internal/store"
)

// Neighbors lists the nearest words and entities in the trained embedding or, if glove is set,
// the nearest words among the GloVe vectors: the two sides of Table 1 in Chen et al. (2017).
func (m *Model) Neighbors(query string, count int, glove bool) (_ []embedding.Neighbor, err error) {
	defer store.Recover(&err)
	space := m.sources.Embedding
	if glove {
		space = m.sources.Words
	}
	return embedding.Neighbors(space, m.sources.Index, query, count)
}
