// Package salience says how much a subject's own text makes of a value: how early and how often it
// names it, and how close its first words are to the value in meaning. It needs only a document, and
// compares words by the built-in table, so its signals mean the same in every model.
package salience

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/features"
)

// Family has the signals of what the text makes of a value.
var Family = features.Family{Name: "salience", Extractor: features.Extractor{Columns: columns, Prepare: prepare}}

const (
	order   = iota // 0 for the first value that the text names, and falling as −log of the rank
	early          // how soon the text first names it, from 1 to 0
	count          // log of how often the lead names it, early mentions counting more
	beside         // log of how often a sentence names it near the subject
	similar        // how close the first words are to it: the 3-norm of their cosines
	support        // the same without its own words: how much else in the text is about such things
	title          // the cosine of the disambiguator in the subject's name
	text           // how much text there is, from 0 to 1
)

var columns = []features.Column{
	order:   {Name: "order"},
	early:   {Name: "early"},
	count:   {Name: "count"},
	beside:  {Name: "beside"},
	similar: {Name: "similar"},
	support: {Name: "support"},
	title:   {Name: "title"},
	text:    {Name: "text"},
}

func prepare(s *features.Subject) features.Fill {
	l, m := layoutOf(s), newMeaning(s)
	return func(group []*features.Value, rows [][]float64) {
		places := make([]float64, len(group))
		for i, v := range group {
			n, row := l.naming(v), rows[i]
			places[i], row[early], row[count], row[beside], row[text] = n.first, n.early, math.Log1p(n.count), math.Log1p(n.beside), l.amount()
		}
		for i, rivals := range rivalsBefore(places) {
			rows[i][order] = -math.Log1p(rivals)
		}
		m.fill(group, rows)
	}
}

// mentionsForHalf is how many sentences that just mention a subject say half as much as its definition.
const mentionsForHalf = 10

func (l *layout) amount() float64 {
	if len(l.lead) > 0 {
		return 1
	}
	mentions := float64(len(l.subject.Document().Mentions))
	return mentions / (mentions + mentionsForHalf)
}

// rivalsBefore returns the weighted number of places that are earlier than each. A late one counts
// for less: far into a text, the order is mostly that of time.
func rivalsBefore(places []float64) []float64 {
	sorted := make([]int, len(places))
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortFunc(sorted, func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	rivals := make([]float64, len(places))
	var earlier, seen float64
	for k, i := range sorted {
		if k > 0 && places[i] > places[sorted[k-1]] {
			earlier = seen
		}
		rivals[i], seen = earlier, seen+fade(places[i], lateHalf)
	}
	return rivals
}

// shareDecay is the power of its rank by which a value's share falls.
const shareDecay = 2.5

// Shares gives each value of a group its chance of being the main one by order of mention alone, and
// says whether the text names it. It is much quicker than the Family.
func Shares(s *features.Subject, group []*features.Value) (shares []float64, named []bool) {
	l, places := layoutOf(s), make([]float64, len(group))
	for i, v := range group {
		n := l.naming(v)
		places[i], named = n.first, append(named, n.sure)
	}
	shares = rivalsBefore(places)
	for i, rivals := range shares {
		shares[i] = math.Pow(1+rivals, -shareDecay)
	}
	floats.Scale(1/floats.Sum(shares), shares)
	return shares, named
}
