package synthetic

import (
	"math"
	"strings"
)

var (
	onsets = strings.Fields("b d f g h k l m n p r s t v z br ch dr fl gr pl sh st tr")
	vowels = "aeiou"
	codas  = []string{"", "n", "r", "", "l", "s", "", "nd", "m", "t", "ck"}
	// foreignCodas end one word in foreignEvery.
	foreignCodas = []string{"é", "ł", "ñ", "ø", "š"}

	// functionWords are in order of frequency.
	functionWords = strings.Fields(`the of and in to a was for as with on by at from is that an which
		were also has after had it be first who but their when this during where not are one
		been two into later they other before until while about over between then under`)
)

const foreignEvery = 61

// appendWord spells a rank in syllables, as a number is spelt in digits. So no two
// ranks share a word, and the frequent words are short.
func appendWord(dst []byte, rank int) []byte {
	syllables := len(onsets) * len(vowels)
	// The offset skips the words of one syllable, too many of which are English.
	for n := rank + syllables + 1; n > 0; n = (n - 1) / syllables {
		syllable := (n - 1) % syllables
		dst = append(append(dst, onsets[syllable/len(vowels)]...), vowels[syllable%len(vowels)])
	}
	if rank%foreignEvery == foreignEvery-1 {
		return append(dst, foreignCodas[rank%len(foreignCodas)]...)
	}
	return append(dst, codas[rank%len(codas)]...)
}

func word(rank int) string { return string(appendWord(nil, rank)) }

func properName(rank int) string {
	w := word(rank)
	return strings.ToUpper(w[:1]) + w[1:]
}

// English follows Zipf's law with exponent 1 in a core vocabulary, and with a steeper
// one beyond it (Gerlach and Altmann 2013). That endless tail gives Heaps' law: the
// number of types grows as the number of tokens to the power 1 / tailExponent.
const (
	coreWords    = 8000
	tailExponent = 1.7
	// functionRanks is the head of the curve, which function words take up.
	functionRanks = 30
)

var coreMass = math.Log(float64(coreWords) / functionRanks)

// contentRank draws a content word by inverting the cumulative distribution.
func (r *random) contentRank() int {
	const tailMass = 1 / (tailExponent - 1)
	mass := r.Float64() * (coreMass + tailMass)
	if mass < coreMass {
		return int(functionRanks * math.Exp(mass))
	}
	beyond := max(1-(mass-coreMass)/tailMass, 1e-9) // keeps the rank within an int
	return int(coreWords * math.Exp(-tailMass*math.Log(beyond)))
}
