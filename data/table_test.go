package data_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/testkit"
)

func parse(content string, kind data.Kind, known ...string) (rows []string, skipped int, err error) {
	table, err := data.ParseTable(strings.NewReader(content), "f", kind)
	if err == nil {
		err = table.SkipHeader(func(t data.Triple) bool { return slices.Contains(known, t.Subject) || slices.Contains(known, t.Value) })
	}
	if err != nil {
		return nil, 0, err
	}
	for _, r := range table.Rows {
		rows = append(rows, fmt.Sprint(r.Subject, "|", r.Value, "|", r.Score))
	}
	return rows, len(table.Skipped), nil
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
		"person\tjob\nAnn\tPoet\n": 1,
		"known\tjob\nAnn\tPoet\n":  0,
		"person\tknown\nA\tB\n":    0,
		"Bob\tpoet\nAnn\tPoet\n":   0,
		"Bob\tJudge\t3\nA\tB\t1\n": 0,
		"Bob\tJudge\n":             0,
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
		"a title above": {"My export,,\npLabel,job,jobLabel\nAnn," + q + "9,poet\n", []string{"Ann|poet|0"}},
		"labels alone":  {"?pLabel\t?jobLabel\n\"Ann\"@en\t\"poet\"@en\n", []string{"Ann|poet|0"}},
		"ids alone":     {"?p\t?job\n<" + q + "1>\t<" + q + "9>\n", []string{"<" + q + "1>|<" + q + "9>|0"}},
	} {
		if rows, _, err := parse(c.content, data.Pairs); err != nil || !slices.Equal(rows, c.want) {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

// FuzzTable checks that whatever is accepted can be written as the Cup's rows.
func FuzzTable(f *testing.F) {
	for _, seed := range []string{"a\tb\t7\n", "t\ns,v\n\"a,\"\"\",b,7,0\r\n", "?a\t?aLabel\t?b\n<http://x/Q1>\t\"a\"@en\tb\n", "\xff\xfea\x00;\x00b\x00"} {
		for kind := range uint8(3) {
			f.Add(seed, kind)
		}
	}
	f.Fuzz(func(t *testing.T, content string, kind uint8) {
		table, err := data.ParseTable(strings.NewReader(content), "f", data.Kind(kind%3))
		if err != nil || table.SkipHeader(func(data.Triple) bool { return len(content)%2 == 0 }) != nil {
			return
		}
		for _, r := range table.Rows {
			if data.Tidy(r.Value) == "" || strings.ContainsAny(r.Subject+r.Value, "\t\r\n") || r.Score < 0 || r.Score > data.MaxScore || r.Line < 1 {
				t.Fatalf("accepted %+v", r)
			}
		}
	})
}
