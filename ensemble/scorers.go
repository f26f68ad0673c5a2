package ensemble

import (
	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/models"
)

// The names of the scorers that others refer to.
const (
	Ensemble  = "ensemble"
	LabelFree = "label-free"
)

// A Kind is a scorer's section in a report.
type Kind string

// The kinds, in the order of a report.
const (
	Baseline Kind = "baseline"
	Paper    Kind = "paper"   // a method of Booth (2018) or Chen et al. (2017)
	Signal   Kind = "signal"  // learns from the knowledge base, without judgments
	Learner  Kind = "learner" // learns from the judgments, over all signals
	Combined Kind = "combined"
)

// A scorer is one way to score triples. It has a rule, a learner or members.
type scorer struct {
	name string
	kind Kind
	// inputs name columns. One that ends in a dot is a prefix, and allSignals is all that are not private.
	inputs []string
	// optional says that the rule does without the inputs that are absent.
	optional bool

	// rule scores a subject's values without any judgment.
	rule func(rows [][]float64) []mapping.Estimate

	learner     func(shape) models.Learner
	perRelation bool

	members []member
	// shrinkage pulls the members' weights to their priors. If it is 0 they are not fitted at all.
	shrinkage float64
	// plausible adjusts the result for a falsehood and for a subject's only value.
	plausible bool

	// mapping is the scorer's own. If it is "", cross-validation chooses.
	mapping mapping.Name
	clip    mapping.Clip
}

type member struct {
	name  string
	prior float64
}

// A shape is what a learner's settings may depend on: the number of columns of each input.
type shape struct {
	widths []int
	seed   uint64
}

const (
	allSignals = "*"
	// maxKernelRows bounds the time of the kernel methods, to fit and to predict.
	maxKernelRows = 3000
	classes       = data.MaxScore + 1
)

var scorers = []scorer{
	{name: "constant", kind: Baseline, rule: constant, mapping: mapping.Round},
	guessing("majority", guess{}),
	guessing("random", guess{random: true}),
	{name: "first", kind: Baseline, inputs: []string{"opening.first"}, rule: firstMentioned, mapping: mapping.Round},

	counting("witness", "witness.tf"),
	counting("witness-binary", "witness.binary"),
	counting("witness-tfidf", "witness.tfidf"),
	counting("semantic", "semantic.witnesses"),
	counting("semantic-raw", "semantic-raw.witnesses"),
	counting("semantic-tfidf", "semantic-tfidf.witnesses"),
	counting("semantic-vectorial", "semantic-vectorial.witnesses"),
	counting("thesis", "witness.tf").mapped(mapping.MapLog, twoToFive),
	counting("thesis-literal", "witness.literal").mapped(mapping.MapLog, twoToFive),
	paperSVR("radicchio", "vectors.subject.", "vectors.value."),
	paperSVR("freebase-svr", "attributes.subject.", "vectors.value."),
	paperSVR("concatenated", "vectors.subject.", "attributes.subject.", "vectors.value."),
	{name: "radicchio-average", kind: Paper, members: paperMembers, mapping: mapping.Round},
	{name: "radicchio-trained", kind: Paper, members: paperMembers, shrinkage: 1, perRelation: true, mapping: mapping.Round},

	relative("word-counting", "tfidf.cosine"),
	relative("word-mle", "tfidf.mle"),
	relative("word-classifier", "words.root"),
	relative("entity-classifier", "entities.root"),
	{name: "path-ranking", kind: Signal, inputs: []string{"paths.logit"}, rule: fromLogit, mapping: mapping.Round},
	{name: LabelFree, kind: Signal, inputs: voteColumns(), optional: true, rule: labelFree, plausible: true, mapping: mapping.Calibrated},

	general("ridge", func(shape) models.Learner { return models.Ridge{Lambda: 300} }),
	general("logistic", func(shape) models.Learner { return models.Logistic{Lambda: 50, Top: data.MaxScore} }),
	general("ordinal", func(shape) models.Learner { return models.Ordinal{Lambda: 80, Classes: classes} }),
	general("svr", func(s shape) models.Learner {
		return models.SVR{C: 3, Epsilon: 0.5, Gamma: 0.4 / float64(s.widths[0]), MaxRows: maxKernelRows}
	}),
	general("kernel-ridge", func(s shape) models.Learner {
		return models.KernelRidge{
			Lambda: 0.5, Gamma: 0.3 / float64(s.widths[0]),
			Tail: s.widths[1], TailWeight: 0.15, TailGamma: 3, MaxRows: maxKernelRows / 2,
		}
	}, "direction.value."),
	general("forest", func(s shape) models.Learner {
		return models.Forest{Trees: 80, MinLeaf: 5, ColumnShare: 0.15, Seed: s.seed}
	}),
	general("extra-trees", func(s shape) models.Learner {
		return models.Forest{Trees: 100, MinLeaf: 3, ColumnShare: 0.2, RandomCuts: true, Seed: s.seed}
	}),
	general("boosting", func(s shape) models.Learner {
		return models.Boosting{Trees: 160, Depth: 3, MinLeaf: 8, Rate: 0.03, RowShare: 0.6, ColumnShare: 0.2, Seed: s.seed}
	}),
	general("cart", func(shape) models.Learner { return models.CART{Depth: 3} }),
	general("cart-classifier", func(shape) models.Learner { return models.CARTClassifier{Depth: 3, Classes: classes} }),

	{name: Ensemble, kind: Combined, shrinkage: 300, plausible: true, members: []member{
		{"kernel-ridge", 0.3}, {"svr", 0.1}, {"logistic", 0.1}, {"ordinal", 0.05}, {"ridge", 0.05},
		{"extra-trees", 0.15}, {"boosting", 0.15}, {"forest", 0.06}, {"cart", 0.02}, {"cart-classifier", 0.02},
		{"radicchio", 0}, {"freebase-svr", 0},
	}},
}

var (
	twoToFive    = mapping.Clip{Low: 2, High: 5}
	paperMembers = []member{{"radicchio", 0.5}, {"freebase-svr", 0.5}}
)

// Scorers names them all.
func Scorers() []string {
	var names []string
	for _, s := range scorers {
		names = append(names, s.name)
	}
	return names
}

func guessing(name string, g guess) scorer {
	return scorer{
		name: name, kind: Baseline, inputs: []string{"identity.value", "identity.draw"},
		learner: func(shape) models.Learner { return g }, perRelation: true, mapping: mapping.Round,
	}
}

// counting is a scorer of the thesis, over a features.Standing.
func counting(name, standing string) scorer {
	return scorer{name: name, kind: Paper, inputs: []string{standing, standing + "."}, rule: fromStanding, mapping: mapping.MinMax}
}

func (s scorer) mapped(name mapping.Name, clip mapping.Clip) scorer {
	s.mapping, s.clip = name, clip
	return s
}

// paperSVR is a regression of Chen et al. (2017), with their settings.
func paperSVR(name string, inputs ...string) scorer {
	svr := models.SVR{C: 10, Epsilon: 0.1, MaxRows: maxKernelRows}
	return scorer{
		name: name, kind: Paper, inputs: inputs,
		learner: func(shape) models.Learner { return svr }, perRelation: true, mapping: mapping.Round,
	}
}

func relative(name, signal string) scorer {
	return scorer{name: name, kind: Signal, inputs: []string{signal}, rule: relativeToBest, mapping: mapping.Round}
}

func general(name string, learner func(shape) models.Learner, more ...string) scorer {
	return scorer{name: name, kind: Learner, inputs: append([]string{allSignals}, more...), learner: learner, mapping: mapping.Round}
}
