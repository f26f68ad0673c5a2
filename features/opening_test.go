package features

import (
	"testing"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
)

type noVectors struct{}

func (noVectors) Direction([]string) []float32           { return nil }
func (noVectors) Of(*Document, document.Token) []float32 { return nil }

func TestOnlyACountryCanBeAMereOrigin(t *testing.T) {
	for _, c := range []struct {
		code, text, value string
		defines           bool
	}{
		{"en", "Ann Roe is a German poet.", "Germany", true},
		{"en", "Ann Roe is a German-born poet.", "Germany", false},
		{"en", "Ann Roe is a German-born poet.", "German", false},
		{"en", "Ann Roe is a poet born in Ulm, Germany.", "Germany", false},
		{"en", "Ann Roe is a poet born in Ulm.", "poet", true},
		{"en", "The painter Ann Roe is a friend of mine.", "painter", true},
		{"es", "Ann Roe es una poeta chilena de origen alemán.", "Alemania", false},
		{"es", "Ann Roe es una poeta chilena de origen alemán.", "Chile", true},
		{"fr", "Ann Roe est une poétesse d'origine allemande.", "Allemagne", false},
		{"de", "Ann Roe ist eine Dichterin polnischer Herkunft.", "Polen", false},
		{"it", "Ann Roe è stata una poetessa svizzera nata in Germania.", "Germania", false},
		{"it", "Ann Roe è stata una poetessa svizzera nata in Germania.", "Svizzera", true},
	} {
		r, values := NewReader(document.NoCorpus{In: language.Get(c.code)}, noVectors{}).Listing([]string{c.value})
		s := r.Read("Ann Roe", c.text)
		w := s.Witnesses(values[0])
		if _, defines := r.Defines(s.Opening(), w); defines != c.defines || len(w.Article) == 0 {
			t.Errorf("%s in %q: defines is %v, with %d witnesses", c.value, c.text, defines, len(w.Article))
		}
	}
}
