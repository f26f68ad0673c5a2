package pipeline

import (
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
)

// Provide builds the resources that some families need, and opens the relations for them.
func (w *Workspace) Provide(relations []Relation, needs knowledge.Inputs) ([]*knowledge.Relation, error) {
	if err := w.buildResources(needs); err != nil {
		return nil, err
	}
	resources := knowledge.OpenResources(w.Folder, w.settings.Seed)
	resources.Meter = w.Meter
	opened := make([]*knowledge.Relation, len(relations))
	for i, r := range relations {
		var err error
		if opened[i], err = knowledge.FitRelation(resources, r.Name, r.aliases, w); err != nil {
			return nil, err
		}
	}
	return opened, nil
}

// buildResources starts with what can fail soonest.
func (w *Workspace) buildResources(needs knowledge.Inputs) error {
	index, err := w.Index()
	if err != nil {
		return err
	}
	if needs&(knowledge.Profiles|knowledge.GloVe) == 0 {
		if w.Data.Vectors != "" {
			w.Log.Info().Str("file", w.Data.Vectors).Msg("not read; the scorers of this training use the built-in word vectors")
		}
	} else if err := w.buildWords(index, needs); err != nil {
		return err
	}
	if needs&knowledge.Embedding != 0 {
		_, err = w.Embed()
	}
	return err
}

func (w *Workspace) buildWords(index *corpus.Index, needs knowledge.Inputs) (err error) {
	if w.Data.Vectors != "" {
		_, err = w.Import(knowledge.WordsStage, w.Data.Vectors)
	} else if needs&knowledge.GloVe != 0 {
		_, err = w.train(knowledge.TrainedWordsStage, w.settings.glove(0))
	}
	if err == nil {
		spec := store.Spec{Name: knowledge.TermsStage, Version: 1, Inputs: []store.Digest{index.Digest}, Settings: features.Program()}
		_, err = w.Build(spec, func(out *store.Writer) error { return knowledge.BuildTerms(out, index, w.Meter) })
	}
	return err
}
