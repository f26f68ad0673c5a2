package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data/dumps"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestImportTrainAndRankRealDumps(t *testing.T) {
	dir, model := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "model")
	run(t, "import", dir, testkit.Shared(t, "dumps", "wikidata-2015.json.bz2"), testkit.Shared(t, "dumps", "enwiki.parquet"),
		"--relation", "occupation=P106", "--relation", "citizenship=P27")
	run(t, "train", "--data", dir, "--model", model)
	for relation, want := range map[string]int{"occupation": 264, "citizenship": 111} {
		if got := strings.Count(run(t, "rank", "--model", model, "--relation", relation), "\n"); got != want {
			t.Errorf("%s has %d triples, want %d", relation, got, want)
		}
	}
}

func TestImportRealExcerpts(t *testing.T) {
	for _, c := range []struct{ file, relation, output, want string }{
		{"wikidata-entities.jsonl.gz", "country=P17", "country.aliases", "Belgium\tBelgian\n"},
		{"wikidata-truthy.nt", "type=P31", "type.kb", "Q8\thappiness\tQ9415\t"},
		{"dbpedia.nt", "type=rdf:type", "articles.jsonl", `{"title":"Beirut (band)","text":"Beirut is an American band`},
		{"sparql-labels.json", "pseudonyme", "pseudonyme.kb", "Q5798647\tDaniel Rojo\t\t11\n"},
		{"sparql-optional.json", "country=countryOfOrigin", "country.kb", "Tarzan (film, 2013)\tQ183\tAllemagne\n"},
		{"sparql-dbpedia.json.gz", "influence=B", "influence.kb", "\tHans Jonas\thttp://dbpedia.org/resource/Eric_Voegelin\tEric Voegelin\n"},
		{"itwiki-pages-articles.xml.bz2", "", "import.json", `"language":"it"`},
	} {
		dir := t.TempDir()
		args := []string{"import", dir, testkit.Shared(t, "dumps", c.file)}
		if c.relation != "" {
			args = append(args, "--relation", c.relation)
		}
		if run(t, args...); !strings.Contains(testkit.Read(t, dir, c.output), c.want) {
			t.Errorf("%s: %s lacks %q", c.file, c.output, c.want)
		}
	}
}

func TestImportRealXML(t *testing.T) {
	archive, dir := testkit.Shared(t, "dumps", "enwiki-pages-articles.xml.bz2"), t.TempDir()
	testkit.Write(t, dir, "field.kb", "Aristotle\tphilosophy\n")
	var report dumps.Report
	testkit.Check(t, json.Unmarshal([]byte(run(t, "import", dir, archive, "--json")), &report))
	articles := testkit.Read(t, dir, "articles.jsonl")
	if report.Articles != 106 || report.SubjectsWithArticle != 1 || !strings.Contains(articles, "[Aristotle|Aristotle]") {
		t.Errorf("got %+v", report)
	}
	for _, debris := range []string{"{{", "}}", "[[", "]]", "{|", "<ref", "'''", "&nbsp;", "thumb|", "url ="} {
		if before, _, found := strings.Cut(articles, debris); found {
			t.Errorf("%q is left after %q", debris, before[max(len(before)-80, 0):])
		}
	}
	packed := testkit.Read(t, archive)
	cut := testkit.Write(t, t.TempDir(), "cut.bz2", packed[:len(packed)*3/4])
	if _, log, err := try("import", dir, cut); err == nil || !strings.Contains(log, "truncated") || testkit.Read(t, dir, "articles.jsonl") != articles {
		t.Errorf("a truncated archive gave %v and %q, or changed the folder", err, log)
	}
}
