package wikitext

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

var visibleLinks = strings.NewReplacer(string(LinkStart), "‹", string(LinkWords), "→", string(LinkEnd), "›")

func clean(page string) string {
	return string(NewCleaner("Datei", "Categoria").Clean(nil, []byte(page)))
}

var examples = []struct{ name, page, want string }{
	{"emphasis", "'''Ann Roe''' wrote ''Fern'' and '''''Moss'''''.", "Ann Roe wrote Fern and Moss."},
	{"apostrophes", "L'''Iliade'' and ''Fern'''s end,\nl''''uomo'''.", "L'Iliade and Fern's end, l'uomo."},
	{"links", "A [[poet]]ess of [[Kingdom of Iceland|Iceland]].", "A ‹poet→poetess› of ‹Kingdom of Iceland→Iceland›."},
	{"a section", "See [[Ann Roe#Poems|her poems]].", "See her poems."},
	{"an entity in a target", "[[Moss &amp; Fern]]", "‹Moss & Fern→Moss & Fern›"},
	{"captions", "[[Datei:a|thumb|[[Ann Roe]] in [http://x.org 1850]]]Text [[Immagine:b.JPG|left]]here.", "Text here."},
	{"categories and languages", "Text.\n[[Categoria:Poeti]]\n[[fr:Ann Roe]]\n[[category:Poets|Roe]]", "Text."},
	{"a title with a colon", "[[Fern: A Life]]", "‹Fern: A Life→Fern: A Life›"},
	{"external links", "Her [https://x.org/a?b=c own site][http://x.org] is [sic] old.", "Her own site is [sic] old."},
	{"templates", "{{Infobox\n| a = {{b|c}}\n| d = <math>}}</math><!-- }} -->\n}}\nText{{cn|date=May}}.", "Text."},
	{"brackets left empty", "Ann ({{IPA|an}}) Roe ({{IPA|ro}}; born 1950, {{x}}) writes .NET code {{x}}.", "Ann Roe (born 1950) writes .NET code."},
	{"templates that are words", "{{lang|is|''Skáld''}} of {{convert|5|to|9|km|mi}}{{snd}}{{nowrap|1=[[a|b]] c}} {{lang-de|Farn}}", "Skáld of 5 to 9 km – ‹a→b› c Farn"},
	{"an Italian biography", "{{Bio\n|Nome = Anna\n|Cognome = Rossi\n|Attività = poetessa\n|Attività2 = pittrice\n|Attività3 =\n|Nazionalità = italiana\n}}\n\nUno.\n\nDue.", "Anna Rossi è poetessa, pittrice italiana. Uno.\nDue."},
	{"references", `One.<ref name="a/b">{{cite|x}} p. 3</ref> Two.<ref name=a /> Three.<REF>x</ref >`, "One. Two. Three."},
	{"tables", "One.\n:{| class=x\n|-\n| a\nloose\n{|\n| b\n|}\nmore {{x\n|}}\n|}\nTwo.", "One.\nTwo."},
	{"a table that a template closes", "One.\n{|\n| a\n{{end}}\n== Life ==\nTwo.", "One.\nTwo."},
	{"a table that a template opens", "One.\n{{start}}\n! a\n|-\n| b\n|}\nTwo.", "One.\nTwo."},
	{"HTML", "H<sub>2</sub>O<br/>x < y <z c> <table><tr><td><table></table>a</table><nowiki>[[z]]</nowiki>&nbsp;&eacute;__NOTOC__", "H2O x < y <z c> [[z]] é"},
	{"lines", "One\ntwo.\n\nThree.\n== Life ==\n* four\n# five\nSix.\n----\n{{x}}, .", "One two.\nThree.\nfour\nfive\nSix."},
	{"closing sections", "One.\n== References ==\n* A book\n=== Old ===\n* Another\n== Legacy ==\nTwo.", "One.\nTwo."},
	{"what is not closed", "One [[two <ref>three.\n\n{{Infobox | a = b\n| c = d\nFour.<!-- five", "One two three.\nFour."},
	{"marks in the input", "a\x01b&#2;c\x03", "ab c"},
}

func TestClean(t *testing.T) {
	for _, e := range examples {
		if got := visibleLinks.Replace(clean(e.page)); got != e.want {
			t.Errorf("%s: got %q, want %q", e.name, got, e.want)
		}
	}
}

// Any of these would take minutes if the time were quadratic.
func TestMarkupThatNeverCloses(t *testing.T) {
	for _, opening := range []string{"{{a\n", "[[a ", "<ref>a", "<ref ", "[http://", "{|\n", "{{nowrap|", "a'''", "&", "<table>", "[[a|{{b|<ref>"} {
		if got := clean("Start.\n\n" + strings.Repeat(opening, 30_000)); !strings.HasPrefix(got, "Start.") {
			t.Errorf("%q: got %.40q", opening, got)
		}
	}
}

func FuzzClean(f *testing.F) {
	for _, e := range examples {
		f.Add(e.page)
	}
	wellMarked := regexp.MustCompile("^([^\x01-\x03]|\x01[^\x01-\x03\n]+\x02[^\x01-\x03\n]*\x03)*$")
	f.Fuzz(func(t *testing.T, page string) {
		if got := clean(page); !wellMarked.MatchString(got) || utf8.ValidString(page) && !utf8.ValidString(got) {
			t.Fatalf("got %q", got)
		}
	})
}
