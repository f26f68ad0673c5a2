package embedding

import (
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
)

// Family has the cosines between a subject and a value, in both spaces.
var Family = knowledge.Family{Name: "embedding", Reads: knowledge.Text | knowledge.Profiles | knowledge.Vectors | knowledge.GloVe | knowledge.Embedding, Load: loadCosines}

// textTerms is how many of a profile's weightiest terms make the vector of the subject's text.
const textTerms = 30

func loadCosines(r *knowledge.Relation) features.Extractor {
	columns := []features.Column{
		{Name: "entity", Flags: features.Private | features.Ranked | features.Faded},
		{Name: "text", Flags: features.Ranked | features.Faded},
	}
	return features.Extractor{Columns: columns, Prepare: func(s *features.Subject) features.Fill {
		profile, textVector := r.Profile(s), r.Vectors.Direction(nil)
		for i, term := range profile.Columns[:min(len(profile.Columns), textTerms)] {
			if vector := r.TermVector(term); vector != nil {
				kernel.Axpy(profile.Values[i], vector, textVector)
			}
		}
		kernel.Normalize(textVector)
		var own []float32
		if row, ok := r.EntityRow(s.Document().Self); ok {
			own = r.Embedding.Units.Row(row)
		}
		return features.EachValue(func(v *features.Value, row []float64) {
			if own != nil {
				row[0] = float64(kernel.Dot(own, r.Embedding.Direction(v.Words)))
			}
			row[1] = float64(kernel.Dot(textVector, v.Direction))
		})
	}}
}

// Vectors has the rows of Chen et al. (2017), section 2.3.1: the subject's word2vec vector,
// or zeros, and the mean GloVe vector of the value's words.
var Vectors = knowledge.Family{Name: "vectors", Reads: Family.Reads, Load: loadVectors}

func loadVectors(r *knowledge.Relation) features.Extractor {
	width := r.Embedding.Units.Cols
	columns := slices.Concat(features.Wide("subject", width), features.Wide("value", r.Words.Units.Cols))
	return features.Extractor{Columns: columns, Prepare: func(s *features.Subject) features.Fill {
		subject := make([]float32, width)
		if row, ok := r.EntityRow(s.Document().Self); ok {
			r.Embedding.AddTo(subject, row, 1)
		}
		return features.EachValue(func(v *features.Value, row []float64) {
			features.Widen(row, subject)
			features.Widen(row[width:], r.Words.Mean(v.Words))
		})
	}}
}

// Direction has the value's vector at unit length, by which a learner can tell that
// judges treat like values alike.
var Direction = knowledge.Family{Name: "direction", Reads: knowledge.Vectors, Load: func(r *knowledge.Relation) features.Extractor {
	fill := features.EachValue(func(v *features.Value, row []float64) { features.Widen(row, v.Direction) })
	return features.Extractor{
		Columns: features.Wide("value", len(r.Vectors.Direction(nil))),
		Prepare: func(*features.Subject) features.Fill { return fill },
	}
}}
