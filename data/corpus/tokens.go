package corpus

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/internal/spill"
)

// A token below firstLong is stored as one code of 16 bits, and any other as two: firstLong plus its
// upper bits, and then its lower 16. Frequent words appear early, so they have the low numbers.
const (
	firstLong = 0xf000
	maxTokens = (1<<16 - firstLong) << 16
)

func appendCode(codes []uint16, t Token) []uint16 {
	if t < firstLong {
		return append(codes, uint16(t))
	}
	return append(codes, firstLong|uint16(t>>16), uint16(t))
}

// decode appends the tokens of whole sentences.
func decode(tokens []Token, codes []uint16) []Token {
	n := len(tokens)
	tokens = slices.Grow(tokens, len(codes))[:n+len(codes)]
	for i := 0; i < len(codes); i, n = i+1, n+1 {
		t := Token(codes[i])
		if t >= firstLong {
			i++
			t = (t-firstLong)<<16 | Token(codes[i])
		}
		tokens[n] = t
	}
	return tokens[:n]
}

// appendTokens appends those of a sentence.
func (x *Index) appendTokens(tokens []Token, sentence uint32) []Token {
	if x.format1 != nil {
		return append(tokens, x.format1.tokens.At(int(sentence))...)
	}
	return decode(tokens, x.codes.At(int(sentence)))
}

// eachSentence visits the tokens of the sentences from first on.
func (x *Index) eachSentence(first int, visit func([]Token)) {
	var tokens []Token
	for sentence := first; sentence < x.sentences; sentence++ {
		tokens = x.appendTokens(tokens[:0], uint32(sentence))
		visit(tokens)
	}
}

// Counts returns how often each token of the vocabulary is in all sentences.
func (x *Index) Counts() []uint64 {
	counts := make([]uint64, x.Summary.Vocabulary)
	x.eachSentence(0, func(tokens []Token) {
		for _, t := range tokens {
			counts[t]++
		}
	})
	return counts
}

// RunningText is that text in the form that embeddings are trained on.
type RunningText struct {
	// Tokens are all sentences end to end. Starts is where each starts, and the last one ends.
	Tokens []Token
	Starts []uint64
	// Counts says how often each token of the vocabulary is there.
	Counts []uint64
}

// WithRunningText unpacks the running text into temporary files in dir, which last until work returns.
func (x *Index) WithRunningText(dir string, work func(RunningText) error) error {
	tokenFile, startFile := spill.NewFile(dir), spill.NewFile(dir)
	defer tokenFile.Close()
	defer startFile.Close()
	text, end := RunningText{Counts: make([]uint64, x.Summary.Vocabulary)}, []uint64{0}
	spill.Append(startFile, end...)
	x.eachSentence(x.sentences-x.Summary.Sentences, func(tokens []Token) {
		for _, t := range tokens {
			text.Counts[t]++
		}
		end[0] += uint64(len(tokens))
		spill.Append(tokenFile, tokens...)
		spill.Append(startFile, end...)
	})
	var err error
	if text.Tokens, err = spill.Map[Token](tokenFile); err == nil {
		text.Starts, err = spill.Map[uint64](startFile)
	}
	if err != nil {
		return err
	}
	return work(text)
}

// ByFrequency lists the tokens with at least the least count, the most frequent first.
func ByFrequency(counts []uint64, least uint64) []Token {
	var tokens []Token
	for t, count := range counts {
		if count >= least {
			tokens = append(tokens, Token(t))
		}
	}
	slices.SortFunc(tokens, func(a, b Token) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	return tokens
}
