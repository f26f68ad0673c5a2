package corpus

import (
	"bytes"
	"io"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

// sampleBytes is how much of the articles, and of the sentences, shows the language.
const sampleBytes = 1 << 20

// DetectLanguage returns that of Sources.Language, or else that of most texts at the start of the corpus.
func (s Sources) DetectLanguage() *language.Language {
	if s.Language != "" {
		return language.Get(s.Language)
	}
	var texts []string
	for line := range bytes.Lines(sample(s.Articles...)) {
		if article, err := ParseArticle(data.Position{}, line); err == nil {
			texts = append(texts, article.Text)
		}
	}
	if s.Sentences != "" {
		for line := range bytes.Lines(sample(s.Sentences)) {
			plain, _ := text.Plain(line)
			texts = append(texts, plain)
		}
	}
	return language.DetectAll(texts)
}

// sample leaves a file's faults for the pass that indexes it, which can say where they are.
func sample(paths ...string) []byte {
	var start bytes.Buffer
	for i := 0; i < len(paths) && start.Len() < sampleBytes; i++ {
		_ = data.WithText(paths[i], nil, func(r io.Reader) error {
			_, err := io.CopyN(&start, r, int64(sampleBytes-start.Len()))
			return err
		})
		start.WriteByte('\n')
	}
	return start.Bytes()
}
