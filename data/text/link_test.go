package text

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data/language"
)

func TestLink(t *testing.T) {
	linker := NewLinker(language.English(), []Name{{"Bo Lee", "Bo Lee"}, {"Cy Day (poet)", "Cy Day"}, {"Cy Day (judge)", "Cy Day"}, {"Prince", "Prince"}})
	got := string(linker.Link(nil, Name{"Ann Roe (poet)", "Ann Roe"},
		"Ann Roe\nAnn Mary Roe (born 1900) is a poet. In 1920 she met Bo Lee, Cy Day and a Prince, and he liked her. Tom Roe read Roe's work."))
	want := `[Ann Roe (poet)|Ann Mary Roe] (born 1900) is a poet.
In 1920 [Ann Roe (poet)|she] met [Bo Lee|Bo Lee], Cy Day and a Prince, and he liked [Ann Roe (poet)|her].
Tom Roe read [Ann Roe (poet)|Roe]'s work.
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

// In these texts, <> marks each mention of the subject.
func TestLinkByKindOfSubject(t *testing.T) {
	mention := regexp.MustCompile(`\[[^|]*\|([^\]]*)\]`)
	for _, c := range []struct{ code, title, text string }{
		{"en", "Cold Harbor", "<Cold Harbor> is a 1995 crime film directed by Al Poe. He shot <it> at the Harbor. <It> failed. <The film> has his dog, and they run."},
		{"en", "Away from Home", "<Away from Home> is a novel. She reads <it>."},
		{"en", "Slow Owls", "<Slow Owls> are a rock band from Leeds. <They> split, and he left <the band>."},
		{"en", "Al Poe", "<Al Poe> is a film and television actor. <He> made the film, and it failed <Poe>."},
		{"en", "Al Poe", "<Al Poe> is an American film director. <Poe> lives in Rome."},
		{"en", "Al Poe", "<Al Poe> (1900–1980) was the founder of a company. It made <him> rich."},
		{"en", "Blue Gadget", "<Blue Gadget> is a widget. <It> is no Gadget, he says."},
		{"en", "Joan of Kent", "<Joan of Kent> was a countess. <Joan> left Kent."},
		{"en", "Sparse Codes for Robot Vision", "<>Sparse Codes for Robot Vision\nWe study Vision, as he did."},
		{"es", "Ana Gil Mora", "<Ana Gil Mora> es una directora de cine. <Gil Mora> rodó <su> película."},
		{"es", "Mar Azul", "<Mar Azul> es una película de 1990. Él dirigió <la película> en Azul."},
		{"fr", "Paul Roux", "<Paul Roux>, né en 1900, est un acteur. <Il> aime le film."},
		{"de", "Kalter Hafen", "<Kalter Hafen> ist ein deutscher Spielfilm aus dem Jahr 1990. <Der Film> zeigt, wie er im Hafen lebt."},
		{"de", "Eva Holm", "<Eva Holm> ist eine Filmregisseurin. <Holm> lebt in Bonn, wo <sie> lehrt."},
		{"it", "Ugo Neri", "<Ugo Neri> è stato un regista. <Neri> amava il film."},
		{"und", "Rui Paz", "<Rui Paz> foi um poeta. <Paz> disse he."},
	} {
		article := strings.NewReplacer("<", "", ">", "").Replace(c.text)
		linked := string(NewLinker(language.Get(c.code), nil).Link(nil, Name{c.title, c.title}, article))
		if got := strings.TrimSpace(strings.ReplaceAll(mention.ReplaceAllString(linked, "<$1>"), ".\n", ". ")); got != c.text {
			t.Errorf("got  %s\nwant %s", got, c.text)
		}
	}
}

// BenchmarkLink has a lead, and one sentence at two lengths, which should go at the same rate.
func BenchmarkLink(b *testing.B) {
	const lead = "Ann Roe (born 1900) is an English poet and teacher. In 1920 she met Bo Lee in St. Ives, and Roe wrote her first book there. "
	const clause = `Ann Roe, J. Roe and the poet ("Bo." `
	for _, article := range []string{strings.Repeat(lead, 5), strings.Repeat(clause, 1000), strings.Repeat(clause, 10000)} {
		b.Run(fmt.Sprint(len(article)), func(b *testing.B) {
			b.SetBytes(int64(len(article)))
			var out []byte
			for b.Loop() {
				out = NewLinker(language.English(), nil).Link(out[:0], Name{"Ann Roe", "Ann Roe"}, article)
			}
		})
	}
}
