package main

import (
	"cmp"
	"context"
	"hash/crc32"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
)

// A source is a data folder with labels.
type source struct {
	name, domain string
	// trains says that the labels' licence lets them train the shipped weights.
	trains bool
}

var (
	suite = []source{
		{"arxiv-category", "papers", true},
		{"es-vital-profession", "persons", true},
		{"film-cast", "cast", true},
		{"film-genre-ratings", "films", false},
		{"film-main-genre", "films", false},
		{"film-tag-ratings", "films", false},
		{"lastfm-genre", "music", false},
		{"shortdesc-nationality", "persons", true},
		{"shortdesc-profession", "persons", true},
		{"vital-profession", "persons", true},
	}
	cup = source{"cup", "persons", true}
)

const (
	baseline = "first"
	// falseScore is above 0, so that the scale keeps room to order values that a text has no sign of.
	falseScore = 1
)

// A set is one relation's labelled subjects, as one kind of model reads them.
type set struct {
	source
	schema features.Schema
	// groups are those whose labels differ or, on the Cup, all. They are in the order of measure.py.
	groups []*stack.Group
	// falsehoods are the Cup's subjects with a value that they do not hold, which alone has a score.
	falsehoods []*stack.Group
}

// A reading has the sets as a trained model reads them, and as the built-in one does.
type reading struct{ trained, document []*set }

// read builds the stages of a data folder in the model folder, and adds its relations.
func (all *reading) read(ctx context.Context, from source, folder, model string) error {
	settings := training.Defaults()
	settings.Data, settings.Model = folder, model
	return training.With(ctx, settings, pipeline.Observer{}, func(d *training.Data) error {
		if err := d.Prepare(catalog.Current(), []string{baseline, catalog.LabelFree}, nil); err != nil {
			return err
		}
		for i, r := range d.Relations {
			e, err := d.Extractors[i], error(nil)
			labels := training.Votes(r)
			if from != cup {
				if labels, err = readLabels(e.Relation, filepath.Join(folder, "labels.tsv")); err != nil {
					return err
				}
			}
			if err := all.add(from, e, labels); err != nil {
				return err
			}
		}
		return nil
	})
}

func readLabels(r *knowledge.Relation, path string) ([]data.Row, error) {
	table, err := data.ReadTable(path, data.Votes)
	if err != nil {
		return nil, err
	}
	return pipeline.NewResolver(r, nil).Rows(table.Rows)
}

func (all *reading) add(from source, e *extract.Extractor, labels []data.Row) error {
	groups, err := e.Voted(labels, nil)
	if err != nil {
		return err
	}
	signals, err := features.NewSet(catalog.Builtin.Families...)
	if err != nil {
		return err
	}
	checksum := func(g *extract.Group) uint32 { return crc32.ChecksumIEEE([]byte(g.Subject + "x")) }
	slices.SortStableFunc(groups, func(a, b *extract.Group) int { return cmp.Compare(checksum(a), checksum(b)) })
	trained, alone := &set{source: from, schema: e.Schema}, &set{source: from, schema: signals.Schema}
	random := rand.New(rand.NewPCG(1, 0))
	for _, g := range groups {
		if votes := numbers(g.Votes); from != cup && slices.Min(votes) == slices.Max(votes) {
			continue
		}
		s, hasArticle := e.Relation.Subject(g.Subject), g.Evidence.ArticleSentences > 0
		if trained.groups = append(trained.groups, &g.Group); hasArticle || from != cup {
			alone.groups = append(alone.groups, &stack.Group{Relation: g.Relation, Subject: g.Subject, Names: g.Names, Rows: readArticle(signals, s, g.Values), Votes: g.Votes})
		}
		number, ok := e.Relation.DrawUnheld(random, e.Relation.KB.HeldBy(g.Subject))
		if from != cup || !hasArticle || !ok {
			continue
		}
		values := append([]*features.Value{e.Relation.ListedValue(number)}, g.Values...)
		falsehood := func(rows [][]float64) *stack.Group {
			return &stack.Group{Relation: g.Relation, Subject: g.Subject, Names: make([]string, len(rows)), Rows: rows, Votes: []stack.Judgment{{Number: falseScore}}}
		}
		trained.falsehoods = append(trained.falsehoods, falsehood(e.Prepare(s)(values)))
		// The hardest to score low is one that is asked alone and, being false, has no witness.
		if found := s.Witnesses(values[0]); found.Article == nil {
			alone.falsehoods = append(alone.falsehoods, falsehood(readArticle(signals, s, values[:1])))
		}
	}
	all.trained, all.document = append(all.trained, trained), append(all.document, alone)
	return nil
}

// readArticle gives the signals of a subject's article alone, with nothing learned from its relation.
func readArticle(signals *features.Set, s *features.Subject, values []*features.Value) [][]float64 {
	var names []string
	for _, v := range values {
		names = append(names, v.Name)
	}
	reader, listed := features.NewReader(s.Reader.Corpus, s.Reader.Vectors).Listing(names)
	article := document.New(reader.Corpus, s.Name, s.Document().Self, s.Document().Article, nil)
	return signals.Prepare(reader.Subject(s.Name, func() *features.Document { return article }))(listed)
}

func numbers(judgments []stack.Judgment) (all []float64) {
	for _, j := range judgments {
		all = append(all, j.Number)
	}
	return all
}
