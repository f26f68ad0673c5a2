package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
)

// Graph finds or builds the graph of facts.
func (w *Workspace) Graph() (*facts.Graph, error) {
	if stage, ok := w.Folder.Find(knowledge.FactsStage); ok {
		return facts.Open(stage), nil
	}
	sources := facts.Sources{Persons: w.Data.Persons, Facts: w.Data.Facts, Attributes: w.Data.Attributes}
	// The first name of an id holds, so titles go before labels.
	var labelled []facts.Identity
	for _, t := range w.tables {
		for _, row := range t.knowledge().Rows {
			if subject := (facts.Identity{ID: row.SubjectID, Name: row.Subject}); row.Titled {
				sources.Known = append(sources.Known, subject)
			} else if row.SubjectID != "" {
				labelled = append(labelled, subject)
			}
			if row.ValueID != "" {
				labelled = append(labelled, facts.Identity{ID: row.ValueID, Name: row.Value})
			}
		}
	}
	sources.Known = slices.Concat(sources.Known, labelled)
	if sources.IsNTriples() {
		shards, err := data.Shards(w.Data.Articles)
		if err != nil {
			return nil, err
		}
		text := corpus.Sources{Sentences: w.Data.Sentences, Articles: shards}
		if sources.Language = w.settings.Language; sources.Language == "" {
			sources.Language = text.DetectLanguage().Code
		}
	}
	spec := store.Spec{Name: knowledge.FactsStage, Version: 1, Settings: []any{sources.Known, sources.IsNTriples(), sources.Language}}
	stage, err := w.buildFrom([]string{sources.Persons, sources.Facts, sources.Attributes}, spec,
		func(out *store.Writer) error { return facts.Build(out, sources, w.Meter) })
	if err != nil {
		return nil, err
	}
	return facts.Open(stage), nil
}

// Index finds or builds the corpus index.
func (w *Workspace) Index() (*corpus.Index, error) {
	if stage, ok := w.Folder.Find(knowledge.IndexStage); ok {
		return corpus.Open(stage), nil
	}
	shards, err := data.Shards(w.Data.Articles)
	if err != nil {
		return nil, err
	}
	sources := corpus.Sources{Sentences: w.Data.Sentences, Articles: shards, Language: w.settings.Language}
	if sources.Sentences == "" {
		if sources.Names, err = w.linkableNames(); err != nil {
			return nil, err
		}
	}
	spec := store.Spec{Name: knowledge.IndexStage, Version: 2, Settings: []any{sources.Names, sources.Language, language.Digest()}}
	stage, err := w.buildFrom(append([]string{sources.Sentences}, shards...), spec,
		func(out *store.Writer) error { return corpus.Build(out, sources, w.Meter) })
	if err != nil {
		return nil, err
	}
	index := corpus.Open(stage)
	if s := index.Summary; s.Sentences+s.Articles == 0 {
		return nil, data.Position{File: cmp.Or(w.Data.Sentences, w.Data.Articles)}.Errorf("the corpus is empty; there is no text to learn from")
	} else if s.Skipped != (corpus.Skipped{}) {
		w.Log.Warn().Int("empty lines", s.EmptyLines).Int("empty articles", s.EmptyArticles).
			Int("duplicate articles", s.DuplicateArticles).Int("records that are no articles", s.OtherRecords).
			Int("invalid bytes or overlong words", s.Debris).Msg("skipped in the corpus")
	}
	w.logLanguage(index.Language())
	return index, nil
}

func (w *Workspace) logLanguage(lang *language.Language) {
	if lang.IsNeutral() {
		w.Log.Warn().Str("supported", strings.Join(language.Codes(), " ")).
			Msg("the text is not in a supported language, so values are found only by their names and aliases")
	} else {
		w.Log.Info().Str("language", lang.Name).Bool("detected", w.settings.Language == "").Msg("reading")
	}
}

// linkableNames are the persons and the subjects. Other titles are not linked: "New Zealand"
// has to stay the words that a value is found by.
func (w *Workspace) linkableNames() ([]string, error) {
	graph, err := w.Graph()
	if err != nil {
		return nil, err
	}
	var names []string
	for node := range graph.Summary.Persons {
		names = append(names, graph.Nodes.At(node))
	}
	for _, t := range w.tables {
		for _, row := range t.knowledge().Rows {
			names = append(names, data.Tidy(graph.Resolve(row.Subject, row.SubjectID)))
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, " ") })
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Embed finds or trains the vectors of words and entities.
func (w *Workspace) Embed() (*knowledge.Space, error) {
	return w.train(knowledge.EmbeddingStage, w.settings.embedding())
}

// GloVe finds or trains word vectors of a size of one's choice.
func (w *Workspace) GloVe(dimension int) (*knowledge.Space, error) {
	return w.train(fmt.Sprint(knowledge.WordsStage, dimension), w.settings.glove(dimension))
}

func (w *Workspace) train(name string, settings embedding.Settings) (*knowledge.Space, error) {
	index, err := w.Index()
	if err != nil {
		return nil, err
	}
	return asSpace(w.Build(store.Spec{Name: name, Version: 3, Inputs: []store.Digest{index.Digest}, Settings: settings}, func(out *store.Writer) error {
		return embedding.Train(out, index, settings, w.Meter)
	}))
}

// Import finds or reads a vector file, as the stage with this name.
func (w *Workspace) Import(name, path string) (*knowledge.Space, error) {
	return asSpace(w.buildFrom([]string{path}, store.Spec{Name: name}, func(out *store.Writer) error { return embedding.Import(out, path, w.Meter) }))
}

func asSpace(stage *store.Stage, err error) (*knowledge.Space, error) {
	if err != nil {
		return nil, err
	}
	return knowledge.OpenSpace(stage), nil
}
