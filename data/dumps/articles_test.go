package dumps

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/internal/testkit"
)

var pages = wikipedia(
	"Bo Lind", `'''Bo Lind''' is a [[poet]] who met [[annie_Roe|"Nan" Roe]], [[Cy Moor]] and the [[Ann Roe (poet)|bard]].<ref>A & B</ref>`,
	"Annie Roe", "#REDIRECT [[A. Roe]]",
	"A. Roe", "#REDIRECT [[Ann Roe (poet)]]",
	"Roe's poems", "#REDIRECT [[Ann Roe (poet)#Poems]]",
	"Loop", "#REDIRECT [[Pool]]",
	"Pool", "#REDIRECT [[Loop]]",
	"Talk:Bo Lind", "Is he a poet?",
	"Stub", "{{stub}}",
	"Ann Roe (poet)", "She is in a [[loop]].",
)

var linkedArticles = []string{
	`{"title":"Bo Lind","text":"Bo Lind is a poet who met [Ann_Roe_(poet)|\"Nan\" Roe], Cy Moor and the bard."}`,
	`{"title":"Ann Roe (poet)","text":"She is in a loop.","redirect":[{"namespace":0,"title":"A. Roe"}]}`,
}

func TestLinksToSubjectsBecomeMentions(t *testing.T) {
	i := mustImport(t, occupation, pages, wikidata)
	i.holds("articles.jsonl", linkedArticles...)
	for _, why := range []reason{otherNamespace, sectionRedirect, emptyArticle} {
		i.skipped(why, 1)
	}
	if i.Subjects != 2 || i.SubjectsWithArticle != 2 || i.Mentions != 1 || i.Redirects != 4 {
		t.Errorf("got %+v", i.Report)
	}
}

func TestArticlesMayBeImportedLater(t *testing.T) {
	i := mustImport(t, occupation, wikidata)
	_, err := importInto(t, i.dir, Options{}, pages)
	testkit.Check(t, err)
	i.holds("articles.jsonl", linkedArticles...)
}

func TestSubjectThatIsAValueKeepsItsWords(t *testing.T) {
	i := mustImport(t, Options{Relations: []Relation{{"occupation", "P106"}, {"influence", "P737"}}},
		array(entity("Q1", "", "Ann Roe", "P106 Q7"), entity("Q2", "", "Bo Lind", "P737 Q1")),
		wikipedia("Bo Lind", "[[Bo Lind|He]] read [[Ann Roe|Roe]]."))
	i.holds("articles.jsonl", `{"title":"Bo Lind","text":"[Bo_Lind|He] read Roe."}`)
}

func parquetOf[Row any](t testing.TB, rows ...Row) string {
	var file bytes.Buffer
	testkit.Check(t, parquet.Write(&file, rows))
	return file.String()
}

const (
	cirrus = `{"index":{"_id":"1"}}
{"namespace":0,"title":"Moss & Fern","text":"R&B by Bo Lind.","redirect":[{"namespace":0,"title":"Moss"}]}
{"index":{"_id":"2"}}
{"namespace":4,"title":"Rules","text":"Be kind."}
`
	extractedJSON = `{"title": "Moss &amp; Fern", "text": "R&amp;B by &lt;a href=\"Bo%20Lind\"&gt;Bo Lind&lt;/a&gt;."}` + "\n"
	extractedDoc  = `<doc id="1" url="?curid=1" title="Moss &amp; Fern">
Moss &amp; Fern

R&amp;B by &lt;a href="Bo%20Lind"&gt;Bo Lind&lt;/a&gt;.

</doc>
`
)

func TestFormatsOfPlainText(t *testing.T) {
	type row struct {
		Number int    `parquet:"id"`
		Text   string `parquet:"text,zstd"`
		Title  string `parquet:"title,dict"`
	}
	linked := `{"title":"Moss & Fern","text":"R&B by [Bo_Lind|Bo Lind]."}`
	for content, want := range map[string]string{
		cirrus:        `{"title":"Moss & Fern","text":"R&B by Bo Lind.","redirect":[{"namespace":0,"title":"Moss"}]}`,
		extractedJSON: linked,
		extractedDoc:  linked,
		parquetOf(t, row{1, "A\x01\\\nB\xff", "Moss_&_Fern"}): `{"title":"Moss & Fern","text":"A \\\nB` + "\ufffd" + `"}`,
	} {
		mustImport(t, occupation, wikidata, content).holds("articles.jsonl", want)
	}
}

func TestManyPagesKeepTheirOrder(t *testing.T) {
	var titled []string
	var want strings.Builder
	for n := range 150 {
		title, text := fmt.Sprint("Page ", n), strings.Repeat("word ", 137*n%9000)+"end."
		titled = append(titled, title, text)
		fmt.Fprintf(&want, "{\"title\":%q,\"text\":%q}\n", title, text)
	}
	i := mustImport(t, Options{}, wikipedia(titled...))
	if testkit.Read(t, filepath.Join(i.dir, articlesFile)) != want.String() {
		t.Error("the articles differ")
	}
}

func TestEscapesAgreeWithJSON(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("abcdefg !#[]é\u0722\"\\\n"))).Draw(r, "text")
		var got string
		if err := json.Unmarshal(append(appendEscaped([]byte(`"`), []byte(text)), '"'), &got); err != nil || got != text {
			r.Fatalf("got %q and %v", got, err)
		}
	})
}
