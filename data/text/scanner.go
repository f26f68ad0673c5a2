package text

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// EntityMark starts the token of a mention. No word can start with it.
const EntityMark = '['

// MaxTokenBytes is the length beyond which a run of letters is debris, and is skipped.
const MaxTokenBytes = 1024

// A Scanner yields the tokens of a line. It allocates nothing for ASCII.
type Scanner struct {
	// Token is a lower-cased word, or EntityMark and the entity as it was written.
	// The next call to Scan overwrites it. Its capacity is at least MaxTokenBytes.
	Token []byte
	// Start and End bound the token in the line.
	Start, End int
	// Debris counts the runs of invalid bytes and the overlong tokens, since the scanner was made.
	Debris int

	line   []byte
	buffer [MaxTokenBytes + utf8.UTFMax]byte
}

// Reset starts on a new line.
func (s *Scanner) Reset(line []byte) { s.line, s.End = line, 0 }

// lowerWordByte is 0 for the ASCII bytes that part words, and for all other bytes.
var lowerWordByte = func() (table [256]byte) {
	for b := range rune(utf8.RuneSelf) {
		if isWordRune(b) {
			table[b] = byte(unicode.ToLower(b))
		}
	}
	return table
}()

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == '_'
}

// Scan advances to the next token, and reports whether there is one.
func (s *Scanner) Scan() bool {
	line := s.line
	for i := s.End; i < len(line); {
		switch b := line[i]; {
		case lowerWordByte[b] != 0:
			s.Start = i
			n := s.lowerASCII(line[i:min(len(line), i+MaxTokenBytes)])
			if i += n; n < MaxTokenBytes && (i == len(line) || line[i] < utf8.RuneSelf) {
				s.Token, s.End = s.buffer[:n], i
				return true
			}
			if s.scanUnicode(s.Start) {
				return true
			}
			i = s.End
		case b >= utf8.RuneSelf:
			if s.scanUnicode(i) {
				return true
			}
			i = s.End
		case b == EntityMark && s.scanMention(i):
			return true
		default:
			i++
		}
	}
	s.End = len(line)
	return false
}

// lowerASCII copies the ASCII word that text starts with into the buffer, in lower case, and returns its
// length. It takes eight bytes at a time, since a branch at the end of each word is seldom foreseen.
func (s *Scanner) lowerASCII(text []byte) (n int) {
	const ones, high = 0x0101010101010101, 0x8080808080808080
	// within sets the high bit of each 7-bit byte that is in a range.
	within := func(x, from, to uint64) uint64 { return (x + (0x80-from)*ones) &^ (x + (0x7f-to)*ones) }
	for ; n+8 <= len(text); n += 8 {
		bytes := binary.LittleEndian.Uint64(text[n:])
		low := bytes &^ high
		letters := within(low|' '*ones, 'a', 'z') & high
		binary.LittleEndian.PutUint64(s.buffer[n:], bytes|letters>>2)
		if others := (^(letters | within(low, '0', '9') | within(low, '_', '_')) | bytes) & high; others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for ; n < len(text) && lowerWordByte[text[n]] != 0; n++ {
		s.buffer[n] = lowerWordByte[text[n]]
	}
	return n
}

// scanUnicode takes the word at start or, if there is none, passes over one character.
func (s *Scanner) scanUnicode(start int) bool {
	s.Start, s.End, s.Token = start, start, s.buffer[:0]
	for s.End < len(s.line) {
		r, size := utf8.DecodeRune(s.line[s.End:])
		if !isWordRune(r) {
			if s.End == start {
				s.End += size
				if r == utf8.RuneError && size == 1 {
					s.Debris++
				}
				return false
			}
			break
		}
		if s.End += size; len(s.Token) < MaxTokenBytes {
			s.Token = utf8.AppendRune(s.Token, unicode.ToLower(r))
		}
	}
	if !norm.NFC.IsNormal(s.Token) {
		s.Token = append(s.buffer[:0], norm.NFC.Bytes(s.Token)...)
	}
	if len(s.Token) >= MaxTokenBytes {
		s.Debris++
		return false
	}
	return true
}

func (s *Scanner) scanMention(start int) bool {
	bar, end := mentionAt(s.line, start)
	if end == 0 {
		return false
	}
	s.Token = append(s.buffer[:0], s.line[start:bar]...)
	s.Start, s.End = start, end
	return true
}

// mentionAt finds the bar and the end of a mention that opens at start. For a stray
// bracket, end is 0. It stops at the next bracket, so a line is read in linear time.
func mentionAt(line []byte, start int) (bar, end int) {
	named := false
	for i := start + 1; i < len(line); i++ {
		switch b := line[i]; {
		case b == '[':
			return 0, 0
		case b == ']':
			if !named || bar == 0 || bar-start > MaxTokenBytes {
				return 0, 0
			}
			return bar, i + 1
		case bar != 0:
		case b == '|':
			bar = i
		case b > ' ' && b != '_':
			named = true
		}
	}
	return 0, 0
}

// Words returns the tokens of a short text, such as a name.
func Words(phrase string) []string {
	var words []string
	var s Scanner
	for s.Reset([]byte(phrase)); s.Scan(); {
		words = append(words, string(s.Token))
	}
	return words
}

// A Span is a range of bytes.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Plain returns a line as its author wrote it, without the mention markup, and
// where each of its tokens is in the result.
func Plain(line []byte) (plain string, tokens []Span) {
	var out []byte
	var s Scanner
	copied := 0
	for s.Reset(line); s.Scan(); copied = s.End {
		out = append(out, line[copied:s.Start]...)
		surface := line[s.Start:s.End]
		if s.Token[0] == EntityMark {
			surface = surface[len(s.Token)+1 : len(surface)-1]
		}
		tokens = append(tokens, Span{len(out), len(out) + len(surface)})
		out = append(out, surface...)
	}
	return string(append(out, line[copied:]...)), tokens
}
