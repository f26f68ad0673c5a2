package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data/language"
)

// In these texts, | marks the end of a sentence.
func TestSentences(t *testing.T) {
	for _, c := range []struct{ code, text string }{
		{"en", `Dr. John F. Roe (b. 1900. Died young) was a U.S. Senator.| He said "No."| Why?| A heading|` + "\n\nIt cost 3.5 m. in all."},
		{"en", "She flew in World War I.| Roe then taught.| She met Charles I.| His son was born in Sault Ste. Marie."},
		{"en", "He left the U.S.| After that he met J. A. Smith, Michael I. Jordan and Brian H. May at Acme Inc.| The firm closed."},
		{"en", "He wrote Roe vs. The World and Dr. No.| Is it A?| Yes."},
		{"es", "La Sra. Ruiz vivió en EE. UU. hasta el siglo X.| Ruiz volvió.| ¿Por qué?| Nadie lo sabe."},
		{"fr", "M. Roux a lu Ursula K. Le Guin.| Il admirait Charles X.| Elle non."},
		{"de", "Sie wurde am 3. Mai 1901 geboren.| Im 19. Jahrhundert gab es z. B. Maler bzw. Dichter.| Er starb 1950.| Roe nicht."},
		{"it", "Il prof. Rossi è nato a Roma.| È morto a Pisa."},
		{"und", "그는 배우이다.| 그는 가수이다."},
	} {
		var want []string
		for sentence := range strings.SplitSeq(c.text, "|") {
			want = append(want, strings.TrimSpace(sentence))
		}
		if got := slices.Collect(Sentences(language.Get(c.code), strings.ReplaceAll(c.text, "|", ""))); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
