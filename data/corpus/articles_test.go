package corpus

import (
	"errors"
	"reflect"
	"testing"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data"
)

func TestArticlesOfExtractors(t *testing.T) {
	for line, want := range map[string]Article{
		`{"title":"Oak &amp; Ash","text":"R&amp;B, R&amp;amp;B, R&notes; &#233; &amp;lt; AT&T"}`: {Title: "Oak & Ash", Text: "R&B, R&B, R&notes; é < AT&T"},
		`{"title":"A","text":"A &lt;a href=\"Folk%20rock#Roots\"&gt;folk&lt;/a&gt; <a href=\"http%3A//x\">duo</a>."}`: {
			Title: "A", Text: "A folk duo.", Links: []Link{{2, 6, "Folk rock"}},
		},
		`{"namespace":0,"title":"A","redirect":[{"namespace":0,"title":"B_C"},{"namespace":4,"title":"D"}]}`: {Title: "A", Redirects: []string{"B C"}},
		`{"namespace":"main","title":"A","redirect":false,"index":3}`:                                        {Title: "A"},
	} {
		if got, err := ParseArticle(data.Position{}, []byte(line)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", line, got, err)
		}
	}
	for line, want := range map[string]error{`{"index":{}}`: ErrIndexLine, `{"query":{}}`: ErrNoArticle, `{"namespace":14,"title":"A","text":"b"}`: ErrNoArticle} {
		if _, err := ParseArticle(data.Position{}, []byte(line)); !errors.Is(err, want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func FuzzArticle(f *testing.F) {
	f.Add(`{"title":"A &amp; B","text":"&lt;a href=\"C%20D\"&gt;e&lt;/a&gt; &#x41;","namespace":0,"redirect":[{"namespace":0,"title":"F"}]}`)
	f.Fuzz(func(t *testing.T, line string) {
		a, err := ParseArticle(data.Position{}, []byte(line))
		for _, link := range a.Links {
			if !utf8.ValidString(a.Text[link.Start:link.End] + link.Target) {
				t.Fatalf("%+v", a)
			}
		}
		if err == nil && a.Title == "" {
			t.Fatal("accepted an article without a title")
		}
	})
}
