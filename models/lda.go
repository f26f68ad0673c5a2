package models

import (
	"math"
	"slices"
	"sync"
)

// LDA is latent Dirichlet allocation, by collapsed Gibbs sampling. It is made for very
// many small corpora.
type LDA struct {
	Topics, Sweeps int
	Alpha, Beta    float32 // positive priors: of a topic in a document, and of a term in a topic
	Seed           uint64
}

// TopTerms finds the topics of documents, which are lists of term ids below 2^20. For
// each topic it returns up to terms ids: the most frequent first, and ties by id.
// It is safe for concurrent use.
func (l LDA) TopTerms(documents [][]uint32, terms int) [][]uint32 {
	s := samplers.Get().(*gibbsSampler)
	defer samplers.Put(s)
	s.LDA = l
	s.load(documents)
	s.randomize()
	for range l.Sweeps {
		s.sweep()
	}
	return s.topTerms(terms)
}

var samplers = sync.Pool{New: func() any { return new(gibbsSampler) }}

// A gibbsSampler holds the topic of every token, and the counts that follow from them.
type gibbsSampler struct {
	LDA
	random     lcg
	tokens     []token
	vocabulary []uint32 // the term ids in use
	places     []uint32 // by term id: 1 + its place in vocabulary; all zero between loads

	// Counts by topic, held as floats to spare the inner loop a conversion.
	inDocument, ofTerm, total []float32

	inverse []float32 // scratch of redraw
	ranking []uint64  // scratch of topTerms
}

// A token knows where the counts of its document and of its term begin.
type token struct{ document, term, topic uint32 }

func (s *gibbsSampler) load(documents [][]uint32) {
	s.tokens, s.vocabulary = s.tokens[:0], s.vocabulary[:0]
	topics := uint32(s.Topics)
	for d, document := range documents {
		for _, id := range document {
			if missing := int(id) + 1 - len(s.places); missing > 0 {
				s.places = append(s.places, make([]uint32, missing)...)
			}
			if s.places[id] == 0 {
				s.vocabulary = append(s.vocabulary, id)
				s.places[id] = uint32(len(s.vocabulary))
			}
			s.tokens = append(s.tokens, token{document: uint32(d) * topics, term: (s.places[id] - 1) * topics})
		}
	}
	for _, id := range s.vocabulary {
		s.places[id] = 0
	}
	s.inDocument = zeros(s.inDocument, len(documents)*s.Topics)
	s.ofTerm = zeros(s.ofTerm, len(s.vocabulary)*s.Topics)
	s.total = zeros(s.total, s.Topics)
	s.inverse = zeros(s.inverse, s.Topics)
}

// randomize shuffles the tokens, and gives each a random topic.
func (s *gibbsSampler) randomize() {
	s.random = lcg(s.Seed)
	for i := range s.tokens {
		s.tokens[i].topic = uint32(s.random.intN(s.Topics))
		other := s.random.intN(i + 1)
		s.tokens[i], s.tokens[other] = s.tokens[other], s.tokens[i]
	}
	s.count(s.tokens, 1)
}

// Tokens are drawn a block at a time, so that no draw waits for the counts of the one
// before; that doubles the speed. The tokens of a block do not see each other, so a block
// is a small random share of all, and a single token in the smallest corpora.
const (
	maxBlockSize = 16
	minBlocks    = 16
)

func (s *gibbsSampler) sweep() {
	size := min(max(len(s.tokens)/minBlocks, 1), maxBlockSize)
	for block := range slices.Chunk(s.tokens, size) {
		s.count(block, -1)
		s.redraw(block)
		s.count(block, 1)
	}
}

func (s *gibbsSampler) count(tokens []token, change float32) {
	inDocument, ofTerm, total := s.inDocument, s.ofTerm, s.total
	for _, t := range tokens {
		inDocument[t.document+t.topic] += change
		ofTerm[t.term+t.topic] += change
		total[t.topic] += change
	}
}

// redraw draws the topic k of each token, which the counts must leave out, from
//
//	P(k) ∝ (inDocument[k] + Alpha) * (ofTerm[k] + Beta) / (total[k] + V*Beta)
//
// where V is the size of the vocabulary (Griffiths and Steyvers, "Finding scientific
// topics", 2004, equation 5).
func (s *gibbsSampler) redraw(tokens []token) {
	alpha, beta, inverse, random := s.Alpha, s.Beta, s.inverse, s.random
	for k := range inverse {
		inverse[k] = 1 / (s.total[k] + beta*float32(len(s.vocabulary)))
	}
	for i, t := range tokens {
		inDocument, ofTerm := s.inDocument[t.document:][:len(inverse)], s.ofTerm[t.term:][:len(inverse)]
		weight := func(k int) float32 { return (inDocument[k] + alpha) * (ofTerm[k] + beta) * inverse[k] }
		var sum float32
		for k := range inverse {
			sum += weight(k)
		}
		// Sign bits count the topics that the draw passes: a branch would be mispredicted.
		var topic uint32
		shortfall := -sum * random.fraction()
		for k := range len(inverse) - 1 {
			shortfall += weight(k)
			topic += math.Float32bits(shortfall) >> 31
		}
		tokens[i].topic = topic
	}
	s.random = random
}

func (s *gibbsSampler) topTerms(terms int) [][]uint32 {
	top := make([][]uint32, s.Topics)
	ids := make([]uint32, 0, min(s.Topics*terms, len(s.tokens)))
	for k := range top {
		s.ranking = s.ranking[:0]
		for place, id := range s.vocabulary {
			if count := uint32(s.ofTerm[place*s.Topics+k]); count > 0 {
				s.ranking = append(s.ranking, uint64(^count)<<32|uint64(id)) // falling count, then rising id
			}
		}
		slices.Sort(s.ranking)
		start := len(ids)
		for _, entry := range s.ranking[:min(terms, len(s.ranking))] {
			ids = append(ids, uint32(entry))
		}
		top[k] = slices.Clip(ids[start:])
	}
	return top
}

func zeros(s []float32, n int) []float32 {
	s = resize(s, n)
	clear(s)
	return s
}

// An lcg is a linear congruential generator with Knuth's MMIX constants. Unlike
// math/rand, it is inlined.
type lcg uint64

// next returns the top 31 bits, which are the most random.
func (g *lcg) next() int64 {
	*g = *g*6364136223846793005 + 1442695040888963407
	return int64(*g >> 33)
}

func (g *lcg) fraction() float32 { return float32(g.next()) / (1 << 31) }
func (g *lcg) intN(n int) int    { return int(g.next() * int64(n) >> 31) }
