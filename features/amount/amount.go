// Package amount says how much evidence there is, so that learners know how far to trust the rest.
package amount

import (
	"math"

	"github.com/triplescore/triplescore/features"
)

// Family has the amounts of evidence. It needs only a document.
var Family = features.Family{Name: "amount", Extractor: features.Extractor{Columns: columns, Prepare: prepare}}

var columns = []features.Column{
	{Name: "sentences"}, {Name: "article"}, {Name: "definition"}, {Name: "values"},
}

func prepare(s *features.Subject) features.Fill {
	d := s.Document()
	return func(group []*features.Value, rows [][]float64) {
		for _, row := range rows {
			copy(row, []float64{
				math.Log1p(float64(len(d.Mentions))),
				math.Log1p(float64(len(d.Article))),
				features.Indicator(s.Opening().Tokens != nil),
				math.Log(float64(len(group))),
			})
		}
	}
}
