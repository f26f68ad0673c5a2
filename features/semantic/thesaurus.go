package semantic

import (
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	synonyms = 10
	// thesaurusWords is how many of the most frequent words can be synonyms.
	thesaurusWords = 50000
)

// expand returns, for each word, the rows of its nearest vectors. A word without one has none.
func expand(space *knowledge.Space, words []string) [][]uint32 {
	var known, rows []int
	for i, word := range words {
		if row, ok := space.Names.Find(word); ok {
			known, rows = append(known, i), append(rows, row)
		}
	}
	queries := kernel.NewMatrix(len(rows), space.Units.Cols)
	for i, row := range rows {
		copy(queries.Row(i), space.Units.Row(row))
	}
	expanded := make([][]uint32, len(words))
	for i, neighbors := range kernel.Nearest(queries, space.Units.Head(thesaurusWords), synonyms+1) {
		list := &expanded[known[i]]
		for _, n := range neighbors {
			if int(n.Row) != rows[i] && len(*list) < synonyms {
				*list = append(*list, n.Row)
			}
		}
	}
	return expanded
}

// stage declares one that depends on the model's space.
func (m Model) stage(name string, shared bool, fit func(*knowledge.Relation, *store.Writer) error) *knowledge.Stage {
	stage := &knowledge.Stage{Name: name + m.SpaceName, Shared: shared, Reads: knowledge.GloVe, Fit: fit}
	if m.Space != nil {
		stage.Settings = m.Space.Digest
	}
	return stage
}

// thesaurusStage has the synonyms of every term.
func (m Model) thesaurusStage() *knowledge.Stage {
	stage := m.stage("thesaurus", true, func(r *knowledge.Relation, w *store.Writer) error {
		store.PutLists(w, "synonyms", expand(m.space(r), r.Terms.Names.All()))
		return nil
	})
	stage.Reads |= knowledge.Profiles
	return stage
}

// A vocabulary is the relational vocabulary model of one value: the synonyms of each of
// its words, which each count for one over the number of words (section 4.4.3).
type vocabulary struct {
	Rows   []uint32
	Weight float64
}

func vocabularies(r *features.Reader, space *knowledge.Space, names []string) []vocabulary {
	var words []string
	for _, name := range names {
		words = append(words, r.ContentWords(name)...)
	}
	expanded := expand(space, words)
	all := make([]vocabulary, len(names))
	for i, name := range names {
		subTerms := len(r.ContentWords(name))
		all[i] = vocabulary{slices.Concat(expanded[:subTerms]...), 1 / float64(max(subTerms, 1))}
		expanded = expanded[subTerms:]
	}
	return all
}

// vocabulariesStage has those of the listed values.
func (m Model) vocabulariesStage() *knowledge.Stage {
	return m.stage("synonyms", false, func(r *knowledge.Relation, w *store.Writer) error {
		w.PutValue("values", vocabularies(&r.Reader, m.space(r), r.KB.Values.All()))
		return nil
	})
}
