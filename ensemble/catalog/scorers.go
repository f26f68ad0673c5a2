package catalog

import (
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/baseline"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/papers"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/models"
)

// The names of the scorers that others refer to.
const (
	// Ensemble is the default for a relation with enough scores.
	Ensemble = "ensemble"
	// Ranker is the default for one with votes, or with few scores.
	Ranker = "ranker"
	// LabelFree is the default for one without judgments.
	LabelFree = "label-free"
)

const (
	classes = data.MaxScore + 1
	// treeRows bounds the time and the size of a deep tree.
	treeRows = 4000
)

// In scorers, members come before what combines them.
var scorers = slices.Concat(baseline.Definitions, papers.Definitions, signalScorers, learners, []stack.Definition{ensemble})

var signalScorers = []stack.Definition{
	fromSignal("word-counting", "tfidf.cosine", relativeToBest),
	fromSignal("word-mle", "tfidf.mle", relativeToBest),
	fromSignal("word-classifier", "words.root", relativeToBest),
	fromSignal("entity-classifier", "entities.root", relativeToBest),
	fromSignal("path-ranking", "paths.probability", fromProbability),
	withOnlyValue(shipped.Trained.Fixed(LabelFree)),
}

var learners = []stack.Definition{
	withOnlyValue(shipped.Trained.Ranker(Ranker)),
	learner("ridge", func(stack.Shape) models.Learner { return models.Ridge{Lambda: 300} }),
	learner("logistic", func(stack.Shape) models.Learner { return models.Logistic{Lambda: 50, Top: data.MaxScore} }),
	learner("ordinal", func(stack.Shape) models.Learner { return models.Ordinal{Lambda: 80, Classes: classes} }),
	learner("svr", func(s stack.Shape) models.Learner {
		return models.SVR{C: 3, Epsilon: 0.5, Gamma: 0.4 / float64(s.Widths[0]), MaxRows: stack.MaxKernelRows}
	}),
	kernelRidge(),
	learner("forest", func(s stack.Shape) models.Learner {
		return models.Forest{Trees: 80, MinLeaf: 5, ColumnShare: 0.15, MaxRows: treeRows, Seed: s.Seed}
	}),
	learner("extra-trees", func(s stack.Shape) models.Learner {
		return models.Forest{Trees: 100, MinLeaf: 3, ColumnShare: 0.2, RandomCuts: true, MaxRows: treeRows, Seed: s.Seed}
	}),
	learner("boosting", func(s stack.Shape) models.Learner {
		return models.Boosting{Trees: 160, Depth: 3, MinLeaf: 8, Rate: 0.03, RowShare: 0.6, ColumnShare: 0.2, Seed: s.Seed}
	}),
	learner("cart", func(stack.Shape) models.Learner { return models.CART{Depth: 3} }),
	learner("cart-classifier", func(stack.Shape) models.Learner { return models.CARTClassifier{Depth: 3, Classes: classes} }),
}

// The ensemble reads no vector that is trained on the corpus. Those differ from run to run, and so would its scores.
var ensemble = stack.Definition{
	Name: Ensemble, Kind: stack.Combined, Learns: stack.FromScores, Adjustments: plausible, Mapping: mapping.Calibrated,
	Members: []string{
		"kernel-ridge", "svr", "logistic", "ordinal", "ridge", "extra-trees", "boosting", "forest", "cart", "cart-classifier", Ranker,
	},
	Scorer: stack.Combiner{Shrinkage: 300, Priors: map[string]float64{
		Ranker: 0.2, "kernel-ridge": 0.24, "svr": 0.08, "logistic": 0.08, "ordinal": 0.04, "ridge": 0.04,
		"extra-trees": 0.12, "boosting": 0.12, "forest": 0.04, "cart": 0.02, "cart-classifier": 0.02,
	}},
}

// kernelRidge also compares the values' vectors, since judges treat like values alike.
func kernelRidge() stack.Definition {
	const rows = stack.MaxKernelRows / 2
	d := learner("kernel-ridge", func(s stack.Shape) models.Learner {
		return models.KernelRidge{Lambda: 0.5, Gamma: 0.3 / float64(s.Widths[0]), Tail: s.Widths[1], TailWeight: 0.15, TailGamma: 3, MaxRows: rows}
	})
	d.Inputs, d.MaxGroups = append(d.Inputs, "direction.value."), rows
	return d
}

// EqualVotes is what a model of format 1 has for its scorer without judgments.
func EqualVotes(name string) stack.Definition {
	d := baseline.EqualVotes
	d.Name, d.Adjustments = name, plausible
	return d
}

func withOnlyValue(d stack.Definition) stack.Definition {
	d.Adjustments = []stack.Adjustment{{Name: "only value", Inputs: []string{"holders.only"}, Points: func(x []float64, score float64) float64 {
		return x[0] * onlyValueLift * (data.MaxScore - score)
	}}}
	return d
}

func fromSignal(name, signal string, rule stack.Rule) stack.Definition {
	return stack.Definition{Name: name, Kind: stack.Signal, Scorer: rule, Inputs: []string{signal}, Mapping: mapping.Round}
}

func learner(name string, regression stack.Regression) stack.Definition {
	return stack.Definition{
		Name: name, Kind: stack.Learner, Scorer: regression, Learns: stack.FromScores,
		Inputs: []string{stack.AllSignals}, Mapping: mapping.Round,
	}
}
