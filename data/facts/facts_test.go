package facts

import (
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

func build(t *testing.T, sources Sources) (*Graph, error) {
	stage, err := testkit.Stage(t, func(w *store.Writer) error { return Build(w, sources, nil) })
	if err != nil {
		return nil, err
	}
	return Open(stage), nil
}

func wantFacts(t *testing.T, g *Graph, subject string, want ...string) {
	t.Helper()
	var got []string
	for _, e := range g.EdgesOf(subject) {
		got = append(got, g.Describe(subject, e))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q", subject, got)
	}
}

func TestTablesAndAttributes(t *testing.T) {
	dir := t.TempDir()
	g, err := build(t, Sources{
		Persons:    testkit.Write(t, dir, "persons", "Ann Roe\tm.1\r\nBo Lee\n"),
		Facts:      testkit.Write(t, dir, "facts.tsv", "m.1\tknows\tBo_Lee\nAnn Roe\tknows\tBo Lee\t\n"),
		Attributes: testkit.Write(t, dir, "attributes.tsv", "Bo Lee\tm.2\tbook.author film.actor\n"),
	})
	testkit.Check(t, err)
	wantFacts(t, g, "Bo Lee", "Ann Roe | knows | Bo Lee", "Bo Lee | type.object.type | book.author", "Bo Lee | type.object.type | film.actor")
	_, err = build(t, Sources{Facts: testkit.Write(t, dir, "facts.tsv", "a\tb\tc\na b c\n")})
	testkit.Fails(t, err, "facts.tsv:2: expected subject, predicate and object")
}

func TestCellsAreMatchedAsInTables(t *testing.T) {
	dir := t.TempDir()
	g, err := build(t, Sources{
		Persons: testkit.Write(t, dir, "persons", "Ann Roe\nRed Sea\nRed sea\n"),
		Facts: testkit.Write(t, dir, "facts.tsv", "Subject\tPredicate\tObject\n\"ann roe\"\t\"knows\"\t\"BO LEE\"\nBo Lee\tsaw\tRed sea\n"+
			"<http://x/resource/Ann_Roe>\t<http://x/saw>\t\"Red Sea\"@en\n"),
	})
	testkit.Check(t, err)
	wantFacts(t, g, "Ann Roe", "Ann Roe | knows | Bo Lee", "Ann Roe | saw | Red Sea")
	wantFacts(t, g, "Red sea", "Bo Lee | saw | Red sea")
	if g.Summary.Facts != 3 || g.Summary.Persons != 3 {
		t.Errorf("%+v", g.Summary)
	}
}

func TestNamesFollowTheLanguage(t *testing.T) {
	path := testkit.Write(t, t.TempDir(), "facts.nt", `<https://en.wikipedia.org/wiki/Rome> <http://schema.org/about> <http://x/Q1> .
<https://it.wikipedia.org/wiki/Roma> <http://schema.org/about> <http://x/Q1> .
<https://fi.wikipedia.org/wiki/Salo> <http://schema.org/about> <http://x/Q2> .
<http://x/Q3> <http://x#label> "Oslo"^^<http://www.w3.org/2001/XMLSchema#string> .`)
	for language, want := range map[string]string{"": "Rome Salo Oslo", "it": "Roma Salo Oslo", "de": "Rome Salo Oslo"} {
		g, err := build(t, Sources{Facts: path, Language: language})
		testkit.Check(t, err)
		if got := g.Resolve("Q1", "") + " " + g.Resolve("Q2", "") + " " + g.Resolve("Q3", ""); got != want {
			t.Errorf("%q: got %s", language, got)
		}
	}
}

func TestOtherFormatsAreRefused(t *testing.T) {
	for content, want := range map[string]string{"@prefix a: <b> .\n": "facts.nt:1: this is Turtle", "# c\na\tb\tc\n": "facts.nt:2: not an N-Triples statement"} {
		_, err := build(t, Sources{Facts: testkit.Write(t, t.TempDir(), "facts.nt", content)})
		testkit.Fails(t, err, want)
	}
}

func TestNTriples(t *testing.T) {
	statements := strings.NewReplacer("wd:", "http://www.wikidata.org/entity/", "wdt:", "http://www.wikidata.org/prop/direct/",
		"label", "http://www.w3.org/2000/01/rdf-schema#label").Replace(`# a comment
<wd:Q1> <wdt:P19> <wd:Q5> .
<wd:Q1> <wdt:P569> "1900"^^<http://www.w3.org/2001/XMLSchema#dateTime> .
<wd:Q2> <wdt:P19> <wd:Q6> .
<wd:Q3> <wdt:P19> <wd:Q7> .
<wd:Q1> <label> "Ann"@en .
<https://en.wikipedia.org/wiki/Ann_(poet)> <http://schema.org/about> <wd:Q1> .
<https://de.wikipedia.org/wiki/Anne> <http://schema.org/about> <wd:Q1> .
<wd:Q5> <label> "K\u00F6ln"@mul .
<wd:Q5> <label> "Cologne"@en .
<wd:Q5> <label> "Colonia"@it .
<wd:Q5> <wdt:P1> "\UFFFFFFFF" .
<wd:Q6> <label> "Paris"@mul .
<wd:Q7> <label> "Paris"@en .
`)
	dir := t.TempDir()
	g, err := build(t, Sources{
		Facts:   testkit.Write(t, dir, "facts.nt", statements),
		Persons: testkit.Write(t, dir, "persons", "Bo Lee\tQ2\n"), Known: []Identity{{"Q3", "Cy Day"}},
	})
	testkit.Check(t, err)
	wantFacts(t, g, "Ann (poet)", "Ann (poet) | P19 | Cologne")
	wantFacts(t, g, "Bo Lee", "Bo Lee | P19 | Paris (Q6)")
	wantFacts(t, g, "Cy Day", "Cy Day | P19 | Paris (Q7)")
	if got := g.Resolve("<http://www.wikidata.org/entity/Q1>", ""); got != "Ann (poet)" || g.Summary.Literals != 2 || g.Summary.BadLines != 1 || g.Summary.FirstBadLine != 12 {
		t.Errorf("resolved %q; %+v", got, g.Summary)
	}
}
