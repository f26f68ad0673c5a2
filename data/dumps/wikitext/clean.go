// Package wikitext turns MediaWiki markup into running text, in time linear in its length.
//
// Paragraphs and list items become lines. Tables, references, images, headings, the closing
// sections of closing.txt and all templates but those of templates.txt are dropped.
package wikitext

import (
	"bytes"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// In clean text a link is LinkStart, its target, LinkWords, its words and LinkEnd.
// Links do not nest, and these bytes appear nowhere else.
const (
	LinkStart = '\x01'
	LinkWords = '\x02'
	LinkEnd   = '\x03'
)

const (
	// maxDepth bounds the nesting of links and templates that yield text.
	maxDepth = 8
	// maxUnclosed bounds the searches that run to the end of a page and find nothing.
	maxUnclosed = 64
)

// A Cleaner belongs to one goroutine.
type Cleaner struct {
	hidden map[string]bool

	out, lowered    []byte
	depth, unclosed int
	inLink, bold    bool
	// inItem is set in a list item, and closing in a section that holds no prose.
	inItem  bool
	closing int
	// sentenceEnd is where the last sentence that a template wrote ends in out.
	sentenceEnd int
}

// NewCleaner takes a wiki's own names for the namespaces of files and categories.
func NewCleaner(hiddenNamespaces ...string) *Cleaner {
	c := &Cleaner{hidden: map[string]bool{"file": true, "image": true, "category": true}}
	for _, name := range hiddenNamespaces {
		c.hidden[strings.ToLower(name)] = true
	}
	return c
}

// Clean appends the text of a page to out.
func (c *Cleaner) Clean(out, page []byte) []byte {
	*c = Cleaner{hidden: c.hidden, out: c.out[:0], lowered: c.lowered}
	c.render(page[c.startLine(page):])
	return tidy(out, c.out)
}

func byteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// plainLength is the length of the text before the first byte of a set.
func plainLength(s []byte, special *[256]bool) int {
	for i, b := range s {
		if special[b] {
			return i
		}
	}
	return len(s)
}

var markup = byteSet("{}[]<'&_\n\x01\x02\x03")

func (c *Cleaner) render(s []byte) {
	for {
		n := plainLength(s, &markup)
		if c.out, s = append(c.out, s[:n]...), s[n:]; len(s) == 0 {
			return
		}
		// Each of these returns how much it has read, or 0 for a byte that is just text.
		switch n = 0; s[0] {
		case '\n':
			n = c.endLine(s)
		case '{':
			n = c.template(s)
		case '[':
			n = c.link(s)
		case '<':
			n = c.tag(s)
		case '\'':
			n = c.emphasis(s)
		case '&':
			n = c.entity(s)
		case '_':
			n = switchLength(s)
		case '}', ']':
			if isDoubled(s) {
				n = 2
			}
		default:
			n = 1
		}
		if n == 0 {
			c.out, n = append(c.out, s[0]), 1
		}
		s = s[n:]
	}
}

func (c *Cleaner) renderNested(s []byte) {
	if c.depth < maxDepth {
		c.depth++
		c.render(s)
		c.depth--
	}
}

func isDoubled(s []byte) bool { return len(s) > 1 && s[0] == s[1] }

func hasPrefix(s []byte, prefix string) bool {
	return len(s) >= len(prefix) && string(s[:len(prefix)]) == prefix
}

// key is the form in which names are looked up. The next call overwrites it.
func (c *Cleaner) key(name []byte) []byte {
	c.lowered = c.lowered[:0]
	for _, b := range bytes.TrimSpace(name) {
		switch {
		case b >= 0x80:
			return bytes.ToLower(bytes.ReplaceAll(bytes.TrimSpace(name), []byte("_"), []byte(" ")))
		case b == '_':
			b = ' '
		case 'A' <= b && b <= 'Z':
			b += 'a' - 'A'
		}
		c.lowered = append(c.lowered, b)
	}
	return c.lowered
}

// emphasis drops the marks of bold and italics, and keeps an apostrophe beside them.
func (c *Cleaner) emphasis(s []byte) int {
	n := len(s) - len(bytes.TrimLeft(s, "'"))
	switch {
	case n == 1:
		return 0
	case n == 3 && !c.bold && c.followsWord() && !boldFollows(s[n:]):
		c.out = append(c.out, '\'')
		return n
	case n == 4 || n > 5:
		c.out = append(c.out, '\'')
	}
	c.bold = c.bold != (n > 2)
	return n
}

func (c *Cleaner) followsWord() bool {
	last, _ := utf8.DecodeLastRune(c.out)
	return last == LinkEnd || last == '.' || unicode.IsLetter(last) || unicode.IsDigit(last)
}

// boldFollows reports whether the next mark on the line could close bold text.
func boldFollows(s []byte) bool {
	s = s[:min(len(s), 300)]
	_, rest, _ := bytes.Cut(s[:lineLength(s)], []byte("''"))
	return hasPrefix(rest, "'")
}

func (c *Cleaner) entity(s []byte) int {
	const longest = len("&thetasym;")
	end := bytes.IndexByte(s[:min(len(s), longest)], ';') + 1
	if end == 0 || bytes.ContainsAny(s[1:end], " &[]{}<'\n") {
		return 0
	}
	c.literal([]byte(html.UnescapeString(string(s[:end]))))
	return end
}

// literal writes text in which nothing is markup.
func (c *Cleaner) literal(s []byte) {
	for _, b := range s {
		c.out = append(c.out, max(b, ' '))
	}
}

// switchLength is the length of a behaviour switch such as __NOTOC__.
func switchLength(s []byte) int {
	if !isDoubled(s) {
		return 0
	}
	name, _, closed := bytes.Cut(s[2:min(len(s), 40)], []byte("__"))
	if !closed || len(name) == 0 || len(bytes.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")) > 0 {
		return 0
	}
	return len(name) + 4
}
