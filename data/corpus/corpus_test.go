package corpus

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/internal/intern"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

func build(t *testing.T, sources Sources) (*Index, error) {
	stage, err := testkit.Stage(t, func(w *store.Writer) error { return Build(w, sources, nil) })
	if err != nil {
		return nil, err
	}
	return Open(stage), nil
}

func indexOf(t *testing.T, name, content string) (*Index, error) {
	return build(t, Sources{Sentences: testkit.Write(t, t.TempDir(), name, content)})
}

func written(x *Index, sentences []document.Sentence) (lines []string) {
	for _, s := range sentences {
		lines = append(lines, string(x.Written(s.Number)))
	}
	return lines
}

// randomLines fill many chunks, and have words on both sides of the interner's short length.
func randomLines() []string {
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 12000)
	for i := range lines {
		for range 1 + random.IntN(20) {
			if random.IntN(8) == 0 {
				lines[i] += fmt.Sprintf("[P_%d|he] ", random.IntN(50))
			} else {
				lines[i] += fmt.Sprintf("%s%d, ", strings.Repeat("w", random.IntN(14)), random.IntN(3000))
			}
		}
	}
	lines[77] = strings.Repeat("long [P_1|x] ", 60000)
	return lines
}

func TestIndexHoldsTheTextAtAnyThreadCount(t *testing.T) {
	lines := randomLines()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var digests []store.Digest
	for _, threads := range []int{1, 5} {
		runtime.GOMAXPROCS(threads)
		x, err := indexOf(t, "s", strings.Join(lines, "\r\n...\n"))
		testkit.Check(t, err)
		digests = append(digests, x.Digest)
		if x.Summary.Sentences != len(lines) || x.Summary.EmptyLines != len(lines)-1 || x.Summary.Entities != 50 {
			t.Fatalf("summary %+v", x.Summary)
		}
		for _, person := range []int{1, 49} {
			want := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.Contains(line, fmt.Sprintf("[P_%d|", person)) })
			d := x.Document(fmt.Sprint("P ", person))
			if strings.Join(written(x, d.Mentions), "\n") != strings.ReplaceAll(strings.Join(want, "\n"), "[P_", "[P ") {
				t.Fatalf("other sentences for %d", person)
			}
			for i, s := range d.Mentions {
				for j, word := range text.Words(want[i]) {
					if got, _ := x.Word(s.Tokens[j]); got != data.Tidy(strings.TrimPrefix(word, "[")) {
						t.Fatalf("got the token %q for %q", got, word)
					}
				}
			}
		}
	}
	if digests[0] != digests[1] {
		t.Error("the index depends on the number of threads")
	}
}

// FuzzSpelling checks that a sentence reads as it was written, and has the same tokens.
func FuzzSpelling(f *testing.F) {
	f.Add(` [Ann_Roe_(poet)|Roe] met [Bo__Lee|Bo Lee], [Bo_Lee|Bo Lee] and [É|] -- "McCoy" İs a b c d e f ÉTÉ; it’s [x`)
	f.Add("[\u00a0|a] e\u0301\xff K\u212a [a_|a ] [_b| b]\r")
	f.Fuzz(func(t *testing.T, line string) {
		w := &worker{local: intern.New()}
		line, _, _ = strings.Cut(strings.ReplaceAll(line, "\r", "\n"), "\n")
		if w.tokenize([]byte(line + "\n")); len(w.tokens) == 0 {
			return
		}
		steps, _ := cutCounted(w.spelling)
		got, gotSpans := text.Plain(spell(steps, w.tokens, func(t Token) []byte { return []byte(document.Canonical(w.local.String(int(t)))) }))
		if want, spans := text.Plain([]byte(line)); got != want || !slices.Equal(gotSpans, spans) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestTitlesAreMatchedAsTableNames(t *testing.T) {
	dir := t.TempDir()
	articles := []string{testkit.Write(t, dir, "a", `{"title":"ann roe","text":"Ann Roe is a poet. She wrote. She read. She taught."}
		{"title":"Red Sea","text":"It is a band."}`)}
	sentences := testkit.Write(t, dir, "s", "[Ann_Roe|Roe] saw the [Red_sea|sea].\n[Red_Sea|They] played.")
	for _, sources := range []Sources{{Articles: articles, Names: []string{"Ann Roe"}}, {Articles: articles, Sentences: sentences}} {
		x, err := build(t, sources)
		testkit.Check(t, err)
		d := x.Document("Ann Roe")
		if mentions, article := x.Sizes("Ann Roe"); len(d.Article) != 4 || d.Article[1].Tokens[0] != d.Self || article != 4 || mentions != len(d.Mentions) {
			t.Errorf("got %+v", d)
		}
		if _, article := x.Sizes("Red sea"); sources.Sentences != "" && article > 0 {
			t.Error("a subject has the article of another that the text tells apart")
		}
	}
}

func TestRedirects(t *testing.T) {
	x, err := build(t, Sources{Names: []string{"Annie Roe"}, Articles: []string{testkit.Write(t, t.TempDir(), "a",
		`{"title":"Ann Roe","text":"Ann Roe is a poet.","redirect":[{"title":"Annie Roe"},{"title":"A. Roe"},{"title":"Bo Lee"}]}
		{"title":"Bo Lee","text":"Bo Lee met Annie Roe.","redirect":[{"title":"A. Roe"},{"title":"Lee"}]}`)}})
	testkit.Check(t, err)
	for subject, want := range map[string]string{"Annie Roe": "Ann Roe", "a. roe": "Ann Roe", "Bo Lee": "Bo Lee", "Lee": "Bo Lee"} {
		if d := x.Document(subject); d.Name != want || len(d.Article) != 1 {
			t.Errorf("%s has the article of %s", subject, d.Name)
		}
	}
}

func TestAVocabularyBeyondAWorkers(t *testing.T) {
	var content strings.Builder
	for i := range maxLocalTokens / 4 * 5 / 8 {
		fmt.Fprintf(&content, "%[1]xg %[1]xh %[1]xi %[1]xj %[1]xk %[1]xl %[1]xm %[1]xn [E|it]\n", i)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	x, err := indexOf(t, "s", content.String())
	testkit.Check(t, err)
	if got := strings.Join(written(x, x.Document("E").Mentions), "\n"); got+"\n" != content.String() || x.Summary.Vocabulary != maxLocalTokens/4*5+1 {
		t.Errorf("summary %+v", x.Summary)
	}
	testkit.Check(t, x.WithRunningText(t.TempDir(), func(r RunningText) error {
		last := r.Tokens[r.Starts[len(r.Starts)-2]:]
		if len(r.Tokens) != x.Summary.Tokens || len(last) != 9 || int(last[7]) != x.Summary.Vocabulary-1 || int(r.Counts[last[8]]) != x.Summary.Sentences {
			t.Errorf("the running text ends in %v", last)
		}
		return nil
	}))
}

func TestArchives(t *testing.T) {
	content := []byte(strings.Join(randomLines()[:3000], "\n") + "\n")
	var gz bytes.Buffer
	w := gzip.NewWriter(&gz)
	_, _ = w.Write(content)
	testkit.Check(t, w.Close())
	encoder, err := zstd.NewWriter(nil)
	testkit.Check(t, err)
	for name, archive := range map[string]string{"s.gz": gz.String(), "s.zst": string(encoder.EncodeAll(content, nil))} {
		if x, err := indexOf(t, name, archive+archive); err != nil || x.Summary.Sentences != 6000 {
			t.Errorf("%s, concatenated: %v", name, err)
		}
		for _, cut := range []int{3, len(archive) / 2, len(archive) - 1, len(archive) + 2, len(archive) + 20} {
			_, err := indexOf(t, name, (archive + archive)[:cut])
			testkit.Fails(t, err, name, "truncated")
		}
	}
}

func TestArticles(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, dir, "AA/wiki_00", `{"index":{"_id":"1"}}
{"title":"Ann Roe","text":"Ann Roe is a poet. Later she met Bo Lee in New Zealand."}
{"title":"Empty","text":" "}
`)
	testkit.Write(t, dir, "AB/wiki_00", `{"title":"Ann_Roe","text":"Again."}`+"\n"+`{"id":"7","title":"New Zealand","text":"Islands."}`)
	testkit.Write(t, dir, ".hidden", "not JSON")
	shards, err := data.Shards(dir)
	testkit.Check(t, err)
	x, err := build(t, Sources{Articles: shards, Names: []string{"Bo Lee"}})
	testkit.Check(t, err)
	if s := x.Summary; s.Articles != 2 || s.EmptyArticles != 1 || s.DuplicateArticles != 1 {
		t.Errorf("summary %+v", s)
	}
	want := []string{"Later [Ann Roe|she] met [Bo Lee|Bo Lee] in New Zealand."}
	if got := written(x, x.Document("Bo Lee").Mentions); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	d := x.WithArticle("Cy Day", "Cy Day is a beekeeper and poet.")
	if got := d.Mentions[0].Tokens; got[0] != d.Self || got[3] != x.Token("beekeeper") || int(got[5]) >= x.Summary.Vocabulary {
		t.Errorf("a new article has the tokens %v", got)
	}

	for content, want := range map[string]string{"{\"title\":\"a\"}\n\n{\"title\":": "a:3: expected a JSON object", `{"text":"b"}`: `a:1: the article has no "title"`} {
		_, err = build(t, Sources{Articles: []string{testkit.Write(t, t.TempDir(), "a", content)}})
		testkit.Fails(t, err, want)
	}
}
