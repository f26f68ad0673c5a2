package text

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/data/language"
)

func TestWords(t *testing.T) {
	for line, want := range map[string]string{
		// The example of Chen et al. (2017), section 2.2.
		"[Walter_Damrosch|He] brought back some Parisian taxi horns...": "[Walter_Damrosch brought back some parisian taxi horns",
		"German-born ÉMIGRÉ, e\u0301migre\u0301—1879":                   "german born émigré émigré 1879",
		"[sic] [a [B|c] [|d] [E|f":                                      "sic a [B d e f",
		"a\xffb " + strings.Repeat("x", 2000) + " c":                    "a b c",
	} {
		if got := strings.Join(Words(line), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestScannerAgreesWithRegularExpression(t *testing.T) {
	token := regexp.MustCompile(`\[([^|\[\]]*[^|\[\] _][^|\[\]]*)\|[^\[\]]*\]|[\pL\pN_]+`)
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringOfN(rapid.RuneFrom([]rune("aB7_ [[]]||.É語—")), 0, 30, -1).Draw(t, "line")
		var want []string
		for _, m := range token.FindAllStringSubmatch(line, -1) {
			if m[1] != "" {
				want = append(want, "["+m[1])
			} else {
				want = append(want, strings.ToLower(m[0]))
			}
		}
		if got := Words(line); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// FuzzMentions checks that the marks for a sentence's tokens always fall on its plain text, in order.
func FuzzMentions(f *testing.F) {
	f.Add("Ann Roe", "[A_b|c d] [x [y|z|] É\xff. Roe met Bo Lee ( she said.")
	linker := NewLinker(language.English(), []Name{{"Bo Lee", "Bo Lee"}})
	f.Fuzz(func(t *testing.T, title, article string) {
		for _, line := range []string{article, string(linker.Link(nil, Name{title, title}, article))} {
			plain, spans := Plain([]byte(line))
			if words := Words(line); len(spans) != len(words) || slices.Contains(words, "") {
				t.Fatalf("%d spans for %q", len(spans), words)
			}
			end := 0
			for _, span := range spans {
				if span.Start < end || span.End < span.Start || span.End > len(plain) {
					t.Fatalf("span %v of %q", span, plain)
				}
				end = span.End
			}
		}
	})
}
