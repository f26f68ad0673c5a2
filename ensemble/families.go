package ensemble

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/amount"
	"github.com/triplescore/triplescore/features/classifier"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/facts"
	"github.com/triplescore/triplescore/features/opening"
	"github.com/triplescore/triplescore/features/prior"
	"github.com/triplescore/triplescore/features/semantic"
	"github.com/triplescore/triplescore/features/tfidf"
	"github.com/triplescore/triplescore/features/witness"
)

// signalFamilies feed the general learners.
var signalFamilies = []features.Family{
	amount.Family,
	witness.Family,
	opening.Family,
	prior.Family,
	tfidf.Family,
	classifier.Words,
	classifier.Context,
	classifier.Name,
	classifier.Entities,
	embedding.Family,
	facts.Paths,
	semantic.Model{Learned: true}.Family("semantic"),
}

// privateFamilies serve only the scorers that name their columns.
var privateFamilies = []features.Family{
	embedding.Direction,
	embedding.Vectors,
	facts.Attributes,
	semantic.Model{Reduction: semantic.Raw}.Family("semantic-raw"),
	semantic.Model{Reduction: semantic.TFIDF}.Family("semantic-tfidf"),
	semantic.Model{Vectorial: true}.Family("semantic-vectorial"),
}

// SignalFamilies names the feature families that the general learners see.
func SignalFamilies() []string {
	var names []string
	for _, family := range signalFamilies {
		names = append(names, family.Name)
	}
	return names
}

// allFamilies is for a model whose stack was fitted on these relations.
func allFamilies(judged []string, seed uint64) []features.Family {
	return slices.Concat(signalFamilies, privateFamilies, []features.Family{identity(judged, seed)})
}

func familyOf(column string) string {
	family, _, _ := strings.Cut(column, ".")
	return family
}
