package knowledge

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/store"
)

// Pack builds the stages that OpenResources and LoadRelation need, with all that is known of the
// relations' values, and with no text, fact or subject.
func (r *Resources) Pack(relations []*Relation, builder Builder) (err error) {
	build := func(name string, fill func(*store.Writer) error) {
		_, failure := builder.Build(store.Spec{Name: name}, fill)
		err = cmp.Or(err, failure)
	}
	var allValues []string
	for _, relation := range relations {
		values := relation.valueNames()
		allValues = slices.Concat(allValues, values)
		build(relation.Name+"."+kbStage, data.KBContent{Values: values}.Write)
		build(relation.Name+"."+censusStage, func(w *store.Writer) error {
			relation.part(censusStage).CopyTo(w, "census", "holders")
			return nil
		})
		build(relation.Name+"."+lexiconStage, func(w *store.Writer) error {
			var aliases otherNames
			relation.part(lexiconStage).Value("aliases", &aliases)
			putLexicon(w, lexicon.NewPortableBuilder(r.Index, values, aliases.Given), aliases.Learned)
			return nil
		})
	}
	build(FactsStage, func(w *store.Writer) error {
		return facts.Build(w, facts.Sources{Known: r.Graph.Identities(allValues)}, nil)
	})
	build(IndexStage, func(w *store.Writer) error {
		return corpus.Build(w, corpus.Sources{Language: r.Index.Language().Code}, nil)
	})
	return err
}
