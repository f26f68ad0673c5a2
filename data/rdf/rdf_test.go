package rdf_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	gonum "gonum.org/v1/gonum/graph/formats/rdf"

	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestObjects(t *testing.T) {
	for object, want := range map[string]string{
		`<http://x/Zo\u00EB> .`:               "http://x/Zoë",
		`<http://x/Ninety%>.`:                 "http://x/Ninety%",
		`"a \"b\" \\" . # note`:               `a "b" \`,
		"\"a\x00b\"@en-GB <http://graph> .\r": "a\x00b",
		`"\uD83D\uDE00\U0001F600"^^<x:y> .`:   "😀😀",
		`_:b1.`:                               "_:b1",
	} {
		s, err := rdf.ParseStatement("_:s\t<x:p> " + object)
		if err != nil || s.Object.Text() != want {
			t.Errorf("%s: got %q, %v", object, s.Object.Text(), err)
		}
	}
}

func TestLinesThatAreNoStatements(t *testing.T) {
	for _, line := range []string{
		`<a> <b> "\UFFFFFFFF" .`, `<a> <b> "\uD83D" .`, `<a> <b> "\q" .`, `<a> <b> "c\" .`, `<a> <b> <c>`, `<a> <b> .`,
		`"a" <b> <c> .`, `<a> _:b <c> .`, `<a> <b> <c> ;`, `<a> <b> <c> . <d>`, "<a> <b> \"\xff\" .", `<a> <b> "c"@ .`,
	} {
		_, err := rdf.ParseStatement(line)
		testkit.Fails(t, err, "not an N-Triples statement")
	}
	for line, want := range map[string]error{" # a": rdf.ErrNoStatement, "\r\n": rdf.ErrNoStatement, "@prefix a: <b> .": rdf.ErrTurtle, "PREFIX a: <b>": rdf.ErrTurtle} {
		if _, err := rdf.ParseStatement(line); !errors.Is(err, want) {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func TestRealDumpsAgreeWithGonum(t *testing.T) {
	for _, name := range []string{"dbpedia.nt", "wikidata-truthy.nt"} {
		for line := range strings.Lines(testkit.Read(t, testkit.Shared(t, "dumps", name))) {
			got, err := rdf.ParseStatement(line)
			if errors.Is(err, rdf.ErrNoStatement) {
				continue
			}
			testkit.Check(t, err)
			want, err := gonum.ParseNQuad(strings.TrimSpace(line))
			testkit.Check(t, err)
			for term, oracle := range map[rdf.Term]gonum.Term{got.Subject: want.Subject, got.Predicate: want.Predicate, got.Object: want.Object} {
				text, qualifier, _, err := oracle.Parts()
				if err != nil || text != strings.TrimPrefix(term.Text(), "_:") || strings.TrimPrefix(qualifier, "@") != term.Language+term.Datatype {
					t.Errorf("%s: got %+v, want %q %q", line, term, text, qualifier)
				}
			}
		}
	}
}

func TestIdentifiers(t *testing.T) {
	for cell, want := range map[string]string{
		"<http://www.wikidata.org/entity/Q42>":     "Q42",
		"http://dbpedia.org/resource/Up/Down":      "Up/Down",
		`<http://dbpedia.org/resource/Zo\u00EB_B>`: "Zoë_B",
		"http://dbpedia.org/resource/100%":         "100%",
		"http://dbpedia.org/resource/Who%3F":       "Who?",
		"http://www.w3.org/2000/01/schema#label":   "label",
		"https://example.org/people/ann#me":        "ann",
		"https://example.org/people/ann/":          "ann",
		"AC/DC":                                    "AC/DC",
	} {
		if got := rdf.Identifier(cell); got != want {
			t.Errorf("%s: got %q", cell, got)
		}
	}
	for cell, want := range map[string]string{
		"<https://es.wikipedia.org/wiki/Ana_Ro%C3%A9/B>": "es Ana Roé/B",
		"https://en.m.wikipedia.org/wiki/Ann":            "en Ann",
		"https://en.wikiquote.org/wiki/Ann":              " ",
		"https://x.org/en.wikipedia.org/wiki/Ann/B":      " ",
	} {
		if language, title := rdf.Sitelink(cell); language+" "+title != want {
			t.Errorf("%s: got %q, %q", cell, language, title)
		}
	}
}

// FuzzStatement checks that what is accepted is whole and gives valid text.
func FuzzStatement(f *testing.F) {
	f.Add(`<http://a/resource/b%41\u00e9> <http://c#d> "e\n\U0001F600"@en .`)
	f.Add(`_:a <b> "1"^^<c> <d> . # e`)
	f.Fuzz(func(t *testing.T, line string) {
		s, err := rdf.ParseStatement(line)
		for _, term := range []rdf.Term{s.Subject, s.Predicate, s.Object} {
			_, title := rdf.Sitelink(term.Text())
			if err == nil && (term.Kind == 0 || !utf8.ValidString(term.Text()+rdf.Identifier(term.Text())+title)) {
				t.Fatalf("accepted %+v", term)
			}
		}
	})
}
