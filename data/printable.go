package data

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable spells out the control characters that a terminal would obey, as JSON does: \u001b.
// Tabs and line feeds stay.
func Printable(text string) string {
	if !strings.ContainsFunc(text, isCommand) {
		return text
	}
	var printable strings.Builder
	for _, r := range text {
		if isCommand(r) {
			fmt.Fprintf(&printable, `\u%04x`, r)
		} else {
			printable.WriteRune(r)
		}
	}
	return printable.String()
}

func isCommand(r rune) bool { return r != '\t' && r != '\n' && unicode.IsControl(r) }
