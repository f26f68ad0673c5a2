package document

import (
	"testing"

	"github.com/triplescore/triplescore/data/language"
)

func TestOpeningName(t *testing.T) {
	for text, want := range map[string]string{
		"Ann Roe (born 1950) is a poet.":          "Ann Roe",
		"Gone with the Wind is a film.":           "Gone with the Wind",
		"Ann Roe wrote poems and taught.":         "Ann Roe",
		"She is a poet.":                          unnamed,
		"We prove a bound on the sizes of cycles": unnamed,
		"": unnamed,
	} {
		if got := OpeningName(language.English(), text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
