package corpus

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data/text"
)

// A sentence's spelling is what its tokens leave out: capitals, punctuation, and the words of its
// mentions. It takes a sixth of the room of the text. It is a list of steps, one byte each:
//
//	bits 6-7  how many tokens come first that are lower-case words after one space
//	bits 4-5  the form of the next token
//	bits 0-3  the place in gaps of what comes before that token
//
// A gap that is not listed follows the step as a length and bytes, and then so does what the form
// needs. The last step has no token, and its gap ends the sentence. Lengths are varints.
const (
	asToken     = iota << 4
	capitalised // the token, with an ASCII capital first
	spelledOut  // a length and bytes
	asMention   // 2n and n bytes, or 2n+1 for the last n bytes of the entity's name

	formMask = 3 << 4
	maxPlain = 3
	otherGap = len(gaps)
)

var gaps = [...]string{" ", "", ", ", ".", "-", "'", " (", ") ", ` "`, `" `, ". ", "; ", ": ", "’", "), "}

// gapKey is different for all gaps of up to three bytes.
func gapKey[S string | []byte](gap S) (key uint32) {
	for i := range len(gap) {
		key = key<<8 | uint32(gap[i])
	}
	return key<<8 | uint32(len(gap))
}

var gapKeys = func() (keys [len(gaps)]uint32) {
	for i, gap := range gaps {
		keys[i] = gapKey(gap)
	}
	return keys
}()

// A speller writes the spelling of one sentence after another.
type speller struct {
	steps []byte
	// end is that of the last token, and plain the number of tokens that no step has yet.
	end, plain int
}

// add takes the token that a scanner has found in line.
func (s *speller) add(line []byte, found *text.Scanner) {
	gap, written, token := line[s.end:found.Start], line[found.Start:found.End], found.Token
	s.end = found.End
	switch {
	case string(written) == string(token):
		if len(gap) == 1 && gap[0] == ' ' && s.plain < maxPlain {
			s.plain++
		} else {
			s.step(asToken, gap)
		}
	case token[0] == text.EntityMark:
		s.step(asMention, gap)
		if words := written[len(token)+len("|") : len(written)-len("]")]; endsName(token[1:], words) {
			s.steps = binary.AppendUvarint(s.steps, uint64(2*len(words)+1))
		} else {
			s.steps = append(binary.AppendUvarint(s.steps, uint64(2*len(words))), words...)
		}
	case written[0]-'A' < 26 && written[0]|' ' == token[0] && string(written[1:]) == string(token[1:]):
		s.step(capitalised, gap)
	default:
		s.step(spelledOut, gap)
		s.steps = appendCounted(s.steps, written)
	}
}

// endsName reports whether words are the end of a name, and will be once that is tidy.
func endsName(name, words []byte) bool {
	if len(words) > len(name) {
		return false
	}
	last := byte(' ')
	for i, b := range name[len(name)-len(words):] {
		if b == '_' {
			b = ' '
		}
		if b != words[i] || b < ' ' || b >= utf8.RuneSelf || b == ' ' && last == ' ' {
			return false
		}
		last = b
	}
	return last != ' '
}

func (s *speller) step(form byte, gap []byte) {
	place := otherGap
	if len(gap) <= 3 {
		if i := slices.Index(gapKeys[:], gapKey(gap)); i >= 0 {
			place = i
		}
	}
	s.steps, s.plain = append(s.steps, byte(s.plain)<<6|form|byte(place)), 0
	if place == otherGap {
		s.steps = appendCounted(s.steps, gap)
	}
}

// finish appends the length and the spelling of a line whose tokens have all been added.
func (s *speller) finish(out, line []byte) []byte {
	s.step(asToken, bytes.TrimRight(line[s.end:], "\r\n"))
	out = appendCounted(out, s.steps)
	s.steps, s.end = s.steps[:0], 0
	return out
}

func appendCounted(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

func cutCounted(in []byte) (content, rest []byte) {
	length, skip := binary.Uvarint(in)
	return in[skip:][:length], in[skip+int(length):]
}

// spell puts a sentence together again. Its mentions have their entities' tidy names.
func spell(steps []byte, tokens []Token, word func(Token) []byte) []byte {
	line := make([]byte, 0, 8*len(tokens)+len(steps))
	for {
		step := steps[0]
		steps = steps[1:]
		for _, t := range tokens[:step>>6] {
			line = append(append(line, ' '), word(t)...)
		}
		var content []byte
		if place := int(step) & otherGap; place < otherGap {
			line = append(line, gaps[place]...)
		} else {
			content, steps = cutCounted(steps)
			line = append(line, content...)
		}
		if tokens = tokens[step>>6:]; len(tokens) == 0 {
			return line
		}
		switch token := word(tokens[0]); step & formMask {
		case asToken:
			line = append(line, token...)
		case capitalised:
			line = append(append(line, token[0]&^' '), token[1:]...)
		case spelledOut:
			content, steps = cutCounted(steps)
			line = append(line, content...)
		case asMention:
			line, steps = spellMention(line, steps, token)
		}
		tokens = tokens[1:]
	}
}

func spellMention(line, steps, token []byte) (_, _ []byte) {
	code, skip := binary.Uvarint(steps)
	steps, length := steps[skip:], int(code/2)
	var words []byte
	if code%2 == 1 {
		words = token[len(token)-length:]
	} else {
		words, steps = steps[:length], steps[length:]
	}
	if len(token) == 1 || len(token) > text.MaxTokenBytes {
		token = []byte("[?") // tidying has left a name that no scanner would take for one
	}
	return append(append(append(append(line, token...), '|'), words...), ']'), steps
}
