package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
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
	// Redirects are the other titles that lead to it.
	Redirects []string
	// Links are those that the extractor kept. Their markup is not in Text.
	Links []Link
}

var (
	// ErrIndexLine is for the lines that alternate with the pages of a Cirrus dump.
	ErrIndexLine = errors.New("the line only announces a page")
	// ErrNoArticle is for a page of another namespace, or a record that is no page.
	ErrNoArticle = errors.New("the record is no article")
)

// ParseArticle reads one line of JSON Lines, of a Cirrus dump or of WikiExtractor's output.
func ParseArticle(at data.Position, line []byte) (a Article, err error) {
	var page struct {
		Title *string `json:"title"`
		Text  *string `json:"text"`
		// Files that are not from Cirrus may mean anything by these.
		Index     json.RawMessage `json:"index"`
		Namespace json.RawMessage `json:"namespace"`
		Redirect  json.RawMessage `json:"redirect"`
	}
	if !utf8.Valid(line) {
		return a, at.Errorf("the text is not UTF-8; save the file as UTF-8")
	}
	if err := fastjson.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &page); err != nil {
		return a, at.Errorf("expected a JSON object with title and text on each line: %.100s", err)
	}
	switch {
	case page.Title == nil && page.Index != nil:
		return a, ErrIndexLine
	case page.Title == nil && page.Text == nil, isOtherNamespace(page.Namespace):
		return a, ErrNoArticle
	case page.Title != nil:
		a.Title = data.Tidy(DecodeEntities(*page.Title))
	}
	if a.Title == "" {
		return a, at.Errorf(`the article has no "title"`)
	} else if len(a.Title) >= data.MaxNameBytes {
		return a, at.Errorf("the title is longer than the limit of %d bytes", data.MaxNameBytes)
	}
	if page.Text != nil {
		a.Text, a.Links = CutLinks(strings.TrimSpace(DecodeEntities(*page.Text)))
	}
	a.Redirects = redirectTitles(page.Redirect)
	return a, nil
}

func isOtherNamespace(number json.RawMessage) bool {
	return len(number) > 0 && '1' <= number[0] && number[0] <= '9'
}

func redirectTitles(list json.RawMessage) (titles []string) {
	var redirects []struct {
		Namespace int    `json:"namespace"`
		Title     string `json:"title"`
	}
	if list == nil || fastjson.Unmarshal(list, &redirects) != nil {
		return nil
	}
	for _, r := range redirects {
		if title := data.Tidy(r.Title); r.Namespace == 0 && title != "" && len(title) < data.MaxNameBytes {
			titles = append(titles, title)
		}
	}
	return titles
}

// ReadArticles calls visit for each article of a file or a folder of shards. A record
// that is no article comes as an empty one.
func ReadArticles(path string, visit func(Article)) error {
	shards, err := data.Shards(path)
	for i := 0; i < len(shards) && err == nil; i++ {
		err = data.WithText(shards[i], nil, func(r io.Reader) error {
			return data.EachLine(r, shards[i], data.MaxTextBytes, func(at data.Position, line []byte) error {
				switch article, err := ParseArticle(at, line); {
				case err == nil, errors.Is(err, ErrNoArticle):
					visit(article)
				case !errors.Is(err, ErrIndexLine):
					return err
				}
				return nil
			})
		})
	}
	return err
}
