package wikitext

import (
	"bytes"
	"strings"
)

// A tagKind says what becomes of an element.
type tagKind int

const (
	notATag tagKind = iota
	// inline tags are dropped and their content is kept; spacing ones leave a space too.
	inline
	spacing
	// The content of an opaque tag is dropped, and that of a verbatim one is not markup.
	opaque
	verbatim
)

var tagKinds = func() map[string]tagKind {
	kinds := map[string]tagKind{"nowiki": verbatim}
	for kind, names := range map[tagKind]string{
		inline: `abbr b bdi bdo big cite code data del dfn em font i ins kbd mark noinclude onlyinclude q rb ruby s samp section
			small span strike strong sub sup templatestyles time tt u var wbr`,
		spacing: "blockquote br caption center dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p poem td th tr ul",
		opaque: `categorytree ce charinsert chem gallery graph hiero imagemap includeonly indicator inputbox mapframe maplink math
			pre ref references rp rt score script source style syntaxhighlight table templatedata timeline`,
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

// A tag is <name ...>, </name> or <name .../>.
type tag struct {
	kind   tagKind
	name   []byte
	length int
	opens  bool
}

var tagNameEnds, angles = byteSet(" \t\n/><"), byteSet("<>")

func (c *Cleaner) parseTag(s []byte) (t tag) {
	const longestName = len("syntaxhighlight")
	rest, closes := bytes.CutPrefix(s[1:], []byte("/"))
	t.name = rest[:plainLength(rest[:min(len(rest), longestName+1)], &tagNameEnds)]
	kind := tagKinds[string(c.key(t.name))]
	if kind == notATag {
		return t
	}
	end := 1 + plainLength(s[1:], &angles)
	if end == len(s) || s[end] == '<' {
		return t
	}
	return tag{kind, t.name, end + 1, !closes && s[end-1] != '/'}
}

// element returns the content of an element that s opens with t, and its whole length.
// One that is not closed is just its tag.
func (c *Cleaner) element(s []byte, t tag) (content []byte, length int) {
	if !t.opens || c.unclosed >= maxUnclosed {
		return nil, t.length
	}
	depth := 1
	for i := t.length; ; i++ {
		next := bytes.IndexByte(s[i:], '<')
		if next < 0 {
			c.unclosed++
			return nil, t.length
		}
		i += next
		switch inner := c.parseTag(s[i:]); {
		case inner.kind == notATag || !bytes.EqualFold(inner.name, t.name):
		case inner.opens && bytes.EqualFold(t.name, []byte("table")): // the only one that nests
			depth++
		case s[i+1] == '/' && len(bytes.TrimSpace(s[i+2:i+inner.length-1])) == len(t.name):
			if depth--; depth == 0 {
				return s[t.length:i], i + inner.length
			}
		}
	}
}

// commentLength is 0 if s opens no comment. One that is not closed hides the rest of the page.
func commentLength(s []byte) int {
	if !hasPrefix(s, "<!--") {
		return 0
	}
	_, rest, _ := bytes.Cut(s[len("<!--"):], []byte("-->"))
	return len(s) - len(rest)
}

// opaqueLength is the length of a comment or an element in which brackets and braces do not count, or 0.
func (c *Cleaner) opaqueLength(s []byte) int {
	if t := c.parseTag(s); t.kind >= opaque {
		_, length := c.element(s, t)
		return length
	}
	return commentLength(s)
}

func (c *Cleaner) tag(s []byte) int {
	t := c.parseTag(s)
	switch t.kind {
	case notATag:
		return commentLength(s)
	case spacing:
		c.out = append(c.out, ' ')
	case opaque, verbatim:
		content, length := c.element(s, t)
		if t.kind == verbatim {
			c.literal(content)
		}
		return length
	}
	return t.length
}
