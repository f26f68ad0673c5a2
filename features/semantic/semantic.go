// Package semantic is the semantic relation model of Booth (2018), section 4.4.
//
// A subject's text is reduced to a few lemmas, and each of those is expanded into its ten
// nearest words: the corpus vocabulary model. Each value's words are expanded likewise: the
// relational vocabulary model. The witnesses are the pairs of one word from each that are
// equal, or that are close. No part-of-speech filter comes before LDA.
package semantic

import (
	"cmp"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
)

// A Reduction picks the lemmas that stand for a subject's text.
type Reduction int

const (
	// LDA takes the top five terms of five topics.
	LDA Reduction = iota
	// Raw takes every lemma, once.
	Raw
	// TFIDF takes as many terms as LDA does, by TF-IDF and weighted by it (section 5.4).
	TFIDF
)

// threshold is the least cosine of a pair that vectorial capture counts.
const threshold = 0.55

// A Model is one of the variants of the thesis.
type Model struct {
	Reduction Reduction
	// Vectorial sums the cosines of close pairs, where intersection counts equal ones.
	Vectorial bool
	// Space, with a SpaceName that is fit for a file name, replaces the GloVe vectors.
	Space     *knowledge.Space
	SpaceName string
}

// Family returns the model's signals: a features.RelativeCount named "witnesses", and its "ratio" to the highest.
func (m Model) Family(name string) knowledge.Family {
	stages := []*knowledge.Stage{m.thesaurusStage(), m.vocabulariesStage()}
	return knowledge.Family{Name: name, Reads: knowledge.Text | knowledge.Profiles, Stages: stages, Load: m.load}
}

func (m Model) space(r *knowledge.Relation) *knowledge.Space { return cmp.Or(m.Space, r.Words) }

type extractor struct {
	Model
	reduce    func(*features.Subject) (terms []uint32, weights []float32)
	thesaurus store.Lists[uint32]
	listed    []vocabulary
	unlisted  *lru.Cache[string, vocabulary]
	// users lists the values in whose vocabulary each word is, once for each time.
	users [][]uint32
	// These serve vectorial capture, and are filled as words are met.
	usedVectors func() used
	close       []atomic.Pointer[[]entry]
}

// cachedValues is how many unlisted values' vocabularies are kept, since each takes a search.
const cachedValues = 4096

func (m Model) load(r *knowledge.Relation) features.Extractor {
	e := &extractor{Model: m, reduce: m.Reduction.load(r), thesaurus: store.GetLists[uint32](r.Stage(m.thesaurusStage()), "synonyms")}
	r.Stage(m.vocabulariesStage()).Value("values", &e.listed)
	e.Space = m.space(r)
	e.users = make([][]uint32, min(e.Space.Units.Rows, thesaurusWords))
	e.usedVectors, e.close = sync.OnceValue(e.gatherUsed), make([]atomic.Pointer[[]entry], len(e.users))
	e.unlisted, _ = lru.New[string, vocabulary](cachedValues) // it fails only for a size below 1
	for value, v := range e.listed {
		for _, row := range v.Rows {
			e.users[row] = append(e.users[row], uint32(value))
		}
	}
	ratio := features.Column{Name: "ratio", Flags: features.Private | features.Ranked | features.Faded}
	return features.Extractor{Columns: append(features.CountColumns("witnesses"), ratio), Prepare: e.prepare}
}

func (reduction Reduction) load(r *knowledge.Relation) func(*features.Subject) ([]uint32, []float32) {
	switch reduction {
	case Raw:
		return func(s *features.Subject) ([]uint32, []float32) {
			return r.Terms.Count(s.Document()).Columns, nil
		}
	case TFIDF:
		return func(s *features.Subject) ([]uint32, []float32) {
			profile := r.Profile(s)
			return profile.Columns[:min(len(profile.Columns), topics*termsPerTopic)], profile.Values
		}
	}
	topicTerms := loadTopics(r)
	return func(s *features.Subject) ([]uint32, []float32) { return topicTerms(s), nil }
}

// An entry is a word of a subject's corpus vocabulary model.
type entry struct {
	row    uint32
	weight float64
}

func (e *extractor) corpusVocabulary(s *features.Subject) []entry {
	terms, weights := e.reduce(s)
	entries := make([]entry, 0, len(terms)*synonyms)
	for i, term := range terms {
		weight := 1.0
		if weights != nil {
			weight = float64(weights[i])
		}
		for _, row := range e.thesaurus.At(int(term)) {
			entries = append(entries, entry{row, weight})
		}
	}
	return entries
}

// capture sums the witnesses between one word and a corpus vocabulary.
func (e *extractor) capture(row uint32, entries []entry) (sum float64) {
	vector := e.Space.Units.Row(int(row))
	for _, entry := range entries {
		if !e.Vectorial {
			sum += entry.weight * features.Indicator(entry.row == row)
		} else if cosine := kernel.Dot(vector, e.Space.Units.Row(int(entry.row))); cosine >= threshold {
			sum += entry.weight * float64(cosine)
		}
	}
	return sum
}

// closeTo returns the words of the listed values' vocabularies that a word captures, with their cosines.
func (e *extractor) closeTo(row uint32) []entry {
	if known := e.close[row].Load(); known != nil {
		return *known
	}
	used, found := e.usedVectors(), []entry{}
	cosines := make([]float32, len(used.rows))
	used.vectors.MulVec(cosines, e.Space.Units.Row(int(row)))
	for i, cosine := range cosines {
		if cosine >= threshold {
			found = append(found, entry{used.rows[i], float64(cosine)})
		}
	}
	e.close[row].Store(&found)
	return found
}

// used holds the words that are in any listed value's vocabulary.
type used struct {
	rows    []uint32
	vectors kernel.Matrix
}

func (e *extractor) gatherUsed() (u used) {
	for row, users := range e.users {
		if users != nil {
			u.rows = append(u.rows, uint32(row))
		}
	}
	u.vectors = kernel.NewMatrix(len(u.rows), e.Space.Units.Cols)
	for i, row := range u.rows {
		copy(u.vectors.Row(i), e.Space.Units.Row(int(row)))
	}
	return u
}

// countListed has a count for each listed value.
func (e *extractor) countListed(entries []entry) []float64 {
	counts := make([]float64, len(e.listed))
	add := func(row uint32, weight float64) {
		for _, value := range e.users[row] {
			counts[value] += weight * e.listed[value].Weight
		}
	}
	for _, own := range entries {
		if !e.Vectorial {
			add(own.row, own.weight)
			continue
		}
		for _, pair := range e.closeTo(own.row) {
			add(pair.row, own.weight*pair.weight)
		}
	}
	return counts
}

func (e *extractor) countUnlisted(r *features.Reader, v *features.Value, entries []entry) (count float64) {
	own, ok := e.unlisted.Get(v.Name)
	if !ok {
		own = vocabularies(r, e.Space, []string{v.Name})[0]
		e.unlisted.Add(v.Name, own)
	}
	for _, row := range own.Rows {
		count += own.Weight * e.capture(row, entries)
	}
	return count
}

func (e *extractor) prepare(s *features.Subject) features.Fill {
	entries := e.corpusVocabulary(s)
	counts := e.countListed(entries)
	sums := features.SumUp(counts, len(e.listed))
	return features.EachValue(func(v *features.Value, row []float64) {
		var count features.RelativeCount
		if v.Listed() {
			count = sums.Of(v, counts[v.Number])
		} else {
			count = sums.Of(v, e.countUnlisted(s.Reader, v, entries))
		}
		if count.Put(row); count.High > 0 {
			row[features.CountWidth] = count.Count / count.High
		}
	})
}
