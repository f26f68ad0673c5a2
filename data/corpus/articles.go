package corpus

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"

	fastjson "github.com/goccy/go-json"

	"github.com/triplescore/triplescore/data"
)

// An Article is a page about one subject.
type Article struct {
	Title string
	Text  string
}

// parseArticle reads one line of JSON Lines. For the index lines that alternate with the
// documents of a Cirrus dump, isPage is false.
func parseArticle(at data.Position, line []byte) (a Article, isPage bool, err error) {
	var page struct {
		Title *string         `json:"title"`
		Text  *string         `json:"text"`
		Index json.RawMessage `json:"index"`
	}
	if !utf8.Valid(line) {
		return a, false, at.Errorf("the text is not UTF-8; save the file as UTF-8")
	}
	if err := fastjson.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &page); err != nil {
		return a, false, at.Errorf("expected a JSON object with title and text on each line: %.100s", err)
	}
	switch {
	case page.Title == nil && page.Index != nil:
		return a, false, nil
	case page.Title == nil || data.Tidy(*page.Title) == "":
		return a, false, at.Errorf(`the article has no "title"`)
	case len(*page.Title) >= data.MaxNameBytes:
		return a, false, at.Errorf("the title is longer than the limit of %d bytes", data.MaxNameBytes)
	}
	a.Title = data.Tidy(*page.Title)
	if page.Text != nil {
		a.Text = strings.TrimSpace(*page.Text)
	}
	return a, true, nil
}

// ReadArticles calls visit for each page of a file or a folder of shards, empty ones too.
func ReadArticles(path string, visit func(Article)) error {
	shards, err := data.Shards(path)
	for i := 0; i < len(shards) && err == nil; i++ {
		err = data.WithText(shards[i], nil, func(r io.Reader) error {
			return data.EachLine(r, shards[i], data.MaxTextBytes, func(at data.Position, line []byte) error {
				article, isPage, err := parseArticle(at, line)
				if isPage {
					visit(article)
				}
				return err
			})
		})
	}
	return err
}
