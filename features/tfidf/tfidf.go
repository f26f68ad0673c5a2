// Package tfidf compares a subject's words with those of each value's holders: the word
// counting and word MLE scorers of Bast et al. (2015), as in Ding et al. (2017).
package tfidf

import (
	"fmt"
	"math"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// Family has the signals of the values' word distributions.
var Family = knowledge.Family{Name: "tfidf", Reads: knowledge.Text | knowledge.Profiles | knowledge.Vectors, Stages: []*knowledge.Stage{stage}, Load: load}

var stage = &knowledge.Stage{Name: "tfidf", Version: 1, Reads: knowledge.Text | knowledge.Profiles, Fit: fit}

var columns = []features.Column{
	{Name: "cosine", Flags: features.Ranked | features.Faded},   // to the value's TF-IDF vector: word counting
	{Name: "contrast", Flags: features.Ranked | features.Faded}, // to that vector less everybody's
	{Name: "mle", Flags: features.Ranked | features.Faded},
}

// A distribution holds P(term | class) for one cross-fitting part, with a row for each term.
type distribution struct {
	terms      store.Matrix
	background []float32
	// norms are those of each class's column, and of that column less the background.
	norms, contrastNorms []float32
}

func load(r *knowledge.Relation) features.Extractor {
	stored := r.Stage(stage)
	var parts [features.Parts]distribution
	for part := range parts {
		floats := func(name string) []float32 { return store.Get[float32](stored, fmt.Sprint(name, part)).All() }
		parts[part] = distribution{store.GetMatrix(stored, fmt.Sprint("terms", part)), floats("background"), floats("norms"), floats("contrasts")}
	}
	return features.Extractor{Columns: columns, Prepare: func(s *features.Subject) features.Fill {
		return parts[s.Part].prepare(s, r.Profile(s))
	}}
}

// fit makes one document for each value: the sum of its holders' profiles. A subject
// with n values gives each 1/n² of its own, so those who hold only that value count most.
func fit(r *knowledge.Relation, w *store.Writer) error {
	examples := knowledge.Examples(r, "word counts", knowledge.MaxExamples, func(s *features.Subject, _ []uint32) (models.Sparse, bool) {
		return r.Profile(s), len(r.Profile(s).Columns) > 0
	})
	parallel.For(features.Parts, func(part int) {
		terms := kernel.NewMatrix(r.Terms.Len(), len(r.Classes))
		background := make([]float32, terms.Rows)
		for _, x := range examples {
			if x.Part == part {
				continue
			}
			classes, weight := r.ClassesOf(x.Held), 1/float32(len(x.Held)*len(x.Held))
			for i, term := range x.Data.Columns {
				background[term] += x.Data.Values[i]
				for _, class := range classes {
					terms.Row(int(term))[class] += weight * x.Data.Values[i]
				}
			}
		}
		norms, contrastNorms := normalize(terms, background)
		store.PutCompactMatrix(w, fmt.Sprint("terms", part), terms)
		store.Put(w, fmt.Sprint("background", part), background)
		store.Put(w, fmt.Sprint("norms", part), norms)
		store.Put(w, fmt.Sprint("contrasts", part), contrastNorms)
	})
	return nil
}

// tiny keeps a class with no words from dividing by zero.
const tiny = 1e-12

// normalize makes the background and each column sum to 1.
func normalize(terms kernel.Matrix, background []float32) (norms, contrastNorms []float32) {
	totals := make([]float32, terms.Cols)
	var total float32
	for term, weight := range background {
		kernel.Axpy(1, terms.Row(term), totals)
		total += weight
	}
	norms, contrastNorms = make([]float32, terms.Cols), make([]float32, terms.Cols)
	for term := range background {
		background[term] /= total + tiny
		row := terms.Row(term)
		for class := range row {
			row[class] /= totals[class] + tiny
			contrast := row[class] - background[term]
			norms[class] += row[class] * row[class]
			contrastNorms[class] += contrast * contrast
		}
	}
	for class := range norms {
		norms[class] = float32(math.Sqrt(float64(norms[class]))) + tiny
		contrastNorms[class] = float32(math.Sqrt(float64(contrastNorms[class]))) + tiny
	}
	return norms, contrastNorms
}

func (d *distribution) prepare(s *features.Subject, profile models.Sparse) features.Fill {
	cosines, contrasts := make([]float32, d.terms.Cols), make([]float32, d.terms.Cols)
	d.terms.WeightedSum(cosines, profile.Columns, profile.Values)
	var common float32
	for i, term := range profile.Columns {
		common += profile.Values[i] * d.background[term]
	}
	for class, dot := range cosines {
		cosines[class], contrasts[class] = dot/d.norms[class], (dot-common)/d.contrastNorms[class]
	}
	return func(group []*features.Value, rows [][]float64) {
		shares := mixtureShares(d.likelihoods(s, profile.Columns, group), profile.Values)
		for i, v := range group {
			copy(rows[i], []float64{v.Mix(s, cosines), v.Mix(s, contrasts), math.Sqrt(float64(shares[i]))})
		}
	}
}

// likelihoods has a row of P(term | source) over the profile's terms for each value of
// the group, and last for the background.
func (d *distribution) likelihoods(s *features.Subject, terms []uint32, group []*features.Value) kernel.Matrix {
	m := kernel.NewMatrix(len(group)+1, len(terms))
	for i, v := range group {
		for _, blend := range v.Blends[s.Part] {
			d.terms.AddColumn(m.Row(i), terms, int(blend.Class), blend.Weight)
		}
	}
	background := m.Row(len(group))
	for t, term := range terms {
		background[t] = d.background[term] + tiny
	}
	return m
}
