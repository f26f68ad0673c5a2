package knowledge

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

const (
	maxTerms = 20000
	// maxLemmatized is how many of the most frequent words are looked up.
	maxLemmatized = 100000
	// profileTerms is how many of a subject's weightiest terms its profile keeps.
	profileTerms = 300
	noTerm       = math.MaxUint16
)

// Terms are the most frequent lemmas that are not stop words or numbers, with the
// TF-IDF profile of each entity.
type Terms struct {
	Digest store.Digest
	Names  store.Dictionary
	IDF    []float32

	ofToken []uint16
	// stored returns an entity's profile.
	stored func(entity int) models.Sparse
	counts sync.Pool
}

// A termCount is all that a profile keeps of a term, since its weight follows from it.
type termCount struct{ Term, Count uint16 }

// OpenTerms maps what BuildTerms stored.
func OpenTerms(s *store.Stage) *Terms {
	t := &Terms{
		Digest:  s.Digest,
		Names:   store.GetDictionary(s, "terms"),
		IDF:     store.Get[float32](s, "idf").All(),
		ofToken: store.Get[uint16](s, "token.terms").All(),
	}
	if s.Has("profile.counts") {
		counts := store.GetLists[termCount](s, "profile.counts")
		t.stored = func(entity int) models.Sparse { return t.weigh(counts.At(entity)) }
	} else { // format 1
		columns, weights := store.GetLists[uint32](s, "profile.terms"), store.GetLists[float32](s, "profile.weights")
		t.stored = func(entity int) models.Sparse {
			return models.Sparse{Columns: columns.At(entity), Values: weights.At(entity)}
		}
	}
	return t
}

// Len is the number of terms.
func (t *Terms) Len() int { return len(t.IDF) }

// Of returns a token's term, if it has one.
func (t *Terms) Of(token corpus.Token) (term uint32, ok bool) {
	if int(token) >= len(t.ofToken) {
		return 0, false
	}
	return uint32(t.ofToken[token]), t.ofToken[token] != noTerm
}

// Append appends the terms of tokens to dst.
func (t *Terms) Append(dst []uint32, tokens []corpus.Token) []uint32 {
	for _, token := range tokens {
		if term, ok := t.Of(token); ok {
			dst = append(dst, term)
		}
	}
	return dst
}

// Count returns how often each term is in a document, in order of first appearance.
func (t *Terms) Count(d *document.Document) models.Sparse {
	counts, _ := t.counts.Get().(*[noTerm + 1]float32)
	if counts == nil {
		counts = new([noTerm + 1]float32)
	}
	defer t.counts.Put(counts)
	var row models.Sparse
	counts[noTerm] = 1
	for _, sentences := range [][]document.Sentence{d.Article, d.Mentions} {
		for _, s := range sentences {
			for _, token := range s.Tokens {
				if int(token) < len(t.ofToken) {
					term := t.ofToken[token]
					if counts[term]++; counts[term] == 1 {
						row.Columns = append(row.Columns, uint32(term))
					}
				}
			}
		}
	}
	row.Values = make([]float32, len(row.Columns))
	for i, term := range row.Columns {
		row.Values[i], counts[term] = counts[term], 0
	}
	return row
}

// profile weighs each term by sqrt(count) × idf, keeps the weightiest in descending
// order, and scales them to unit length.
func (t *Terms) profile(d *document.Document) models.Sparse {
	return t.weigh(t.weightiest(t.termCounts(d)))
}

func (t *Terms) weight(c termCount) float32 {
	return float32(math.Sqrt(float64(c.Count))) * t.IDF[c.Term]
}

func (t *Terms) termCounts(d *document.Document) []termCount {
	row := t.Count(d)
	counts := make([]termCount, len(row.Columns))
	for i, term := range row.Columns {
		counts[i] = termCount{uint16(term), uint16(min(row.Values[i], math.MaxUint16))}
	}
	return counts
}

// weightiest overwrites counts.
func (t *Terms) weightiest(counts []termCount) []termCount {
	// A positive float's bits sort as it does.
	order := make([]uint64, len(counts))
	for i, c := range counts {
		order[i] = uint64(^math.Float32bits(t.weight(c)))<<32 | uint64(c.Term)<<16 | uint64(c.Count)
	}
	slices.Sort(order)
	counts = counts[:min(len(order), profileTerms)]
	for i := range counts {
		counts[i] = termCount{uint16(order[i] >> 16), uint16(order[i])}
	}
	return counts
}

func (t *Terms) weigh(counts []termCount) models.Sparse {
	row := models.Sparse{Columns: make([]uint32, len(counts)), Values: make([]float32, len(counts))}
	for i, c := range counts {
		row.Columns[i], row.Values[i] = uint32(c.Term), t.weight(c)
	}
	kernel.Normalize(row.Values)
	return row
}

// BuildTerms lemmatises the vocabulary, and profiles every entity.
func BuildTerms(w *store.Writer, index *corpus.Index, meter progress.Meter) error {
	t := &Terms{}
	names, err := t.choose(index)
	if err != nil {
		return err
	}
	profiles := make([][]termCount, index.Entities.Len())
	task := meter.Start("profile subjects", int64(len(profiles)))
	defer task.Done()
	parallel.For(len(profiles), func(entity int) {
		profiles[entity] = t.termCounts(index.EntityDocument(entity))
		task.Add(1)
	})
	documents := make([]int, len(names))
	for _, counts := range profiles {
		for _, c := range counts {
			documents[c.Term]++
		}
	}
	for _, with := range documents {
		t.IDF = append(t.IDF, float32(IDF(with, len(profiles))))
	}
	parallel.For(len(profiles), func(entity int) { profiles[entity] = t.weightiest(profiles[entity]) })
	store.PutDictionary(w, "terms", names, nil)
	store.Put(w, "idf", t.IDF)
	store.Put(w, "token.terms", t.ofToken)
	store.PutLists(w, "profile.counts", profiles)
	return nil
}

// IDF is ln((total + 2) / (with + 1)), which is positive for any with ≤ total.
func IDF(with, total int) float64 { return math.Log(float64(total+2) / float64(with+1)) }

// choose sets ofToken, and returns the terms, the most frequent first.
func (t *Terms) choose(index *corpus.Index) ([]string, error) {
	lang := index.Language()
	lemmaOf, err := lang.Lemmatizer()
	if err != nil {
		return nil, err
	}
	counts := index.Counts()
	totals, tokens := map[string]uint64{}, map[string][]corpus.Token{}
	var names []string
	frequent := corpus.ByFrequency(counts, 1)
	for _, token := range frequent[:min(len(frequent), maxLemmatized)] {
		word, isEntity := index.Word(token)
		if isEntity || lang.IsFunctionWord(word) || utf8.RuneCountInString(word) < 2 || strings.ContainsFunc(word, unicode.IsDigit) {
			continue
		}
		lemma := lemmaOf(word)
		if totals[lemma] == 0 {
			names = append(names, lemma)
		}
		totals[lemma] += counts[token]
		tokens[lemma] = append(tokens[lemma], token)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(totals[b], totals[a]) })
	names = names[:min(len(names), maxTerms)]
	t.ofToken = slices.Repeat([]uint16{noTerm}, len(counts))
	for term, name := range names {
		for _, token := range tokens[name] {
			t.ofToken[token] = uint16(term)
		}
	}
	return names, nil
}
