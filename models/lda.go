package models

import (
	"math"
	"slices"
	"sync"
)

// LDA is latent Dirichlet allocation, made for very many small corpora.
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
	s.assignAtRandom()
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

	inverse, cumulative []float32 // by topic: 1 / (total + V*Beta), and scratch
	ranking             []uint64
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
	s.inverse = resize(s.inverse, s.Topics)
	s.cumulative = resize(s.cumulative, s.Topics)
}

func (s *gibbsSampler) assignAtRandom() {
	s.random = lcg(s.Seed)
	for i := range s.tokens {
		t := &s.tokens[i]
		s.random = s.random.next()
		t.topic = uint32(float64(s.random.fraction()) * float64(s.Topics))
		s.inDocument[t.document+t.topic]++
		s.ofTerm[t.term+t.topic]++
		s.total[t.topic]++
	}
}

// sweep draws the topic k of each token anew, from
//
//	P(k) ∝ (inDocument[k] + Alpha) * (ofTerm[k] + Beta) / (total[k] + V*Beta)
//
// where the counts leave the token out and V is the size of the vocabulary (Griffiths
// and Steyvers, "Finding scientific topics", 2004, equation 5).
func (s *gibbsSampler) sweep() {
	topics := s.Topics
	total, inverse, cumulative := s.total[:topics], s.inverse[:topics], s.cumulative[:topics]
	alpha, beta, smoothing := s.Alpha, s.Beta, s.Beta*float32(len(s.vocabulary))
	for k := range inverse {
		inverse[k] = 1 / (total[k] + smoothing)
	}
	for i := range s.tokens {
		t := &s.tokens[i]
		inDocument, ofTerm := s.inDocument[t.document:][:topics], s.ofTerm[t.term:][:topics]
		count := func(k uint32, change float32) {
			inDocument[k] += change
			ofTerm[k] += change
			total[k] += change
			inverse[k] = 1 / (total[k] + smoothing)
		}
		count(t.topic, -1)
		var sum float32
		for k := range cumulative {
			sum += (inDocument[k] + alpha) * (ofTerm[k] + beta) * inverse[k]
			cumulative[k] = sum
		}
		s.random = s.random.next()
		t.topic = countBelow(cumulative[:topics-1], sum*s.random.fraction())
		count(t.topic, 1)
	}
}

// countBelow adds up sign bits, because a branch on a random draw is mispredicted.
func countBelow(x []float32, limit float32) (count uint32) {
	for _, v := range x {
		count += math.Float32bits(v-limit) >> 31
	}
	return count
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

func (g lcg) next() lcg { return g*6364136223846793005 + 1442695040888963407 }

// fraction is in [0, 1). It takes the top bits, which are the most random.
func (g lcg) fraction() float32 { return float32(int32(g>>40)) / (1 << 24) }
