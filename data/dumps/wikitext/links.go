package wikitext

import (
	"bytes"
	"html"
	"regexp"
	"unicode"
	"unicode/utf8"
)

var (
	// A wiki has more names for the namespace of files than its dump lists.
	fileEnding   = regexp.MustCompile(`(?i)\.(jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|djvu|mid|wav|mp3|flac)\s*$`)
	languageCode = regexp.MustCompile(`^([a-z]{2,3}(-[a-z]+)*|simple)$`)
	brackets     = byteSet("[]<")
)

func (c *Cleaner) link(s []byte) int {
	if !isDoubled(s) {
		return c.externalLink(s)
	}
	n := c.linkLength(s)
	if n == 0 {
		return 2
	}
	target, words, piped := bytes.Cut(s[2:n-2], []byte("|"))
	target = bytes.TrimSpace(target)
	if prefix, _, ok := bytes.Cut(target, []byte(":")); ok && len(prefix) > 0 {
		if c.hidden[string(c.key(prefix))] || fileEnding.Match(target) || !piped && languageCode.Match(prefix) {
			return n
		}
	}
	target = bytes.TrimPrefix(target, []byte(":"))
	if len(words) == 0 {
		words = target
	}
	// Letters that follow belong to the link, as in [[poet]]s.
	trail := s[n : len(s)-len(bytes.TrimLeftFunc(s[n:], unicode.IsLower))]
	if c.inLink || !isPageTitle(target) {
		c.renderNested(words)
		return n
	}
	if bytes.IndexByte(target, '&') >= 0 {
		target = []byte(html.UnescapeString(string(target)))
	}
	c.out = append(c.out, LinkStart)
	c.literal(target)
	c.out, c.inLink = append(c.out, LinkWords), true
	c.renderNested(words)
	c.out, c.inLink = append(append(c.out, trail...), LinkEnd), false
	return n + len(trail)
}

// notInTitles has the # of a link to a section, which is about something else than its page.
var notInTitles = byteSet("#<>[]{}\n")

func isPageTitle(target []byte) bool {
	return len(target) > 0 && plainLength(target, &notInTitles) == len(target) && utf8.Valid(target)
}

// linkLength allows for the links in a caption. It is 0 for a link that is not closed.
func (c *Cleaner) linkLength(s []byte) int {
	if c.unclosed >= maxUnclosed {
		return 0
	}
	doubles, singles := 0, 0
	for i := 0; ; i++ {
		if i += plainLength(s[i:], &brackets); i == len(s) {
			c.unclosed++
			return 0
		}
		switch doubled := isDoubled(s[i:]); {
		case s[i] == '<':
			i += max(c.opaqueLength(s[i:])-1, 0)
		case s[i] == '[' && doubled:
			doubles, i = doubles+1, i+1
		case s[i] == '[':
			singles++
		case singles > 0 && (!doubled || isDoubled(s[i+1:])):
			singles--
		case doubled:
			if doubles, i = doubles-1, i+1; doubles == 0 {
				return i + 1
			}
		}
	}
}

// externalLink keeps the words of [https://example.org words].
func (c *Cleaner) externalLink(s []byte) int {
	const longest = 2000
	if !hasPrefix(s, "[http") && !hasPrefix(s, "[//") && !hasPrefix(s, "[ftp:") {
		return 0
	}
	s = s[:min(len(s), longest)]
	end := bytes.IndexByte(s[:lineLength(s)], ']')
	if end < 0 {
		return 0
	}
	_, words, _ := bytes.Cut(s[:end], []byte(" "))
	c.renderNested(words)
	return end + 1
}
