package data_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/testkit"
)

func parse(content string, kind data.Kind, known ...string) (rows []string, skipped int, err error) {
	table, err := data.ParseTable(strings.NewReader(content), "f", kind)
	if err == nil {
		knows := func(name string) bool { return slices.Contains(known, name) }
		err = table.SkipHeader(data.Known{Relation: "hobby", Subject: knows, Value: knows})
	}
	if err != nil {
		return nil, 0, err
	}
	for _, r := range table.Rows {
		rows = append(rows, fmt.Sprint(r.Subject, "|", r.Value, "|", r.Score))
	}
	for _, note := range table.Notes {
		if strings.HasPrefix(note.Message, "skipped") {
			skipped += note.Lines
		}
	}
	return rows, skipped, nil
}

func TestJudgmentsAsPeopleSaveThem(t *testing.T) {
	const clean = "\"Odd Al\" Roe\tPoet\t7\nJo Doe, Jr.\tFilm Director\t0\n"
	const csv = "\"\"\"Odd Al\"\" Roe\",Poet,7\n\"Jo Doe, Jr.\",Film Director,0\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	testkit.Check(t, err)
	for name, c := range map[string]struct {
		content string
		skipped int
	}{
		"clean":              {clean, 0},
		"byte-order mark":    {"\ufeff" + clean, 0},
		"UTF-16":             {utf16, 0},
		"CRLF":               {strings.ReplaceAll(clean, "\n", "\r\n"), 0},
		"CR":                 {strings.ReplaceAll(clean, "\n", "\r"), 0},
		"no last line end":   {strings.TrimSpace(clean), 0},
		"empty rows, cells":  {"\t\t\n" + strings.ReplaceAll(clean, "\n", "\t\t\n\n"), 0},
		"spaces":             {strings.ReplaceAll(clean, "\t", " \t "), 0},
		"header":             {"Person\tJob\tScore\n" + clean, 1},
		"title":              {"Judgments, second round\n\nPerson\tJob\tScore\n" + clean, 2},
		"commas":             {csv, 0},
		"commas, title":      {"Judgments,,\n,,\nperson,job,score\n" + csv, 2},
		"quoted tabs":        {strings.NewReplacer(",P", "\tP", ",7", "\t7", ",F", "\tF", ",0", "\t0").Replace(csv), 0},
		"semicolons, 7,0":    {"\"Odd Al\" Roe;Poet;7,0\nJo Doe, Jr.;Film Director;0,0\n", 0},
		"empty first column": {"\t" + strings.Replace(clean, "\n", "\n\t", 1), 0},
		"7.0":                {strings.ReplaceAll(clean, "\n", ".0\n"), 0},
		"commas, 7,0":        {strings.ReplaceAll(csv, "\n", ",0\n"), 0},
		"details of predict": {strings.ReplaceAll(clean, "\n", "\t3.25\t10\t0\t4\n"), 0},
	} {
		rows, skipped, err := parse(c.content, data.Scored)
		if want := []string{`"Odd Al" Roe|Poet|7`, "Jo Doe, Jr.|Film Director|0"}; err != nil || !slices.Equal(rows, want) || skipped != c.skipped {
			t.Errorf("%s: got %q, %d skipped, %v", name, rows, skipped, err)
		}
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"a\tx\t7\nb\ty\t8\n":                          `f:2: the score "8"`,
		"a\tx\t7\n\nb\ty\t2.5\n":                      `f:3: the score "2.5"`,
		"a\tx\t-1\nb\ty\t2\n":                         `f:1: the score "-1"`,
		"a\tx\tNaN\nb\ty\t2\n":                        `f:1: the score "NaN"`,
		"a\tx\tseven\na\ty\t2\n":                      `f:1: the score "seven"`,
		"known\tx\nb\ty\t2\n":                         "f:1: no score",
		"a x 7\nb\ty\t2\nc\ty\t2\n":                   "f:1: expected a subject and a value",
		"a\tx\t7\n\ty\t2\n":                           "f:2: the subject is empty",
		"a\tx\t7\nb\t_\v_\t2\n":                       "f:2: the value is empty",
		"a,x,7\nb, Jr.,y,2\n":                         "f:2: too many cells",
		"\"a\nb\",x,7\nb,y,2\n":                       "f:1: a quote is not closed",
		"a,x,7\nb,y,2,5\n":                            "f:2: too many cells",
		"a\tx\t7\nJos\xe9\ty\t2\n":                    "f:2: the text is not UTF-8",
		"a\x00\t\x00x\x00":                            "f:1: the text is not UTF-8",
		strings.Repeat("a", 2000) + "\tx\t7":          "f:1: the subject is longer",
		"a\tx\t7\n" + strings.Repeat("a", 2<<20) + "": "f:2: the line is longer",
	} {
		_, _, err := parse(content, data.Scored, "known")
		testkit.Fails(t, err, want)
	}
}

func TestHeaderIsToldByItsNames(t *testing.T) {
	for content, want := range map[string]int{
		"person\tjob\nAnn\tPoet\n":        1,
		"known\tjob\nAnn\tPoet\n":         0,
		"person\tknown\nA\tB\n":           0,
		"Bob\tpoet\nAnn\tPoet\n":          0,
		"Bob\tJudge\t3\nA\tB\t1\n":        0,
		"Bob\tJudge\n":                    0,
		"Bob\tJudge\nAnn\tPoet\n":         0,
		"Bob\tActor\nA\tB\n":              0,
		"Bob\tHobby horse\nA\tB\n":        0,
		"Person\tJob\n":                   1,
		"Name\tJudge\n":                   0,
		"Wer\tHobby\nAnn\tPoet\n":         1,
		"known\thobby\nAnn\tPoet\n":       1,
		"Wer\tmainHobbies\nA\tB\n":        1,
		"Wer\tWas\tHow\nA\tB\t1\n":        1,
		"Saved\t2024\nName\tWhat\nA\tB\n": 2,
		"My list\nBob\tJudge\nA\tB\n":     1,
	} {
		if _, skipped, err := parse(content, data.Pairs, "known"); err != nil || skipped != want {
			t.Errorf("%q: %d skipped, %v", content, skipped, err)
		}
	}
}

func TestValueList(t *testing.T) {
	rows, _, err := parse("Jobs;;\r\nPoet;;\r\n\"Writer, essayist\"\r\nKing, Queen\r\n", data.List, "Poet")
	if want := []string{"|Poet|0", "|Writer, essayist|0", "|King, Queen|0"}; err != nil || !slices.Equal(rows, want) {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestSPARQLExports(t *testing.T) {
	const q = "http://www.wikidata.org/entity/Q"
	for name, c := range map[string]struct {
		content string
		want    []string
	}{
		"verbose TSV": {
			"?p\t?pLabel\t?job\t?jobLabel\t?article\n" +
				"<" + q + "1>\t\"Ann \\\"A\\\" Roe\"@en\t<" + q + "9>\t\"poet\"@en\t<https://en.wikipedia.org/wiki/Ann_Ro%C3%A9_(poet)>\n" +
				"<" + q + "2>\t\"Ann Roe\"@en\t<" + q + "8>\t\"judge\"@mul\t\n",
			[]string{"Ann Roé (poet)|poet|0", "Ann Roe (Q2)|judge|0"},
		},
		"CSV with labels that collide": {
			"p,pLabel,job,jobLabel\n" + q + "1,Ann," + q + "9,poet\n" + q + "2,Ann," + q + "9,poet\n" + q + "3,\"Bo, Jr.\"," + q + "7,Q7\n",
			[]string{"Ann (Q1)|poet|0", "Ann (Q2)|poet|0", "Bo, Jr.|" + q + "7|0"},
		},
		"a title above":          {"My export,,\npLabel,job,jobLabel\nAnn," + q + "9,poet\n", []string{"Ann|poet|0"}},
		"labels alone":           {"?pLabel\t?jobLabel\n\"Ann\"@en\t\"poet\"@en\n", []string{"Ann|poet|0"}},
		"other names for labels": {"?p\t?name\t?job\t?job_label\n<" + q + "1>\t\"Ann\"@en\t<" + q + "9>\t\"poet\"@en\n", []string{"Ann|poet|0"}},
		"another Wikipedia":      {"p,job,page\n" + q + "1,poet,https://es.wikipedia.org/wiki/Ana_Roe\n", []string{"Ana Roe|poet|0"}},
		"no value to score": {
			"p,job\n" + q + "1,http://x/.well-known/genid/1\n" + q + "1,\n" + q + "1,http://x/resource/Ann__Function__1\n" + q + "1,poet\n",
			[]string{q + "1|poet|0"},
		},
		"an unknown value's label": {
			"p,job,jobLabel\nAnn," + q + "9,poet\nBo,http://x/.well-known/genid/1,http://x/.well-known/genid/1\n", []string{"Ann|poet|0"},
		},
		"JSON": {
			`{"head": {"vars": ["p", "pLabel", "job"]}, "results": {"ordered": true, "bindings": [
				{"job": {"value": "poet"}, "pLabel": {"value": "\"Ann\""}, "p": {"type": "uri", "value": "` + q + `1"}},
				{"pLabel": {"value": "Bo"}, "job": {"type": "bnode", "value": "b0"}}]}}`,
			[]string{`"Ann"|poet|0`},
		},
		"row numbers of pandas": {",subject,value\n0,Ann,poet\n1,Bo,judge\n", []string{"Ann|poet|0", "Bo|judge|0"}},
		"row numbers of R":      {`"","subject","value"` + "\n" + `"1","Ann","poet"`, []string{"Ann|poet|0"}},
		"plain JSON":            {`[{"pLabel": "Ann", "jobLabel": "poet"}]`, []string{"Ann|poet|0"}},
		"ids alone":             {"?p\t?job\n<" + q + "1>\t<" + q + "9>\n", []string{"<" + q + "1>|<" + q + "9>|0"}},
	} {
		if rows, _, err := parse(c.content, data.Pairs); err != nil || !slices.Equal(rows, c.want) {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

func TestTablesOfAnotherShapeAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"Ann\tP1\tpoet\nAnn\tP2\tOslo\n":                         "f:1: the second column holds a predicate",
		"Ann,works as,poet\nBo,works as,judge\n":                 "f:1: the second column holds a predicate",
		"Ann\tpoet\nBo\tjudge\tpoet\n":                           "f:2: more cells than the first row",
		"Ann\tborn in\tOslo\nAnn\thobby\tchess\n":                "f:2: the second column holds a predicate",
		"?s\t?p\t?o\n<http://x/a>\t<http://x/P1>\t<http://x/b>":  "f:2: the second column holds a predicate",
		"?p\t?nom\t?job\n<http://x/a>\t\"Ann\"@fr\t<http://x/b>": "f:1: ?nom seems to be the name of ?p",
		"?p\t?pLabel\n<http://x/a>\t\"Ann\"@fr":                  "no variable for the value",
		"p,job\nhttp://x/a/1,poet\nhttp://x/b/1,poet\n":          "f:3: http://x/a/1 and http://x/b/1 end alike",
		"[\n{\"a\": \"b\", \"c\": \"d\"},\n{\"a\"":               "f:2: the JSON ends too soon",
		`{"subject": "Ann", "value": "poet"}`:                    "not the answer to a SPARQL query",
		"<?xml version='1.0'?>\n<sparql>":                        "this is XML",
	} {
		_, _, err := parse(content, data.Pairs)
		testkit.Fails(t, err, want)
	}
	if _, _, err := parse("Ann\tknown\tsure\nBo\tknown\tdoubtful\n", data.Pairs, "known"); err != nil {
		t.Errorf("a column of notes: %v", err)
	}
	if _, _, err := parse("Ann\tknown\nBo\tknown\tdoubtful\n", data.Questions, "known"); err != nil {
		t.Errorf("a note beside a question: %v", err)
	}
}

func TestIDsThatEndAlikeGiveWayToLabels(t *testing.T) {
	table, err := data.ParseTable(strings.NewReader("p,pLabel,job,jobLabel\nhttp://x/person/1,Ann,http://x/job/1,poet\n"), "f", data.Pairs)
	if err != nil || table.Rows[0].SubjectID+table.Rows[0].ValueID != "" {
		t.Errorf("got %+v, %v", table, err)
	}
}

func TestFactsFollowTheirHeader(t *testing.T) {
	for _, content := range []string{"a\tb\tc\n", "Facts\nhead;relation;tail\na;b;c", "object,note,Predicate,subject\nc,,b,a\n", "?s\t?p\t?o\n<http://x/a>\t<http://x#b>\t\"c\"@en"} {
		got := ""
		if err := data.EachFact(strings.NewReader(content), "f", func(s, p, o string) { got += s + p + o }); err != nil || got != "abc" {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}

func TestVotes(t *testing.T) {
	table, err := data.ParseTable(strings.NewReader("Wer;Was;Games\na;x;120\na;y;0,5\nb;x\n"), "f", data.Votes)
	testkit.Check(t, err)
	testkit.Check(t, table.SkipHeader(data.Known{}))
	if r := table.Rows; len(r) != 3 || r[0].Votes != 120 || r[1].Votes != 0.5 || r[2].Votes != 1 {
		t.Errorf("got %+v", r)
	}
	for row, want := range map[string]string{"b,y,-1": "0 or more", "b,y,Inf": "0 or more", "b,y,NaN": "0 or more", `b,y,"1,200"`: "thousands", "b,y,1,000": "too many cells"} {
		_, _, err := parse("a,x,1\n"+row, data.Votes)
		testkit.Fails(t, err, "f:2", want)
	}
}

func TestWrittenRowsAreReadBack(t *testing.T) {
	name := rapid.StringOfN(rapid.RuneFrom([]rune(`a"',;=-@ é`)), 1, 6, -1).Filter(func(s string) bool {
		return s == strings.TrimSpace(s)
	})
	rapid.Check(t, func(t *rapid.T) {
		separator := rapid.SampledFrom([]byte("\t,")).Draw(t, "separator")
		var content []byte
		var want []string
		for range rapid.IntRange(1, 3).Draw(t, "rows") {
			subject, value := name.Draw(t, "subject"), name.Draw(t, "value")
			content, want = data.AppendRow(content, separator, subject, value, "3"), append(want, subject+"|"+value+"|3")
		}
		if rows, _, err := parse(string(content), data.Scored); err != nil || !slices.Equal(rows, want) {
			t.Fatalf("%q: got %q, %v", content, rows, err)
		}
		if separator == ',' {
			records, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
			if err != nil || len(records) != len(want) || slices.ContainsFunc(records, func(r []string) bool { return strings.ContainsAny(r[0][:1]+r[1][:1], "=-@") }) {
				t.Fatalf("%q: encoding/csv got %q, %v", content, records, err)
			}
		}
	})
}

func TestRowsBeyondTheSample(t *testing.T) {
	long := strings.Repeat("\tAnn\tPoet\t7\r\n", 3000)
	if rows, _, err := parse(long+"\tBo\tJudge\t1", data.Scored); err != nil || len(rows) != 3001 || rows[3000] != "Bo|Judge|1" {
		t.Errorf("got %d rows, %v", len(rows), err)
	}
	export := "p,pLabel,job,article\n" + strings.Repeat("Q1,Ann,poet,\n", 3000) + "Q2,Bo,poet,https://en.wikipedia.org/wiki/Bo_Lee"
	if rows, _, err := parse(export, data.Pairs); err != nil || rows[3000] != "Bo Lee|poet|0" {
		t.Errorf("a late sitelink: %v", err)
	}
	_, _, err := parse(long+"Bo\tJudge\t1\t2", data.Scored)
	testkit.Fails(t, err, "f:3001: the row starts further left")
}

// FuzzTable checks that whatever is accepted can be written as the Cup's rows.
func FuzzTable(f *testing.F) {
	for _, seed := range []string{"a\tb\t7\n", "t\ns,v\n\"a,\"\"\",b,7,0\r\n", "?a\t?aLabel\t?b\n<http://x/Q1>\t\"a\"@en\tb\n", `{"head":{"vars":["a","b"]},"results":{"bindings":[{"a":{"type":"uri","value":"http://x/c"},"b":{"value":"d"}}]}}`, "\xff\xfea\x00;\x00b\x00"} {
		for kind := range uint8(4) {
			f.Add(seed, kind)
		}
	}
	f.Fuzz(func(t *testing.T, content string, kind uint8) {
		table, err := data.ParseTable(strings.NewReader(content), "f", data.Kind(kind%4))
		if err != nil || table.SkipHeader(data.Known{Subject: func(string) bool { return len(content)%2 == 0 }}) != nil {
			return
		}
		for _, r := range table.Rows {
			if data.Tidy(r.Value) == "" || strings.ContainsAny(r.Subject+r.Value, "\t\r\n") || r.Score < 0 || r.Score > data.MaxScore || r.Line < 1 {
				t.Fatalf("accepted %+v", r)
			}
		}
	})
}
