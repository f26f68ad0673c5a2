package dumps

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
	"github.com/triplescore/triplescore/data/dumps/wikitext"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestRefusalsLeaveNoFolder(t *testing.T) {
	type row struct {
		Title string `parquet:"title"`
		Body  string `parquet:"body"`
	}
	table := parquetOf(t, row{"a", "b"})
	for _, c := range []struct{ content, want string }{
		{strings.TrimSuffix(wikidata, "]\n"), "file1: the file is truncated"},
		{wikidata[2 : len(wikidata)-20], "file1:10: the file is truncated"},
		{pages[:len(pages)-30], "truncated"},
		{strings.TrimSuffix(pages, "</mediawiki>\n"), "truncated"},
		{dbpedia[:len(dbpedia)-9], "truncated"},
		{cirrus[:len(cirrus)-9], "truncated"},
		{extractedDoc[:len(extractedDoc)-9], "truncated"},
		{qleverExport + "\"a\tb\n", "file1:5"},
		{table[:len(table)-9], "truncated"},
		{table, `no column of strings called "text"; the columns are [title body]`},
		{"@prefix a: <http://a.org/> .\n", "Turtle"},
		{dbpedia + "@prefix a: <http://a.org/> .\n", "Turtle"},
		{"<http://a.org/a> <http://a.org/b> <http://a.org/c> ;\n <http://a.org/d> 1 .\n", "Turtle"},
		{"{\n\"id\": \"Q1\",\n\"labels\": {}\n}\n", "no record of"},
		{"<html>Not found</html>", "the format is not known"},
		{"Ann\tpoet\nBo\tteacher\n", "RELATION.kb"},
		{jsonExport, "born, place, job"},
		{"", "empty"},
		{strings.Replace(pages, "//en.", "//it.", 1), `from the Wikipedia in "it"`},
	} {
		dir := filepath.Join(t.TempDir(), "data")
		_, err := importInto(t, dir, Options{Relations: occupation.Relations, Language: "en"}, wikidata, c.content)
		if err == nil || !strings.Contains(err.Error(), c.want) || exists(dir) {
			t.Errorf("%.40q: got %v, want %q and no folder", c.content, err, c.want)
		}
	}
}

func TestBadRecordsAreCounted(t *testing.T) {
	i := mustImport(t, occupation, strings.Replace(wikidata, `{"id":"Q2",`, `{"id":"Q2"`, 1), strings.Replace(pages, "<title>Stub</title>", "", 1))
	if i.skipped(badRecord, 2); !strings.Contains(i.skip(reasonTexts[badRecord], 0).First, "file0:3: ") || i.Relations[0].Subjects != 1 {
		t.Errorf("got %+v", i.Report)
	}
}

func TestUsersFilesAreNeverReplaced(t *testing.T) {
	voting := Options{Relations: occupation.Relations, Votes: true}
	i := mustImport(t, voting, wikidata, pages)
	for _, name := range []string{"occupation.train", "occupation.votes"} {
		testkit.Write(t, i.dir, name, "Bo Lind\tteacher\t7\n")
	}
	report, err := importInto(t, i.dir, voting, strings.Replace(wikidata, "bard", "skald", 1), pages)
	testkit.Check(t, err)
	i.holds("occupation.train", "Bo Lind | teacher | 7")
	i.holds("occupation.votes", "Bo Lind | teacher | 7")
	i.holds("occupation.aliases", "poet | skald", "poet | poetess")
	if !slices.Equal(report.Spared, []string{filepath.Join(i.dir, "occupation.votes")}) {
		t.Errorf("spared %q", report.Spared)
	}
	for _, name := range []string{"articles.jsonl.gz", "occupation.kb"} {
		path := testkit.Write(t, i.dir, name, "mine")
		_, err = importInto(t, i.dir, voting, wikidata, pages)
		testkit.Fails(t, err, path, "not replaced")
		testkit.Check(t, os.Remove(path))
	}
}

// The import is cancelled as each of its tasks starts, in turn.
func TestInterruptionLeavesTheFolderAsItWas(t *testing.T) {
	i := mustImport(t, occupation, wikidata)
	inputs := []string{testkit.Write(t, t.TempDir(), "a", strings.ReplaceAll(wikidata, "Bo Lind", "Cy Moor")), testkit.Write(t, t.TempDir(), "b", pages)}
	before := testkit.Read(t, i.dir, "occupation.kb")
	for last := 1; ; last++ {
		ctx, cancel := context.WithCancel(t.Context())
		tasks := 0
		_, err := Import(ctx, i.dir, inputs, Options{Relations: occupation.Relations, Meter: func(name string, total int64) progress.Task {
			if tasks++; tasks == last {
				cancel()
			}
			return progress.Meter(nil).Start(name, total)
		}})
		if cancel(); tasks < last {
			testkit.Check(t, err)
			return
		}
		if !errors.Is(err, context.Canceled) || exists(i.dir, articlesFile) || exists(i.dir, workFolder) || testkit.Read(t, i.dir, "occupation.kb") != before {
			t.Fatalf("task %d: got %v, or the folder has changed", last, err)
		}
	}
}

// FuzzImport checks that whatever is imported can be read back.
func FuzzImport(f *testing.F) {
	for _, content := range []string{wikidata, pages, strings.ReplaceAll(dbpedia, "genre", "P106"), cirrus, extractedJSON, extractedDoc, qleverExport, jsonExport,
		parquetOf(f, parquetRow{"Bo Lind", "A teacher.", "https://en.wikipedia.org/wiki/Bo_Lind"})} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		dir := t.TempDir()
		report, err := importInto(t, dir, occupation, wikidata, content)
		if err != nil {
			return
		}
		table, err := data.ReadTable(filepath.Join(dir, "occupation.kb"), data.Pairs)
		if testkit.Check(t, err); len(table.Rows) != report.Relations[0].Triples {
			t.Fatalf("read %d of %d triples", len(table.Rows), report.Relations[0].Triples)
		}
		if report.Articles > 0 {
			for line := range strings.Lines(testkit.Read(t, dir, articlesFile)) {
				if !json.Valid([]byte(line)) {
					t.Fatalf("wrote %q", line)
				}
			}
		}
	})
}

// FuzzRecords gives one record to every parser, which is far quicker than a whole import.
func FuzzRecords(f *testing.F) {
	f.Add(strings.TrimSuffix(strings.Split(wikidata, "\n")[1], ","))
	for _, content := range slices.Concat(strings.Split(pages, "</page>"), strings.Split(dbpedia+cirrus+extractedJSON, "\n")) {
		f.Add(content)
	}
	groups, err := join.NewGroups(f.TempDir())
	testkit.Check(f, err)
	f.Cleanup(func() { groups.Close() })
	titles, err := groups.Table(f.Context(), nil, "")
	testkit.Check(f, err)
	f.Cleanup(func() { titles.Close() })
	j := &job{Options: Options{Relations: occupation.Relations, Language: "en"}, report: &Report{Subjects: 1}}
	f.Fuzz(func(t *testing.T, content string) {
		w := &worker{job: j, nodeWriter: groups.Writer(), titleWriter: groups.Writer(), cleaner: wikitext.NewCleaner()}
		record := []byte(content)
		_, _ = recognize(record)
		_, _, _ = w.parseEntities(record, "enwiki"), w.parsePage(record), w.parseArticle(data.Position{}, record)
		if statement, err := rdf.ParseStatement(content); err == nil {
			w.addTriple(statement)
		}
		for page := range strings.Lines(string(w.output)) {
			w.output = nil
			if w.appendArticle(titles, []byte(strings.TrimSuffix(page, "\n"))); !json.Valid(w.output) || !utf8.Valid(w.output) {
				t.Fatalf("wrote %q", w.output)
			}
		}
	})
}
