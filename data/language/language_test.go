package language

import (
	"slices"
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for text, want := range map[string]string{
		"":                                            "en",
		"Ann Roe: poet, teacher":                      "en",
		"La vie en rose is a film.":                   "en",
		"Ann Roe was a poet.":                         "en",
		"Ana Gil es una poeta.":                       "es",
		"Ana Gil fue un poeta de Lima":                "es",
		"Anne Roux est une poétesse.":                 "fr",
		"Eva Holm war eine Dichterin.":                "de",
		"Ugo Neri è stato un poeta.":                  "it",
		"The Wall ist ein Album der Band Pink Floyd.": "de",
		"Li Bai (李白) was a Chinese poet of the Tang dynasty.":          "en",
		"Rui Paz foi um poeta e professor de história do Porto.":       "und",
		"Jan Smit is een Nederlandse zanger en acteur.":                "und",
		"Joan Puig va ser un poeta i professor de la ciutat amb fama.": "und",
		"Анна Роу — русская поэтесса.":                                 "und",
		strings.Repeat("mwandishi wa vitabu kutoka nchi hiyo ", 4):     "und",
	} {
		if got := Detect(text).Code; got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestDetectAllCountsOnlyTextsThatShowALanguage(t *testing.T) {
	texts := []string{"Ann", "Bo", "Cy", "It is a film.", "Ana es una actriz.", "Gil fue un poeta."}
	if got := DetectAll(texts).Code; got != "es" {
		t.Errorf("got %s", got)
	}
}

func TestGet(t *testing.T) {
	for code, want := range map[string]string{"": "English", "ES": "Spanish", "de-AT": "German", "pt": "neutral", "../en": "neutral"} {
		if got := Get(code).Name; got != want {
			t.Errorf("%q is %s, want %s", code, got, want)
		}
	}
}

func TestFilesAreComplete(t *testing.T) {
	english := English().gazetteer().byCode
	for _, code := range Codes() {
		l, s := Get(code), entries()[code].sections()
		for heading := range s {
			if _, ok := entries()[DefaultCode].sections()[heading]; !ok && heading != "traits" && heading != "origin before" {
				t.Errorf("%s has the unknown section %q", code, heading)
			}
		}
		if stemmers[l.stemmer] == nil || len(l.Copulas) == 0 || len(l.PersonPronouns) == 0 || len(l.gazetteer().byCode) != len(english) {
			t.Errorf("%s lacks a stemmer, copulas, pronouns or countries", code)
		}
		for country := range english {
			if c := l.gazetteer().byCode[country]; c == nil || len(c.Names) == 0 {
				t.Errorf("%s has no name for %s", code, country)
			}
		}
	}
}

func TestForms(t *testing.T) {
	for _, c := range []struct{ code, word, inflected, derived string }{
		{"en", "actor", "actress", ""},
		{"en", "businessperson", "businesswoman", ""},
		{"en", "biography", "biographies", "biographical"},
		{"en", "guitar", "guitars", "guitarist"},
		{"es", "escritor", "escritora", ""},
		{"es", "francés", "francesa", ""},
		{"fr", "réalisateur", "réalisatrice", ""},
		{"fr", "piano", "pianos", "pianiste"},
		{"de", "filmschauspieler", "filmschauspielerin", ""},
		{"de", "zahnarzt", "zahnärztin", ""},
		{"de", "deutsch", "deutscher", ""},
		{"it", "attore", "attrice", ""},
		{"it", "tedesco", "tedesca", ""},
	} {
		l := Get(c.code)
		if got := l.Inflections(c.word); !slices.Contains(got, c.inflected) {
			t.Errorf("%s has the forms %q, without %s", c.word, got, c.inflected)
		}
		if got := l.Derivations(c.word); c.derived != "" && !slices.Contains(got, c.derived) {
			t.Errorf("%s gives %q, without %s", c.word, got, c.derived)
		}
	}
	if l := Get(NeutralCode); l.Inflections("actor") != nil || l.Stem("actors") != "actors" || l.IsFunctionWord("the") {
		t.Error("the neutral analysis has English rules")
	}
}

func TestPlural(t *testing.T) {
	for noun, want := range map[string]string{"poet": "poets", "actress": "actresses", "nationality": "nationalities", "attorney": "attorneys", "statesman": "statesmen"} {
		if got := English().Plural(noun); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLemmaWithoutADictionaryIsTheFirstWordOfItsStem(t *testing.T) {
	lemma, err := Get("es").Lemmatizer()
	if err != nil {
		t.Fatal(err)
	}
	if got := []string{lemma("novela"), lemma("novelas"), lemma("poeta")}; !slices.Equal(got, []string{"novela", "novela", "poeta"}) {
		t.Errorf("got %q", got)
	}
}

func TestCountryNamed(t *testing.T) {
	for _, c := range []struct{ code, name, demonym string }{
		{"en", "south sudan", "south sudanese"},
		{"en", "kingdom of italy", "italian"},
		{"en", "second polish republic", "polish"},
		{"en", "united kingdom of great britain and ireland", "british"},
		{"en", "georgia state university", ""},
		{"en", "bank of england", ""},
		{"en", "united states", "american"},
		{"es", "germany", "alemán"},
		{"it", "repubblica francese", "francese"},
		{"de", "deutsches kaiserreich", "deutsch"},
		{"und", "germany", ""},
	} {
		got := ""
		if country := Get(c.code).CountryNamed(strings.Fields(c.name)); country != nil {
			got = strings.Join(country.Demonyms[0], " ")
		}
		if got != c.demonym {
			t.Errorf("%s: got %q, want %q", c.name, got, c.demonym)
		}
	}
}

// BenchmarkLoad is what a process pays before its first text.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		parse(DefaultCode, splitSections(read(DefaultCode))).gazetteer()
	}
}

func BenchmarkDetect(b *testing.B) {
	text := strings.Repeat("Ann Roe (born 1900) is an English poet who taught at a school in the north of Wales. ", 8)
	for b.Loop() {
		Detect(text)
	}
}
