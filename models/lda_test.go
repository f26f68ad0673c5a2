package models

import (
	"math"
	"reflect"
	"testing"
)

const plantedSpacing = 200_000

// plantedDocuments draws each document from one of five topics, which have 20 terms each.
func plantedDocuments(n int, seed uint64) [][]uint32 {
	random, documents := newRandom(seed), make([][]uint32, n)
	for d := range documents {
		for range 12 {
			documents[d] = append(documents[d], uint32(d%5*plantedSpacing+random.IntN(20)))
		}
	}
	return documents
}

// recovered counts the planted topics that hold all the top terms of some topic.
func recovered(top [][]uint32) int {
	found := map[uint32]bool{}
	for _, ids := range top {
		sources := map[uint32]bool{}
		for _, id := range ids {
			sources[id/plantedSpacing] = true
		}
		if len(sources) == 1 {
			found[ids[0]/plantedSpacing] = true
		}
	}
	return len(found)
}

func TestLDARecoversPlantedTopics(t *testing.T) {
	found := 0
	for seed := range uint64(20) {
		lda, documents := LDA{Topics: 5, Sweeps: 30, Alpha: 0.5, Beta: 0.1, Seed: seed}, plantedDocuments(100, seed)
		top := lda.TopTerms(documents, 10)
		if !reflect.DeepEqual(lda.TopTerms(documents, 10), top) {
			t.Fatal("a second run differs")
		}
		found += recovered(top)
	}
	if found < 90 {
		t.Errorf("found %d of 100 topics", found)
	}
}

// Two tokens of one document, with unlike terms, share one of two topics at the odds
// (Alpha+1) * Beta/(1+2*Beta) to Alpha/2.
func TestLDASamplesThePosterior(t *testing.T) {
	const runs = 4000
	together := 0.0
	for seed := range uint64(runs) {
		top := LDA{Topics: 2, Sweeps: 3, Alpha: 0.5, Beta: 0.5, Seed: seed}.TopTerms([][]uint32{{1, 2}}, 2)
		together += math.Abs(float64(len(top[0]) - 1))
	}
	wantClose(t, "share", []float64{together / runs}, []float64{0.6}, 0.025)
}

func TestLDARanksByCountAndThenID(t *testing.T) {
	lda := LDA{Topics: 1, Sweeps: 2, Alpha: 1, Beta: 1}
	if got := lda.TopTerms([][]uint32{{9, 1<<20 - 1, 4}, {}, {1<<20 - 1, 0}}, 3); !reflect.DeepEqual(got, [][]uint32{{1<<20 - 1, 0, 4}}) {
		t.Errorf("got %v", got)
	}
	if got := lda.TopTerms(nil, 3); len(got) != 1 || len(got[0]) != 0 {
		t.Errorf("got %v from no documents", got)
	}
}

func BenchmarkLDA(b *testing.B) {
	lda, documents := LDA{Topics: 5, Sweeps: 30, Alpha: 0.5, Beta: 0.1}, plantedDocuments(100, 1)
	b.ReportAllocs()
	for b.Loop() {
		lda.TopTerms(documents, 10)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*lda.Sweeps*len(documents)*len(documents[0])), "ns/token")
}
