package lexicon

import (
	"testing"

	"github.com/triplescore/triplescore/data/language"
)

func TestNarrows(t *testing.T) {
	for _, c := range []struct {
		code, broad, name string
		want              bool
	}{
		{"en", "Physicist", "Theoretical Physicist", true},
		{"en", "Professor", "professor of law", true},
		{"en", "rock music", "hard rock", true},
		{"en", "comedy film", "black comedy film", true},
		{"es", "Físico", "Físico teórico", true},
		{"de", "Physiker", "Kernphysiker", true},
		{"en", "Physicist", "Physicist", false},
		{"en", "Physicist", "", false},
		{"en", "Law", "professor of law", false},
		{"en", "Film", "Film Director", false},
		{"en", "President", "Vice President", false},
		{"en", "Blues", "Rhythm and blues", false},
		{"en", "Guinea", "Equatorial Guinea", false},
		{"en", "Virginia", "West Virginia", false},
		{"es", "cine", "Director de cine", false},
	} {
		if got := Narrows(language.Get(c.code), c.broad)(c.name); got != c.want {
			t.Errorf("%q of %q: got %v", c.name, c.broad, got)
		}
	}
}
