package wikitext

import (
	"bytes"
	_ "embed"
	"regexp"
	"strconv"
	"strings"
)

//go:embed templates.txt
var templatesFile string

// A pattern is the text that a template stands for, as templates.txt describes.
type pattern []phrase

// A phrase is an argument and the text round it, or just text.
type phrase struct{ before, argument, after string }

var patterns = func() map[string]pattern {
	syntax := regexp.MustCompile(`<([^{]*)\{([^}]+)\}([^>]*)>|\{([^}]+)\}|([^<{]+)`)
	all := map[string]pattern{}
	for line := range dataLines(templatesFile) {
		names, written, _ := strings.Cut(line, "\t")
		var p pattern
		for _, m := range syntax.FindAllStringSubmatch(written, -1) {
			p = append(p, phrase{m[1] + m[5], m[2] + m[4], m[3]})
		}
		for name := range strings.SplitSeq(names, ", ") {
			all[name] = p
		}
	}
	return all
}()

var braces, nameEnds, argumentMarkup = byteSet("{}<"), byteSet("|:{}<"), byteSet("|={[<")

// templateLength is 0 unless s opens a template that is closed.
func (c *Cleaner) templateLength(s []byte) int {
	if !isDoubled(s) || c.unclosed >= maxUnclosed {
		return 0
	}
	depth := 0
	for i := 0; ; i++ {
		if i += plainLength(s[i:], &braces); i == len(s) {
			c.unclosed++
			return 0
		}
		switch {
		case s[i] == '<':
			i += max(c.opaqueLength(s[i:])-1, 0)
		case !isDoubled(s[i:]):
		case s[i] == '{':
			depth, i = depth+1, i+1
		default:
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
}

func (c *Cleaner) template(s []byte) int {
	if !isDoubled(s) {
		return 0
	}
	n := c.templateLength(s)
	if n == 0 {
		// Its name and arguments would be debris. Those on later lines start with a bar.
		return lineLength(s)
	}
	body := s[2 : n-2]
	nameLength := plainLength(body, &nameEnds)
	name := c.key(body[:nameLength])
	p, ok := patterns[string(name)]
	if hyphen := bytes.IndexByte(name, '-'); !ok && hyphen > 0 {
		p = patterns[string(name[:hyphen+1])]
	}
	if p != nil {
		c.renderNested(p.expand(c.arguments(body[nameLength:])))
		if p[len(p)-1].before == "." {
			c.sentenceEnd = len(c.out)
		}
	}
	return n
}

// arguments has the unnamed ones under their numbers, and the last of those under "last" too.
type arguments map[string][]byte

// arguments parses what follows a template's name.
func (c *Cleaner) arguments(s []byte) arguments {
	args, unnamed := arguments{}, 0
	if hasPrefix(s, "<") {
		_, s, _ = bytes.Cut(s, []byte(">")) // a comment after the name
		s = bytes.TrimSpace(s)
	}
	for len(s) > 0 {
		s = s[1:]
		end, equals := c.argumentLength(s)
		if equals >= 0 {
			args[string(bytes.TrimSpace(s[:equals]))] = bytes.TrimSpace(s[equals+1 : end])
		} else {
			unnamed++
			value := bytes.TrimSpace(s[:end])
			args[strconv.Itoa(unnamed)], args["last"] = value, value
		}
		s = s[end:]
	}
	return args
}

func (c *Cleaner) argumentLength(s []byte) (end, equals int) {
	for equals = -1; ; {
		if end += plainLength(s[end:], &argumentMarkup); end == len(s) || s[end] == '|' {
			return end, equals
		}
		n := 0
		switch rest := s[end:]; {
		case rest[0] == '=' && equals < 0:
			equals = end
		case rest[0] == '{':
			n = c.templateLength(rest)
		case rest[0] == '<':
			n = c.opaqueLength(rest)
		case hasPrefix(rest, "[["):
			n = c.linkLength(rest)
		}
		end += max(n, 1)
	}
}

func (p pattern) expand(args arguments) (markup []byte) {
	for _, phrase := range p {
		value := args[phrase.argument]
		if phrase.argument == "quantity" {
			value = args.quantity()
		}
		if len(value) > 0 || phrase.argument == "" {
			markup = append(append(append(markup, phrase.before...), value...), phrase.after...)
		}
	}
	return markup
}

// quantity is the leading pairs of a number and a word: 5 ft 6 in, or 5 to 10 km.
func (args arguments) quantity() []byte {
	var parts [][]byte
	for i := 1; ; i += 2 {
		number, word := args[strconv.Itoa(i)], args[strconv.Itoa(i+1)]
		if digits := bytes.TrimLeft(number, "+-−."); len(digits) == 0 || digits[0] < '0' || digits[0] > '9' || len(word) == 0 {
			return bytes.Join(parts, []byte(" "))
		}
		parts = append(parts, number, word)
	}
}
