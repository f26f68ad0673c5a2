package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/semantic"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
)

// lda runs in this process, since no command fits topics alone. As for the peer,
// reading and tokenising the text are not timed.
func (b *bench) lda() error {
	folder, err := store.Lock(filepath.Join(b.scratch, "lda"))
	if err != nil {
		return err
	}
	defer folder.Close()
	index, terms, err := buildTerms(folder, b.sentences())
	if err != nil {
		return err
	}
	entities, sentences := ldaEntities(index)
	start := time.Now()
	parallel.For(len(entities), func(i int) {
		document := index.EntityDocument(entities[i])
		semantic.TopicTerms(terms, document, 1)
	})
	ours := measurement{took: time.Since(start)}

	gensim, err := b.peers.lda()
	b.report(comparison{fmt.Sprintf("LDA for each of %d persons", len(entities)), ours, "gensim LDA", gensim.took(), "50×", "150×"})
	if gensim.Entities > 0 && (gensim.Entities != len(entities) || gensim.Sentences != sentences) {
		b.comparisons.note("LDA's inputs differ: ours had %d persons and %d sentences, gensim's %d and %d.",
			len(entities), sentences, gensim.Entities, gensim.Sentences)
	}
	return err
}

func buildTerms(folder *store.Folder, sentences string) (*corpus.Index, *knowledge.Terms, error) {
	stage, err := folder.Build(store.Spec{Name: "index"}, func(w *store.Writer) error { return corpus.Build(w, corpus.Sources{Sentences: sentences}, nil) })
	if err != nil {
		return nil, nil, err
	}
	index := corpus.Open(stage)
	stage, err = folder.Build(store.Spec{Name: "terms"}, func(w *store.Writer) error { return knowledge.BuildTerms(w, index, nil) })
	if err != nil {
		return nil, nil, err
	}
	return index, knowledge.OpenTerms(stage), nil
}

// ldaEntities picks as peers.py does: the first 100 by underscored name with 100 to 1000 sentences.
func ldaEntities(index *corpus.Index) (entities []int, sentences int) {
	mentions := func(entity int) int {
		count, _ := index.Sizes(index.Entities.At(entity))
		return count
	}
	underscored := func(entity int) string { return strings.ReplaceAll(index.Entities.At(entity), " ", "_") }
	for entity := range index.Entities.Len() {
		if count := mentions(entity); 100 <= count && count <= 1000 {
			entities = append(entities, entity)
		}
	}
	slices.SortFunc(entities, func(x, y int) int { return strings.Compare(underscored(x), underscored(y)) })
	entities = entities[:min(len(entities), 100)]
	for _, entity := range entities {
		sentences += mentions(entity)
	}
	return entities, sentences
}
