package wikitext

import (
	"bytes"
	_ "embed"
	"iter"
	"strings"
)

//go:embed closing.txt
var closingFile string

var closingHeadings = func() map[string]bool {
	headings := map[string]bool{}
	for line := range dataLines(closingFile) {
		for heading := range strings.SplitSeq(line, ", ") {
			headings[heading] = true
		}
	}
	return headings
}()

func dataLines(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// lineLength leaves out the line's end.
func lineLength(s []byte) int {
	if n := bytes.IndexByte(s, '\n'); n >= 0 {
		return n
	}
	return len(s)
}

// endLine joins the lines of a paragraph.
func (c *Cleaner) endLine(s []byte) int {
	if c.out = append(c.out, ' '); c.depth > 0 {
		return 1
	}
	if c.inItem {
		c.out = append(c.out, '\n')
	}
	c.inItem, c.bold = false, false
	return 1 + c.startLine(s[1:])
}

// startLine passes over the markup that counts only at the start of a line.
func (c *Cleaner) startLine(s []byte) int {
	line := s[:lineLength(s)]
	content := bytes.TrimLeft(line, " \t\r*#:;")
	indent := len(line) - len(content)
	skip := indent
	switch {
	case hasPrefix(line, "="):
		c.heading(line)
		skip = c.skipLine(s)
	case hasPrefix(content, "{|"):
		skip += c.tableLength(s[indent:])
	// Rows that stand alone are of a table that a template has opened.
	case c.closing > 0, hasPrefix(content, "|"), hasPrefix(content, "!"), hasPrefix(line, "----"):
		skip = c.skipLine(s)
	case len(bytes.TrimSpace(line[:indent])) > 0:
		c.inItem = true
	case len(content) > 0:
		return indent
	}
	c.endParagraph()
	return skip
}

// endParagraph lets a sentence that a template wrote open the next paragraph, since the page has none for it.
func (c *Cleaner) endParagraph() {
	if c.sentenceEnd > 0 && len(bytes.TrimSpace(c.out[c.sentenceEnd:])) == 0 {
		c.sentenceEnd = len(c.out)
		return
	}
	c.out, c.sentenceEnd = append(c.out, '\n'), 0
}

func (c *Cleaner) heading(line []byte) {
	title := bytes.TrimLeft(line, "=")
	level := len(line) - len(title)
	if c.closing > 0 && level > c.closing {
		return
	}
	title, _, _ = bytes.Cut(title, []byte("="))
	if c.closing = 0; closingHeadings[string(c.key(title))] {
		c.closing = level
	}
}

var lineMarkup = byteSet("\n{<")

// skipLine is the length of a line, with any templates, comments and references that run on below it.
func (c *Cleaner) skipLine(s []byte) int {
	i := 0
	for {
		if i += plainLength(s[i:], &lineMarkup); i == len(s) || s[i] == '\n' {
			return i
		}
		if s[i] == '<' {
			i += max(c.opaqueLength(s[i:]), 1)
		} else {
			i += max(c.templateLength(s[i:]), 1)
		}
	}
}

// tableLength also ends a table at a heading, since a template may have closed it.
func (c *Cleaner) tableLength(s []byte) int {
	depth := 0
	for i := 0; i < len(s); i += c.skipLine(s[i:]) + 1 {
		switch content := bytes.TrimLeft(s[i:], " \t:"); {
		case hasPrefix(content, "{|"):
			depth++
		case hasPrefix(content, "|}"):
			if depth--; depth == 0 {
				return len(s) - len(content) + len("|}")
			}
		case hasPrefix(s[i:], "=="):
			return i - 1
		}
	}
	return len(s)
}
