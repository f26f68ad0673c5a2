package features_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/amount"
	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/opening"
	"github.com/triplescore/triplescore/features/witness"
)

// The article has words, and a value has names, that the rest of the corpus lacks.
func TestAStringGivesTheSignalsOfTheIndex(t *testing.T) {
	const article = "Ann Mary Roe (born 1950) is a Welsh-born poet and lighthouse keeper. The poet Roe won a prize.\n" +
		"She worked as a teacher, and met other teachers. Her brother was a Ghanaian actor."
	names := []string{"Actor", "Judge", "Lighthouse Keeper", "Poet", "Teacher"}
	r := featuretest.World{
		Articles: fmt.Sprintf("{\"title\": \"Ann Roe (poet)\", \"text\": %q}\n", article),
		KB:       "Ann Roe (poet): " + strings.Join(names, ", "),
	}.Relation(t)
	reader, values := features.NewReader(document.NoCorpus{In: language.English()}, features.BuiltinVectors{}).Listing(names)
	for _, family := range append([]features.Family{amount.Family, witness.Family, opening.Family}, catalog.Builtin.Families...) {
		indexed := r.Signals(knowledge.FromDocument(family), "Ann Roe (poet)", names...)
		featuretest.Extract(t, family, reader.Read("Ann Roe (poet)", article), values).Check(t, indexed)
		if !slices.ContainsFunc(slices.Collect(maps.Values(indexed)), func(column []float64) bool { return column[3] != 0 }) {
			t.Errorf("%s says nothing", family.Name)
		}
	}
}

func TestAnUnknownSignalIsAnError(t *testing.T) {
	_, err := features.NewSet(amount.Family, features.Family{Name: "derived", Extractor: features.Extractor{Inputs: []string{"amount.words"}}})
	if unknown, ok := errors.AsType[*features.UnknownSignalError](err); !ok || unknown.Signal != "amount.words" {
		t.Errorf("got %v", err)
	}
}
