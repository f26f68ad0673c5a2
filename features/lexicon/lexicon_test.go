package lexicon

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

var kindNames = strings.Fields("literal given headless split short related learned loose partial")

func corpusOf(code string) document.Corpus { return document.NoCorpus{In: language.Get(code)} }

// find describes each match of this kind or a surer one as "value=words/kind".
func find(l *Lexicon, corpus document.Corpus, names []string, article string, weakest Kind) string {
	d := document.Parse(corpus, "Subject", article, nil)
	finder := l.NewFinder(corpus, d, 0)
	var found []string
	for _, sentence := range d.Article {
		plain, spans := text.Plain(d.Written(sentence))
		for _, m := range finder.Find(nil, sentence) {
			if m.Kind <= weakest {
				found = append(found, fmt.Sprintf("%s=%s/%s", names[m.Value], plain[spans[m.Start].Start:spans[m.End-1].End], kindNames[m.Kind]))
				if m.Nested {
					found[len(found)-1] += "/nested"
				}
			}
		}
	}
	return strings.Join(found, "; ")
}

func TestValuesAreFoundAsTextNamesThem(t *testing.T) {
	for _, c := range []struct{ code, values, text, want string }{
		// Shared heads.
		{"en", "horror film|comedy film|war film", "A horror comedy film.", "horror film=horror/headless; comedy film=comedy film/given"},
		{"en", "folk music|racing video game", "A folk singer in a racing sim.", "folk music=folk/headless; racing video game=racing/headless"},
		{"en", "Science fiction|University of Oxford|FC Porto", "He read science at Oxford and in Porto.", "University of Oxford=Oxford/headless; FC Porto=Porto/headless"},
		{"en", "red tea|green tea|black tea|white tea|mint tea", "It is green.", "green tea=green/headless"},
		{"en", "tea|red tea|green tea|black tea|white tea|mint tea", "It is green.", ""},
		{"es", "película de terror|música folk", "Una comedia de terror con folk.", "película de terror=terror/headless; música folk=folk/headless"},
		{"de", "Actionfilm|Rockmusik", "Eine Actionkomödie über eine Rockband.", "Actionfilm=Actionkomödie/split; Rockmusik=Rockband/split"},
		{"de", "Filmdrama|Filmregisseur", "Ein Liebesdrama vom Film-Regisseur.", "Filmdrama=Liebesdrama/split; Filmregisseur=Film-Regisseur/given"},
		// Inflections and spellings.
		{"en", "stage actor|businessperson", "Two stage actresses and a businesswoman.", "stage actor=stage actresses/given; businessperson=businesswoman/given"},
		{"en", "Synth-pop|Superhero|Café", "Synthpop, a super-hero and a cafe.", "Synth-pop=Synthpop/given; Superhero=super-hero/given; Café=cafe/given"},
		{"en", "Satire|guitar|Critic", "A satirical, critically praised guitarist.", "Satire=satirical/related; guitar=guitarist/related"},
		{"en", "chemistry|physics|cycling", "A chemist, physician and cyclist.", "chemistry=chemist/related; cycling=cyclist/related"},
		{"es", "Productor discográfico|Director de cine", "Es productora discográfica y directora de cine.", "Productor discográfico=productora discográfica/given; Director de cine=directora de cine/given"},
		{"fr", "acteur|chanteur", "Une actrice et chanteuse.", "acteur=actrice/given; chanteur=chanteuse/given"},
		{"de", "Schauspieler|Arzt", "Eine Filmschauspielerin und Ärztin.", "Schauspieler=Filmschauspielerin/split; Arzt=Ärztin/given"},
		{"it", "attore teatrale", "Una attrice teatrale.", "attore teatrale=attrice teatrale/given"},
		{"und", "actor|poeta", "The actress, poeta.", "poeta=poeta/literal"},
		// Names with other words inside them.
		{"en", "film actor|stage actor", "A film and stage actress.", "film actor=film and stage actress/split; stage actor=stage actress/given"},
		{"en", "film director|film producer", "A film director and producer.", "film director=film director/given; film producer=producer/split"},
		{"en", "film director|film producer|record producer", "A film director and record producer.", "film director=film director/given; record producer=record producer/given"},
		{"en", "film producer", "The film had a producer.", ""},
		{"en", "Ann B. Roe|Al Poe", "With Ann Roe and Al J. Poe.", "Ann B. Roe=Ann Roe/split; Al Poe=Al J. Poe/split"},
		{"es", "Director de cine|Director de teatro", "Un director de cine y teatro.", "Director de cine=director de cine/given; Director de teatro=teatro/split"},
		// The longest match.
		{"en", "Sudan", "A South Sudanese runner, not Sudanese.", "Sudan=Sudanese/given"},
		{"en", "Ireland|Mexico|Guinea", "Northern Irish, of New Mexico and Papua New Guinea.", ""},
		{"en", "rock|hard rock", "A hard rock band.", "hard rock=hard rock/given; rock=rock/literal/nested"},
		{"en", "England|United Kingdom", "An English poet.", "England=English/given; United Kingdom=English/related/nested"},
		{"en", "one two three four five six seven eight red|one two three four five six seven eight blue", "One two three four five six seven eight blue.",
			"one two three four five six seven eight blue=One two three four five six seven eight blue/given"},
		// Countries.
		{"en", "Kingdom of Italy|Russian Empire|Kiribati", "Italian, Russian and I-Kiribati.", "Kingdom of Italy=Italian/given; Russian Empire=Russian/given; Kiribati=Kiribati/literal"},
		{"en", "Bank of England", "An English poet.", ""},
		{"fr", "Germany|Suisse", "Une actrice allemande et suisse.", "Germany=allemande/given; Suisse=suisse/literal"},
		{"de", "Russland|Österreich", "Ein weißrussischer und österreichischer Maler.", "Österreich=österreichischer/given"},
		// Short forms.
		{"en", "Al Young", "Young met Al Young. The young Tom Young knew him. Then Young left.", "Al Young=Al Young/given; Al Young=Young/short"},
		{"en", "Royal College of Art", "RCA is the Royal College of Art (RCA).", "Royal College of Art=Royal College of Art/given; Royal College of Art=RCA/short"},
		{"en", "hard rock", "A hard rock band. Rock on.", "hard rock=hard rock/given"},
	} {
		corpus, names := corpusOf(c.code), strings.Split(c.values, "|")
		if got := find(New(corpus, names), corpus, names, c.text, Sure); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestAHeadIsLooseUnlessAnotherNameHasIt(t *testing.T) {
	corpus, names := corpusOf("en"), []string{"Film Producer", "Record producer"}
	want := "Record producer=record producer/given; Film Producer=producer/loose; Record producer=producer/loose"
	if got := find(New(corpus, names), corpus, names, "A record producer. He met a producer.", Loose); got != want {
		t.Errorf("got %s", got)
	}
}

func awards(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("Golden W%d Award", i)
	}
	return names
}

func TestAWordThatManyValuesShareMatchesNone(t *testing.T) {
	corpus, names := corpusOf("en"), awards(100)
	want := "Golden W7 Award=Golden W7 Award/given"
	if got := find(New(corpus, names), corpus, names, "A golden award, and the Golden W7 Award.", Partial); got != want {
		t.Errorf("got %.200s", got)
	}
}

func TestALearnedWordServesOnlyItsParts(t *testing.T) {
	corpus := corpusOf("en")
	b := NewBuilder(corpus, []string{"Painter"}, nil)
	b.Learn(0, "muralist", Learned, 0b10)
	l, d := b.Lexicon(), document.Parse(corpus, "Subject", "A muralist.", nil)
	for part, want := range []int{0, 1} {
		if got := l.NewFinder(corpus, d, part).Find(nil, d.Article[0]); len(got) != want {
			t.Errorf("part %d has %v", part, got)
		}
	}
}

// The phrases of format 1 match wherever their tokens stand, which a plain search can check.
func TestFormat1PhrasesAgreeWithAPlainSearch(t *testing.T) {
	corpus := corpusOf("en")
	tokens := func(least, most int) *rapid.Generator[[]document.Token] {
		return rapid.SliceOfN(rapid.Uint32Range(0, 3), least, most)
	}
	rapid.Check(t, func(t *rapid.T) {
		sentence := tokens(0, 20).Draw(t, "sentence")
		var phrases []Format1Phrase
		var want []string
		for i, run := range rapid.SliceOfN(tokens(1, 3), 0, 8).Draw(t, "phrases") {
			p := Format1Phrase{Value: uint32(i / 2), Length: uint8(len(run)), Kind: uint8(i % 4), Parts: 1}
			copy(p.Tokens[:], run)
			phrases = append(phrases, p)
			for start := range sentence {
				if end := start + len(run); end <= len(sentence) && slices.Equal(sentence[start:end], run) {
					want = append(want, fmt.Sprint(p.Value, start, end, []Kind{Literal, Given, Learned, Loose}[p.Kind]))
				}
			}
		}
		var got []string
		for _, m := range FromFormat1(phrases).NewFinder(corpus, nil, 0).Find(nil, document.Sentence{Tokens: sentence}) {
			got = append(got, fmt.Sprint(m.Value, m.Start, m.End, m.Kind))
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func FuzzFind(f *testing.F) {
	f.Add(uint8(1), "Al Poe|film actor|Sudan|[a|b]", "Al Poe [Al_Poe|x] is a South Sudanese film and stage actor. Poe left.")
	f.Fuzz(func(t *testing.T, code uint8, values, article string) {
		codes := append(language.Codes(), language.NeutralCode)
		corpus, names := corpusOf(codes[int(code)%len(codes)]), strings.Split(values, "|")
		l, d := New(corpus, names), document.Parse(corpus, "Subject", article, nil)
		finder := l.NewFinder(corpus, d, 0)
		for _, sentence := range d.Article {
			var last int32
			for _, m := range finder.Find(nil, sentence) {
				if m.Start < last || m.End <= m.Start || int(m.End) > len(sentence.Tokens) {
					t.Fatalf("%+v is out of order or of bounds", m)
				}
				last = m.Start
			}
		}
	})
}

func BenchmarkNewOfFive(b *testing.B) {
	corpus, names := corpusOf("en"), []string{"poet", "teacher", "film director", "singer-songwriter", "France"}
	b.ReportAllocs()
	for b.Loop() {
		New(corpus, names)
	}
}

// BenchmarkFind should go at one rate, whatever the number of values and the length of the sentence.
func BenchmarkFind(b *testing.B) {
	corpus := corpusOf("en")
	for _, size := range []struct{ values, clauses int }{{20, 1000}, {20000, 1000}, {20000, 10000}} {
		l := New(corpus, awards(size.values))
		article := strings.Repeat("she won the Golden W7 Award and one more award, for W7, ", size.clauses)
		d := document.Parse(corpus, "Subject", article, nil)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.SetBytes(int64(len(article)))
			var matches []Match
			for b.Loop() {
				matches = l.NewFinder(corpus, d, 0).Find(matches[:0], d.Article[0])
			}
		})
	}
}
