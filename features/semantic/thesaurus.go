package semantic

import (
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	synonyms = 10
	// thesaurusWords is how many of the most frequent words can be synonyms.
	thesaurusWords = 50000
)

// expand returns, for each word, the rows of its nearest vectors. A word without one has none.
func expand(space *features.Space, words []string) [][]uint32 {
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

// openThesaurus finds or builds the synonyms of every term.
func openThesaurus(r *features.Relation, name string, space *features.Space) (store.Lists[uint32], error) {
	stage, err := r.Stages.Stage("thesaurus"+name, store.Key(r.Terms.Digest, space.Digest), func(w *store.Writer) error {
		terms := make([]string, r.Terms.Len())
		for term := range terms {
			terms[term] = r.Terms.Names.At(term)
		}
		store.PutLists(w, "synonyms", expand(space, terms))
		return nil
	})
	if err != nil {
		return store.Lists[uint32]{}, err
	}
	return store.GetLists[uint32](stage, "synonyms"), nil
}

// A vocabulary is the relational vocabulary model of one value: the synonyms of each of
// its words, which each count for one over the number of words (section 4.4.3).
type vocabulary struct {
	Rows   []uint32
	Weight float64
}

func vocabularies(space *features.Space, names []string) []vocabulary {
	var words []string
	for _, name := range names {
		words = append(words, features.ContentWords(name)...)
	}
	expanded := expand(space, words)
	all := make([]vocabulary, len(names))
	for i, name := range names {
		subTerms := len(features.ContentWords(name))
		all[i] = vocabulary{slices.Concat(expanded[:subTerms]...), 1 / float64(max(subTerms, 1))}
		expanded = expanded[subTerms:]
	}
	return all
}

// openVocabularies finds or builds those of the listed values.
func openVocabularies(r *features.Relation, name string, space *features.Space) (all []vocabulary, err error) {
	stage, err := r.Stage("synonyms"+name, func(w *store.Writer) error {
		names := make([]string, r.KB.Values.Len())
		for value := range names {
			names[value] = r.KB.Values.At(value)
		}
		w.PutValue("values", vocabularies(space, names))
		return nil
	}, space.Digest)
	if err == nil {
		stage.Value("values", &all)
	}
	return all, err
}
