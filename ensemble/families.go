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
	embedding.Family,
	facts.Paths,
	semantic.Model{Learned: true}.Family("semantic"),
}

// optionalFamilies do too, but only on request: on the Cup's judgments they cost time and add nothing.
var optionalFamilies = []features.Family{
	classifier.Name,
	classifier.Entities,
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

// SignalFamilies names the feature families that the general learners see by default.
func SignalFamilies() []string { return namesOf(signalFamilies) }

// OptionalFamilies names those that they see on request.
func OptionalFamilies() []string { return namesOf(optionalFamilies) }

func namesOf(families []features.Family) (names []string) {
	for _, family := range families {
		names = append(names, family.Name)
	}
	return names
}

// allFamilies is for a model whose stack was fitted on these relations.
func allFamilies(judged []string, seed uint64) []features.Family {
	return slices.Concat(signalFamilies, optionalFamilies, privateFamilies, []features.Family{identity(judged, seed)})
}

func familyOf(column string) string {
	family, _, _ := strings.Cut(column, ".")
	return family
}

// familiesOf keeps the families that columns are from.
func familiesOf(columns []string, families []features.Family) []features.Family {
	return slices.DeleteFunc(slices.Clone(families), func(f features.Family) bool {
		return !slices.ContainsFunc(columns, func(column string) bool { return familyOf(column) == f.Name })
	})
}
