package witness

import (
	"maps"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/store"
)

// Thesis has the counts of Booth (2018) under each of its weightings, as features.RelativeCount.
var Thesis = knowledge.Family{Name: "thesis", Reads: knowledge.Text | knowledge.Names, Stages: []*knowledge.Stage{idfStage}, Load: loadThesis}

var idfStage = &knowledge.Stage{Name: "witness", Reads: knowledge.Text | knowledge.Names, Fit: func(r *knowledge.Relation, w *store.Writer) error {
	store.Put(w, "idf", inverseFrequencies(r))
	return nil
}}

// The weightings.
const (
	tf      = iota // sentences with the name, an alias or a plural
	literal        // sentences with a one-word name, exactly
	binary         // 1 if tf is not 0
	tfidf          // tf times the value's inverse frequency among subjects (section 5.4)
	weightings
)

// idfSample is how many subjects tell how widespread a value's name is.
const idfSample = 10000

// idf has the inverse frequency of each listed value, and last that of any other.
type idf []float64

func loadThesis(r *knowledge.Relation) features.Extractor {
	var columns []features.Column
	for _, name := range [weightings]string{"tf", "literal", "binary", "tfidf"} {
		columns = append(columns, features.CountColumns(name)...)
	}
	return features.Extractor{Columns: columns, Prepare: idf(store.Get[float64](r.Stage(idfStage), "idf").All()).prepare}
}

func inverseFrequencies(r *knowledge.Relation) []float64 {
	examples := knowledge.Examples(r, "witnesses", idfSample, func(s *features.Subject, _ []uint32) (named []uint32, ok bool) {
		for value, w := range s.AllWitnesses() {
			if features.CountSentences(w.Mentions, lexicon.Given) > 0 {
				named = append(named, value)
			}
		}
		return named, len(s.Document().Mentions) > 0
	})
	subjects := make([]int, r.KB.Values.Len()+1)
	for _, x := range examples {
		for _, value := range x.Data {
			subjects[value]++
		}
	}
	inverse := make([]float64, len(subjects))
	for value, with := range subjects {
		inverse[value] = knowledge.IDF(with, len(examples))
	}
	return inverse
}

func (inverse idf) weigh(value uint32, w features.Witnesses) [weightings]float64 {
	count := float64(features.CountSentences(w.Mentions, lexicon.Given))
	return [...]float64{
		tf:      count,
		literal: float64(features.CountSentences(w.Mentions, lexicon.Literal)),
		binary:  min(count, 1),
		tfidf:   count * inverse[min(value, uint32(len(inverse)-1))],
	}
}

func (inverse idf) prepare(s *features.Subject) features.Fill {
	all := s.AllWitnesses()
	var counts [weightings][]float64
	for _, value := range slices.Sorted(maps.Keys(all)) {
		for i, count := range inverse.weigh(value, *all[value]) {
			counts[i] = append(counts[i], count)
		}
	}
	var sums [weightings]features.RelativeCount
	for i := range sums {
		sums[i] = features.SumUp(counts[i], len(inverse)-1)
	}
	return features.EachValue(func(v *features.Value, row []float64) {
		for i, weight := range inverse.weigh(v.Number, s.Witnesses(v)) {
			sums[i].Of(v, weight).Put(row[i*features.CountWidth:])
		}
	})
}
