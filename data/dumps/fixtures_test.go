package dumps

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/testkit"
)

// entity writes a line of a Wikidata dump. A claim is "P106 Q7", with a rank after it if that is not normal.
// Its value may also be a number, as in old dumps, somevalue, novalue, or text@language.
func entity(id, label, title string, claims ...string) string {
	byProperty := map[string][]json.RawMessage{}
	for _, claim := range claims {
		parts := append(strings.Fields(claim), "normal")
		snak := fmt.Sprintf(`"value","datavalue":{"value":{"entity-type":"item","id":%q}}`, parts[1])
		if text, language, ok := strings.Cut(parts[1], "@"); ok {
			snak = fmt.Sprintf(`"value","datavalue":{"value":{"text":%q,"language":%q}}`, text, language)
		} else if strings.HasSuffix(parts[1], "value") {
			snak = `"` + parts[1] + `"`
		} else if parts[1][0] != 'Q' {
			snak = `"value","datavalue":{"value":{"entity-type":"item","numeric-id":` + parts[1] + `}}`
		}
		byProperty[parts[0]] = append(byProperty[parts[0]], fmt.Appendf(nil, `{"mainsnak":{"snaktype":%s},"rank":%q}`, snak, parts[2]))
	}
	statements, _ := json.Marshal(byProperty)
	labels, aliases, sitelinks := "[]", "[]", "[]"
	if label != "" {
		label, language, _ := strings.Cut(label+"@en", "@")
		label, alias, _ := strings.Cut(label, "|")
		language = strings.TrimSuffix(language, "@en")
		labels, aliases = fmt.Sprintf(`{%q:{"value":%q}}`, language, label), fmt.Sprintf(`{%q:[{"value":%q}]}`, language, alias)
	}
	if title != "" {
		sitelinks = fmt.Sprintf(`{"enwiki":{"title":%q}}`, title)
	}
	return fmt.Sprintf(`{"id":%q,"labels":%s,"aliases":%s,"claims":%s,"sitelinks":%s}`, id, labels, aliases, statements, sitelinks)
}

func array(entities ...string) string { return "[\n" + strings.Join(entities, ",\n") + "\n]\n" }

var wikidata = array(
	entity("Q1", "Ann Roe", "Ann Roe (poet)", "P106 Q7 preferred", "P106 Q7", "P106 6", "P106 Q8 deprecated", "P106 somevalue", "P27 Q9", "P19 Q10"),
	entity("Q2", "Bo Lind", "Bo Lind", "P106 Q6", "P106 Q99", "P106 novalue"),
	entity("Q3", "Bo Lind", "", "P106 Q7"),
	entity("Q6", "teacher@mul", "", "P279 Q11"),
	entity("Q7", "poet|bard", "Poet", "P2521 poetess@en", "P2521 Dichterin@de", "P279 Q12"),
	entity("Q9", "Iceland|IS", "Iceland", "P1549 Icelandic@en"),
	entity("Q10", "Vík", "Vík í Mýrdal", "P17 Q9"),
	entity("Q11", "educator", ""),
	entity("Q12", "writer", "", "P279 Q13", "P31 Q14"),
	entity("Q13", "creator", ""),
)

// wikipedia writes a dump of pages, each of which is a title and its markup.
func wikipedia(pages ...string) string {
	dump := `<mediawiki xml:lang="en"><siteinfo><base>https://en.wikipedia.org/wiki/Main_Page</base></siteinfo>` + "\n"
	for page := range slices.Chunk(pages, 2) {
		namespace, redirect := 0, ""
		if strings.HasPrefix(page[0], "Talk:") {
			namespace = 1
		}
		if target, ok := strings.CutPrefix(page[1], "#REDIRECT [["); ok {
			redirect = `<redirect title="` + html.EscapeString(strings.TrimSuffix(target, "]]")) + `" />`
		}
		dump += fmt.Sprintf("<page>\n<title>%s</title><ns>%d</ns>%s<revision><text xml:space=\"preserve\">%s</text></revision>\n</page>\n",
			html.EscapeString(page[0]), namespace, redirect, html.EscapeString(page[1]))
	}
	return dump + "</mediawiki>\n"
}

var occupation = Options{Relations: []Relation{{"occupation", "P106"}}}

// importInto imports files with these contents, whose names say nothing of their formats.
func importInto(t testing.TB, dir string, o Options, contents ...string) (*Report, error) {
	var paths []string
	inputs := t.TempDir()
	for i, content := range contents {
		paths = append(paths, testkit.Write(t, inputs, fmt.Sprint("file", i), content))
	}
	return Import(t.Context(), dir, paths, o)
}

type imported struct {
	*Report
	t   *testing.T
	dir string
}

func mustImport(t *testing.T, o Options, contents ...string) imported {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "data")
	report, err := importInto(t, dir, o, contents...)
	testkit.Check(t, err)
	return imported{report, t, dir}
}

// holds compares a file's lines in any order, with " | " for tabs and without an export's header.
func (i imported) holds(name string, want ...string) {
	i.t.Helper()
	content := strings.ReplaceAll(testkit.Read(i.t, i.dir, name), "\t", " | ")
	got := slices.DeleteFunc(strings.Split(content, "\n"), func(line string) bool { return line == "" || line[0] == '?' })
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		i.t.Errorf("%s holds\n%s\nwant\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (i imported) skipped(why reason, want int) {
	i.t.Helper()
	if got := i.skip(reasonTexts[why], 0).Count; got != want {
		i.t.Errorf("skipped %d %s, want %d", got, reasonTexts[why], want)
	}
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}
