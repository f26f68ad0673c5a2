package dumps

import (
	"bytes"
	"errors"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/dumps/wikitext"
	"github.com/triplescore/triplescore/internal/progress"
)

// readJSONLines reads plain articles, a Cirrus dump, or WikiExtractor's JSON.
func (j *job) readJSONLines(in input, task progress.Task) error {
	return j.eachLine(in.path, task, (*worker).parseArticle)
}

func (w *worker) parseArticle(at data.Position, line []byte) error {
	article, err := corpus.ParseArticle(at, line)
	switch {
	case errors.Is(err, corpus.ErrIndexLine):
		return nil
	case errors.Is(err, corpus.ErrNoArticle):
		w.skipped[otherNamespace]++
		return nil
	case err != nil:
		return err
	}
	w.addExtracted(article)
	return nil
}

func (w *worker) addExtracted(article corpus.Article) {
	w.records++
	for _, redirect := range article.Redirects {
		w.addRedirect(redirect, article.Title)
	}
	text, copied := w.text[:0], 0
	for _, link := range article.Links {
		text = append(appendUnmarked(text, article.Text[copied:link.Start]), wikitext.LinkStart)
		text = append(appendUnmarked(text, link.Target), wikitext.LinkWords)
		text = append(appendUnmarked(text, article.Text[link.Start:link.End]), wikitext.LinkEnd)
		copied = link.End
	}
	w.text = appendUnmarked(text, article.Text[copied:])
	w.addArticle(article.Title, w.text)
}

// readExtracted reads what WikiExtractor writes by default: <doc ... title="Title">, the text, and </doc>.
func (j *job) readExtracted(in input, task progress.Task) error {
	rest, err := j.eachElement(in.path, "doc", task, func(w *worker, doc []byte) error {
		tag, text, _ := bytes.Cut(doc, []byte("\n"))
		title, ok := between(tag, ` title="`, `">`)
		if !ok {
			return errors.New("the document has no title")
		}
		// The first line repeats the title, and is all there is of a redirect.
		if first, others, _ := bytes.Cut(text, []byte("\n")); bytes.Equal(bytes.TrimSpace(first), title) {
			text = others
		}
		article := corpus.Article{Title: corpus.DecodeEntities(string(title))}
		article.Text, article.Links = corpus.CutLinks(corpus.DecodeEntities(string(text)))
		w.addExtracted(article)
		return nil
	})
	if err == nil && len(rest) > 0 {
		return truncated(data.Position{File: in.path}, "it does not end in </doc>")
	}
	return err
}
