package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/embedding/vectors"
)

// complete offers the choices for a flag in the shell and, if they are few, in its help.
func complete[T ~string](c *cobra.Command, flag string, choices []T) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
	if len(words) <= len(mapping.Names) {
		c.Flags().Lookup(flag).Usage += ": " + strings.Join(words, ", ")
	}
}

func (a *app) addModelFlag(c *cobra.Command) {
	c.Flags().StringVar(&a.Model, "model", a.Model, "model `folder`")
}

func (a *app) addDataFlags(c *cobra.Command) {
	c.Flags().StringVar(&a.Data, "data", "", "data `folder` (default: the embedded sample)")
	a.addModelFlag(c)
	c.Flags().StringVar(&a.Language, "language", "", "`code` of the text's language, in place of detecting it")
	complete(c, "language", language.Codes())
	c.PreRunE = a.useData
}

func (a *app) addEmbeddingFlags(c *cobra.Command) {
	e, flags := &a.Embedding, c.Flags()
	word2vec, glove := embedding.Defaults(vectors.CBOW), embedding.Defaults(vectors.GloVe)
	both := func(what string, x, y int) string { return fmt.Sprintf("%s (default %d; glove %d)", what, x, y) }
	flags.StringVar(&e.Method, "method", word2vec.Method, "embedding method")
	flags.StringVar(&e.Engine, "engine", word2vec.Engine, "embedding engine")
	flags.IntVar(&e.Epochs, "epochs", 0, both("embedding epochs", word2vec.Epochs, glove.Epochs))
	flags.IntVar(&e.Dimension, "dimension", 0, both("embedding dimension", word2vec.Dimension, glove.Dimension))
	flags.IntVar(&e.Window, "window", word2vec.Window, "context words on each side")
	flags.IntVar(&e.MinCount, "min-count", 0, both("least count for a vector", word2vec.MinCount, glove.MinCount))
	complete(c, "method", []string{vectors.CBOW, vectors.SkipGram, vectors.GloVe})
	complete(c, "engine", []string{vectors.Native, vectors.Wego})
}

func (a *app) addTrainingFlags(c *cobra.Command) {
	a.addDataFlags(c)
	a.addEmbeddingFlags(c)
	flags := c.Flags()
	flags.IntVar(&a.Folds, "folds", a.Folds, "cross-validation folds, by subject")
	flags.IntVar(&a.Repeats, "repeats", a.Repeats, "repeats of the cross-validation, with other folds")
	flags.StringVar(&a.Combiner, "combiner", a.Combiner, "how base scorers are combined")
	flags.StringSliceVar(&a.With, "with", nil, "optional feature `family` to add")
	flags.StringSliceVar(&a.Without, "without", nil, "feature `family` to leave out: "+strings.Join(catalog.Current().Removable(), ", "))
	complete(c, "combiner", []string{training.Linear, training.Average})
	complete(c, "with", catalog.Names(catalog.Current().Optional))
	complete(c, "without", catalog.Names(catalog.Current().Signals))
	addMappingFlags(c, &a.Mapping, &a.Clip, &a.Target)
}

func addMappingFlags(c *cobra.Command, name *mapping.Name, clip *mapping.Clip, target *mapping.Target) {
	flags := c.Flags()
	flags.StringVar((*string)(name), "mapping", "", "mapping to 0..7, in place of the scorer's own")
	flags.TextVar(clip, "clip", mapping.Clip{}, "force scores into a `range`, such as 2-5")
	flags.StringVar((*string)(target), "target", string(*target), "measure that the mapping favours")
	complete(c, "mapping", mapping.Names)
	complete(c, "target", mapping.Targets)
}

func addScorersFlag(c *cobra.Command, names *[]string, usage string) {
	c.Flags().StringSliceVar(names, "scorer", nil, usage)
	complete(c, "scorer", ensemble.Scorers())
}

// scoring is the flags of the commands that run a trained model.
type scoring struct {
	ensemble.Options
	articles string
}

func (a *app) addScoringFlags(c *cobra.Command, s *scoring) {
	a.addModelFlag(c)
	c.Flags().StringVar(&s.Scorer, "scorer", "", "`name` of a scorer from train's table (default: the best that the judgments allow)")
	c.Flags().StringVar(&s.articles, "articles", "", "JSON Lines `file` of articles that the model has not seen")
	complete(c, "scorer", ensemble.Scorers())
	addMappingFlags(c, &s.Mapping, &s.Clip, &s.Target)
}

// configured fills in what the settings say about the mapping.
func (a *app) configured(o ensemble.Options) ensemble.Options {
	o.Mapping, o.Clip = cmp.Or(o.Mapping, a.Mapping), cmp.Or(o.Clip, a.Clip)
	if a.configuresTarget {
		o.Target = cmp.Or(o.Target, a.Target)
	}
	return o
}

// withScoring checks the options and reads the new articles, and then is withModel.
func (a *app) withScoring(s *scoring, work func(*ensemble.Model) error) error {
	s.Options = a.configured(s.Options)
	if err := s.Validate(); err != nil {
		return usage(err)
	}
	s.Articles = map[string]string{}
	skipped := 0
	err := corpus.ReadArticles(s.articles, func(article corpus.Article) {
		if article.Text == "" || s.Articles[article.Title] != "" {
			skipped++
		} else {
			s.Articles[article.Title] = article.Text
		}
	})
	if err != nil {
		return err
	} else if skipped > 0 {
		a.observer.Log.Warn().Int("articles", skipped).Msg("skipped as empty or repeated")
	}
	var used sync.Map
	s.ArticleUsed = func(title string) { used.Store(title, true) }
	if err := a.withModel(work); err != nil {
		return err
	}
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Articles)), func(title string) bool { _, ok := used.Load(title); return ok })
	if len(unused) > 0 {
		a.observer.Log.Warn().Str("file", s.articles).Int("articles", len(unused)).Str("first", unused[0]).Msg("not used, since no subject that was scored has the title")
	}
	return nil
}
