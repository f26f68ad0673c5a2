package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSpellings(t *testing.T) {
	names := []string{"Ann Roe Jr.", "Søren Kierkegaard", "Antonín Dvořák", "Ann Roe", "Jean-Paul Sartre", "李白", "?!", "Joanna"}
	for query, want := range map[string][]int{
		"ann roe": {3, 0}, "ROE an": {0, 3}, "soren": {1}, "dvorak": {2}, "Dvořák": {2}, "paul": {4}, "jean_paul": {4}, "李": {5}, "anna": nil, "?": nil, "": nil,
	} {
		if got := New(names).Find(query, 5); !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
}

func TestFindsWhatAPlainLoopDoes(t *testing.T) {
	name := rapid.StringMatching(`[ab]{1,3}( [ab]{1,3}){0,2}`)
	rapid.Check(t, func(t *rapid.T) {
		names, query, limit := rapid.SliceOf(name).Draw(t, "names"), name.Draw(t, "query"), rapid.IntRange(0, 6).Draw(t, "limit")
		var exact, others []int
		for i, name := range names {
			lacks := func(typed string) bool {
				return !slices.ContainsFunc(strings.Fields(name), func(word string) bool { return strings.HasPrefix(word, typed) })
			}
			if name == query {
				exact = append(exact, i)
			} else if !slices.ContainsFunc(strings.Fields(query), lacks) {
				others = append(others, i)
			}
		}
		want := slices.Concat(exact, others)
		if got := New(names).Find(query, limit); !slices.Equal(got, want[:min(limit, len(want))]) {
			t.Fatalf("got %v, want the first %d of %v", got, limit, want)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	random, names := rand.New(rand.NewPCG(1, 1)), make([]string, 385_000)
	for i := range names {
		names[i] = fmt.Sprintf("%x %x", random.Uint32()>>8, random.Uint32())
	}
	x := New(names)
	for _, query := range []string{"a", "abc de", "a b c", "nobody"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				x.Find(query, 20)
			}
		})
	}
}
