// Package papers has the scorers of Booth (2018), "the thesis", and of Chen et al. (2017), Team
// Radicchio. Package reproduce measures them beside their published tables.
package papers

import (
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/models"
)

// TwoToFive is the clip of the thesis's final model.
var TwoToFive = mapping.Clip{Low: 2, High: 5}

// Systems name the scorer that each paper ends with.
var Systems = []string{"thesis", "radicchio"}

// Definitions are the papers' scorers.
var Definitions = []stack.Definition{
	Counting("witness", "thesis.tf"),
	Counting("witness-binary", "thesis.binary"),
	Counting("witness-tfidf", "thesis.tfidf"),
	Counting("semantic", "semantic.witnesses"),
	Counting("semantic-raw", "semantic-raw.witnesses"),
	Counting("semantic-tfidf", "semantic-tfidf.witnesses"),
	Counting("semantic-vectorial", "semantic-vectorial.witnesses"),
	finalModel("thesis", "thesis.tf"),
	finalModel("thesis-literal", "thesis.literal"),
	regression("radicchio", "vectors.subject.", "vectors.value."),
	regression("freebase-svr", "attributes.subject.", "vectors.value."),
	regression("concatenated", "vectors.subject.", "attributes.subject.", "vectors.value."),
	combination("radicchio-average", 0, false),
	combination("radicchio-trained", 1, true),
}

// Counting is a scorer of the thesis, over the columns of a features.RelativeCount.
func Counting(name, count string) stack.Definition {
	return stack.Definition{
		Name: name, Kind: stack.Paper, Scorer: stack.Rule(fromCounts), Mapping: mapping.MinMax,
		Inputs: []string{count, count + ".low", count + ".high", count + ".total"},
	}
}

func fromCounts(rows [][]float64) []mapping.Estimate {
	estimates := make([]mapping.Estimate, len(rows))
	for i, row := range rows {
		estimates[i] = mapping.FromCounts(row[0], row[1], row[2], row[3])
	}
	return estimates
}

// finalModel is that of the thesis, section 4.6.
func finalModel(name, count string) stack.Definition {
	d := Counting(name, count)
	d.Mapping, d.Clip = mapping.MapLog, TwoToFive
	return d
}

// regression is one of Chen et al., with their settings.
func regression(name string, inputs ...string) stack.Definition {
	svr := func(stack.Shape) models.Learner { return models.SVR{C: 10, Epsilon: 0.1, MaxRows: stack.MaxKernelRows} }
	return stack.Definition{
		Name: name, Kind: stack.Paper, Scorer: stack.Regression(svr), Learns: stack.FromScores, PerRelation: true,
		MaxGroups: stack.MaxKernelRows, Inputs: inputs, Mapping: mapping.Round,
	}
}

// combination is one of their two ensembles.
func combination(name string, shrinkage float64, perRelation bool) stack.Definition {
	return stack.Definition{
		Name: name, Kind: stack.Paper, Learns: stack.FromScores, PerRelation: perRelation, Mapping: mapping.Round,
		Members: []string{"radicchio", "freebase-svr"},
		Scorer:  stack.Combiner{Priors: map[string]float64{"radicchio": 0.5, "freebase-svr": 0.5}, Shrinkage: shrinkage},
	}
}
