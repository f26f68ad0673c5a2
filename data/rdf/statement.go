// Package rdf reads N-Triples statements, and finds names in IRIs.
//
// The parser takes what published dumps hold, which is more than the grammar allows: an IRI
// may have a space or a stray percent sign. It allocates nothing, and its terms are parts of the line.
package rdf

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Kind says what a term is.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota + 1
	Blank
	Literal
)

// A Term is a subject, a predicate or an object.
type Term struct {
	Kind Kind
	// Language is a literal's tag, without the @.
	Language string
	// Datatype is the IRI of a literal's type.
	Datatype string

	escaped string
}

// A Statement is a triple. The graph of a quad is dropped.
type Statement struct{ Subject, Predicate, Object Term }

var (
	// ErrNoStatement is for a blank line or a comment.
	ErrNoStatement = errors.New("the line has no statement")
	// ErrTurtle is for a directive, which only full Turtle has.
	ErrTurtle = errors.New("this is Turtle with prefixes; convert it to N-Triples, as with: rapper -i turtle -o ntriples FILE")

	errMalformed = errors.New("not an N-Triples statement")
)

// ParseStatement reads one line of N-Triples or N-Quads.
func ParseStatement(line string) (s Statement, err error) {
	line = skipBlanks(strings.TrimPrefix(line, "\ufeff"))
	switch {
	case line == "" || line[0] == '#':
		return s, ErrNoStatement
	case line[0] != '<' && isDirective(line):
		return s, ErrTurtle
	}
	rest := s.Object.cut(s.Predicate.cut(s.Subject.cut(line)))
	if rest != "" && rest[0] != '.' {
		var graph Term
		rest = graph.cut(rest)
	}
	rest, ended := strings.CutPrefix(rest, ".")
	rest = skipBlanks(rest)
	if !ended || rest != "" && rest[0] != '#' || s.Subject.Kind == Literal || s.Predicate.Kind != IRI || !utf8.ValidString(line) {
		return Statement{}, errMalformed
	}
	return s, nil
}

func isDirective(line string) bool {
	word, _, _ := strings.Cut(strings.TrimPrefix(line, "@"), " ")
	return strings.EqualFold(word, "prefix") || strings.EqualFold(word, "base")
}

// ParseTerm reads a cell that is one term.
func ParseTerm(cell string) (t Term, ok bool) {
	rest := t.cut(cell)
	return t, t.Kind != 0 && rest == ""
}

func skipBlanks(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t' || s[0] == '\r' || s[0] == '\n') {
		s = s[1:]
	}
	return s
}

// cut reads the term that s starts with, and returns the rest. If there is none, Kind stays 0 and the rest is "".
func (t *Term) cut(s string) (rest string) {
	var ok bool
	kind := IRI
	switch {
	case strings.HasPrefix(s, "<"):
		t.escaped, rest, ok = cutEnclosed(s, '>')
	case strings.HasPrefix(s, "_:"):
		end := strings.IndexAny(s, " \t\r\n<")
		if end < 0 {
			end = len(s)
		}
		t.escaped = strings.TrimRight(s[:end], ".")
		kind, rest, ok = Blank, s[len(t.escaped):], true
	case strings.HasPrefix(s, `"`):
		kind = Literal
		if t.escaped, rest, ok = cutEnclosed(s, '"'); strings.HasPrefix(rest, "^^<") {
			t.Datatype, rest, ok = cutEnclosed(rest[len("^^"):], '>')
		} else if strings.HasPrefix(rest, "@") {
			end := 1
			for end < len(rest) && isTagByte(rest[end]) {
				end++
			}
			t.Language, rest, ok = rest[1:end], rest[end:], end > 1
		}
	}
	if !ok {
		return ""
	}
	t.Kind = kind
	return skipBlanks(rest)
}

func isTagByte(b byte) bool { return b|' '-'a' < 26 || b-'0' < 10 || b == '-' }

// cutEnclosed takes what lies between the first byte of s and closer, if its escapes are sound.
func cutEnclosed(s string, closer byte) (body, rest string, ok bool) {
	for at, end := 1, 0; ; {
		if end < at {
			if end = at + strings.IndexByte(s[at:], closer); end < at {
				return "", "", false
			}
		}
		slash := strings.IndexByte(s[at:end], '\\')
		if slash < 0 {
			return s[1:end], s[end+1:], true
		}
		_, length := decodeEscape(s[at+slash:])
		if length == 0 {
			return "", "", false
		}
		at += slash + length
	}
}

// decodeEscape reads the escape that s starts with. The length of a bad one is 0.
func decodeEscape(s string) (r rune, length int) {
	if len(s) < 2 || s[0] != '\\' {
		return 0, 0
	}
	if i := strings.IndexByte(`tbnrf"'\`, s[1]); i >= 0 {
		return rune("\t\b\n\r\f\"'\\"[i]), 2
	}
	r, length = decodeHex(s)
	// Java's writers escape each half of a surrogate pair.
	if low, more := decodeHex(s[length:]); utf16.IsSurrogate(r) && utf16.IsSurrogate(low) {
		r, length = utf16.DecodeRune(r, low), length+more
	}
	if !utf8.ValidRune(r) {
		return 0, 0
	}
	return r, length
}

func decodeHex(s string) (r rune, length int) {
	switch {
	case strings.HasPrefix(s, `\u`) && len(s) >= 6:
		length = 6
	case strings.HasPrefix(s, `\U`) && len(s) >= 10:
		length = 10
	default:
		return 0, 0
	}
	code, err := strconv.ParseUint(s[2:length], 16, 31)
	if err != nil {
		return 0, 0
	}
	return rune(code), length
}

// Text is an IRI without its brackets, the text of a literal, or a blank node's label with its "_:".
func (t Term) Text() string { return unescape(t.escaped) }

// IsString reports whether the term is a literal of text, not a number or a date.
func (t Term) IsString() bool {
	return t.Kind == Literal && (t.Datatype == "" || strings.HasSuffix(t.Datatype, "#string") || strings.HasSuffix(t.Datatype, "#langString"))
}

func unescape(s string) string {
	slash := strings.IndexByte(s, '\\')
	if slash < 0 {
		return s
	}
	var plain strings.Builder
	plain.Grow(len(s))
	for ; slash >= 0; slash = strings.IndexByte(s, '\\') {
		r, length := decodeEscape(s[slash:])
		if length == 0 {
			r, length = '\\', 1
		}
		plain.WriteString(s[:slash])
		plain.WriteRune(r)
		s = s[slash+length:]
	}
	plain.WriteString(s)
	return plain.String()
}
