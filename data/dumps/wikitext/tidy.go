package wikitext

import (
	"bytes"
	"unicode"
)

// A byte needs care if its class has a bit of the wariness of the byte before it. So the spaces,
// commas and stops that follow a word are copied without a branch that is hard to predict.
var classes, wariness = func() (classes, wariness [256]uint8) {
	const always, space, mark = 1, 2, 4
	for b := range wariness {
		wariness[b] = always
	}
	for class, members := range map[uint8]string{always: "\t\r\n\xc2\x01)", space: " ", mark: ",;:."} {
		for _, b := range []byte(members) {
			classes[b] = class
		}
	}
	wariness[' '], wariness['('] = always|space|mark, always|space|mark
	wariness[','], wariness[';'] = always|mark, always|mark
	return classes, wariness
}()

// tidyLength is the length of the text that can follow last as it is.
func tidyLength(text []byte, last byte) int {
	for i, b := range text {
		if classes[b]&wariness[last] != 0 {
			return i
		}
		last = b
	}
	return len(text)
}

// tidy appends text to out without what dropped markup leaves behind: runs of spaces,
// empty brackets, punctuation that follows nothing, and lines without a word.
func tidy(out, text []byte) []byte {
	start := len(out)
	line := start
	for i := 0; i < len(text); i++ {
		last := byte(' ')
		if len(out) > line {
			last = out[len(out)-1]
		}
		n := tidyLength(text[i:], last)
		if out, i = append(out, text[i:i+n]...), i+n; i == len(text) {
			break
		}
		b := text[i]
		if hasPrefix(text[i:], "\u00a0") {
			b, i = ' ', i+1
		}
		switch b {
		case ' ', '\t', '\r':
			if !endsIn(out[line:], " (") {
				out = append(out, ' ')
			}
		case '\n':
			out = endLine(out, line)
			line = len(out)
		case ',', ';':
			if out = trimEnd(out, line, " "); !endsIn(out[line:], "(,;") {
				out = append(out, b)
			}
		case ':':
			if !endsIn(out[line:], "(") {
				out = append(out, b)
			}
		case '.':
			if i+1 == len(text) || text[i+1] <= ' ' && text[i+1] != LinkStart {
				out = trimEnd(out, line, " ,;")
			}
			if len(out) > line {
				out = append(out, b)
			}
		case ')':
			if out = trimEnd(out, line, " ,;:"); len(out) > line && out[len(out)-1] == '(' {
				out = trimEnd(out[:len(out)-1], line, " ")
			} else {
				out = append(out, b)
			}
		case LinkStart:
			n := bytes.IndexByte(text[i:], LinkWords)
			out, i = append(out, text[i:i+n+1]...), i+n
		default:
			out = append(out, b)
		}
	}
	return trimEnd(endLine(out, line), start, "\n")
}

// endsIn is true of an empty line too.
func endsIn(line []byte, set string) bool {
	return len(line) == 0 || bytes.IndexByte([]byte(set), line[len(line)-1]) >= 0
}

func trimEnd(out []byte, line int, set string) []byte {
	for len(out) > line && endsIn(out, set) {
		out = out[:len(out)-1]
	}
	return out
}

func endLine(out []byte, line int) []byte {
	if !bytes.ContainsFunc(out[line:], unicode.IsLetter) {
		return out[:line]
	}
	return append(trimEnd(out, line, " "), '\n')
}
