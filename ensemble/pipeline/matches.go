package pipeline

import (
	"cmp"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
)

// checkMatches speaks up about an input that names none of the subjects, with a name from
// either side. It refuses to go on if no subject has any text.
func (w *Workspace) checkMatches(known []resolved, index *corpus.Index, graph *facts.Graph) error {
	var withText, withArticle, withFact bool
	var textless []int
	for i, k := range known {
		subjects, hasText := data.OpenKB(k.stage).Subjects, false
		for j := 0; j < subjects.Len() && (!hasText || !withArticle || !withFact); j++ {
			mentions, article := index.Sizes(subjects.At(j))
			hasText, withArticle = hasText || mentions+article > 0, withArticle || article > 0 || w.Data.Articles == ""
			withFact = withFact || w.Data.Facts == "" || graph.Summary.Facts == 0 || len(graph.EdgesOf(subjects.At(j))) > 0
		}
		if withText = withText || hasText; !hasText {
			textless = append(textless, i)
		}
	}
	subject := func(relation int) string { return data.OpenKB(known[relation].stage).Subjects.At(0) }
	if !withText {
		at := data.Position{File: cmp.Or(w.Data.Articles, w.Data.Sentences)}
		if index.Entities.Len() == 0 {
			return at.Errorf("no subject has any text, since nothing is marked as a mention; write a subject such as %q as [Its_Name|words]", subject(0))
		}
		return at.Errorf("no subject has any text: a subject is called %q, and a title or mention %q; name them alike", subject(0), index.Entities.At(0))
	}
	for _, i := range textless {
		w.Log.Warn().Str("relation", w.tables[i].Name).Str("a subject", subject(i)).Str("a title", index.Entities.At(0)).Msg("no subject of the relation has any text")
	}
	if !withArticle {
		w.Log.Warn().Str("file", w.Data.Articles).Str("a subject", subject(0)).Str("a title", index.Entities.At(0)).Msg("no article's title is a subject")
	}
	if !withFact {
		w.Log.Warn().Str("file", w.Data.Facts).Str("a subject", subject(0)).Str("a fact", graph.Example()).Msg("no fact is about a subject")
	}
	return nil
}
