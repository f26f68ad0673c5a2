package classifier

import (
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/models"
)

// Words classifies a subject's TF-IDF profile: the word classification of Ding et al. (2017).
var Words = family("words", features.Faded, knowledge.Text|knowledge.Profiles, func(r *knowledge.Relation) view {
	return view{
		width: r.Terms.Len(),
		row:   r.Profile,
		label: func(term uint32) string { return r.Terms.Names.At(int(term)) },
	}
})

const (
	// The words that describe a subject are among the most frequent.
	contextTerms = 8000
	contextWords = 3
	// definitionWeight is how many appositions a defining sentence is worth.
	definitionWeight = 4
	// viewMentions is how many sentences of a subject these views read.
	viewMentions = 500
)

// Context classifies the words that describe a subject: those of its defining sentence and
// its disambiguator, and those just before its mentions.
var Context = family("context", features.Faded, knowledge.Text|knowledge.Profiles, func(r *knowledge.Relation) view {
	return view{
		width: contextTerms,
		row: func(s *features.Subject) models.Sparse {
			_, disambiguator := data.SplitName(s.Name)
			terms := r.Terms.Append(r.Terms.Append(nil, s.Opening().Predicate()), document.Tokens(r.Index, disambiguator))
			terms = slices.Repeat(terms, definitionWeight)
			d := s.Document()
			for sentence := range document.Spread(d.Mentions, viewMentions) {
				if self := slices.Index(sentence.Tokens, d.Self); self > 0 {
					terms = r.Terms.Append(terms, sentence.Tokens[max(self-contextWords, 0):self])
				}
			}
			return bag(slices.DeleteFunc(terms, func(term uint32) bool { return term >= contextTerms }))
		},
	}
})

const nameBuckets = 1 << 13

// Name classifies the letters of a subject's name, which hint at its origin and its time.
var Name = family("name", 0, 0, func(*knowledge.Relation) view {
	return view{width: nameBuckets, row: func(s *features.Subject) models.Sparse {
		proper, _ := data.SplitName(s.Name)
		var buckets []uint32
		for word := range strings.FieldsSeq(data.Fold(proper)) {
			word = "^" + word + "$"
			buckets = append(buckets, uint32(xxh3.HashString(word)%nameBuckets))
			for i := 0; i+4 <= len(word); i++ {
				buckets = append(buckets, uint32(xxh3.HashString(word[i:i+4])%nameBuckets))
			}
		}
		return bag(buckets)
	}}
})

// Entities classifies a subject's trained vector together with those of the entities
// that its sentences also mention, after Yamada et al. (2017).
var Entities = family("entities", features.Faded, knowledge.Text|knowledge.Embedding, func(r *knowledge.Relation) view {
	width := r.Embedding.Units.Cols
	dense := make([]uint32, width)
	for i := range dense {
		dense[i] = uint32(i)
	}
	return view{
		width: width,
		row: func(s *features.Subject) models.Sparse {
			d, entities := s.Document(), r.Index.TokenEntities()
			var others []uint32
			for sentence := range document.Spread(d.Mentions, viewMentions) {
				for _, token := range sentence.Tokens {
					if int(token) < len(entities) && entities[token] >= 0 && token != d.Self {
						others = append(others, token)
					}
				}
			}
			sum, company := make([]float32, width), bag(others)
			for i, token := range company.Columns {
				if row, ok := r.EntityRow(token); ok {
					r.Embedding.Units.AddRow(sum, row, company.Values[i])
				}
			}
			kernel.Normalize(sum)
			if row, ok := r.EntityRow(d.Self); ok {
				r.Embedding.Units.AddRow(sum, row, 1)
			}
			if kernel.Normalize(sum); kernel.Dot(sum, sum) == 0 {
				return models.Sparse{}
			}
			return models.Sparse{Columns: dense, Values: sum}
		},
	}
})

// bag weighs each column by the square root of its count, at unit length. It reorders columns.
func bag(columns []uint32) models.Sparse {
	slices.Sort(columns)
	var row models.Sparse
	for start, end := 0, 0; start < len(columns); start = end {
		for end < len(columns) && columns[end] == columns[start] {
			end++
		}
		row.Columns = append(row.Columns, columns[start])
		row.Values = append(row.Values, float32(math.Sqrt(float64(end-start))))
	}
	kernel.Normalize(row.Values)
	return row
}
