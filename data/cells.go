package data

import (
	"regexp"
	"slices"
	"strings"
)

// split appends a line's trimmed cells to cells, without the empty ones at its end. encoding/csv
// cannot serve: it misreads the Cup's unquoted names, such as "Weird Al" Yankovic.
func split(cells []string, line, separator string) (_ []string, closed bool) {
	closed = true
	for more := true; more; {
		cell, rest, quoted := cutQuoted(line, separator)
		if quoted {
			line, more = strings.CutPrefix(rest, separator)
		} else {
			cell, line, more = strings.Cut(line, separator)
		}
		cell = strings.TrimSpace(cell)
		closed = closed && (quoted || !opensQuote(cell))
		if separator != "\t" && strings.HasPrefix(cell, "'") && formula.MatchString(cell) {
			cell = cell[1:]
		}
		cells = append(cells, cell)
	}
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, closed
}

func opensQuote(cell string) bool {
	return strings.HasPrefix(cell, `"`) && !strings.Contains(cell[1:], `"`)
}

// cutQuoted takes a cell with CSV quoting from the start of line, if there is one.
func cutQuoted(line, separator string) (cell, rest string, ok bool) {
	body, ok := strings.CutPrefix(strings.TrimLeft(line, " "), `"`)
	for end := 0; ok; end += 2 {
		next := strings.IndexByte(body[end:], '"')
		if next < 0 {
			break
		}
		end += next
		if !strings.HasPrefix(body[end:], `""`) {
			rest = strings.TrimLeft(body[end+1:], " ")
			return strings.ReplaceAll(body[:end], `""`, `"`), rest, rest == "" || strings.HasPrefix(rest, separator)
		}
	}
	return "", "", false
}

// findSeparator picks the one that parts most lines. Names hold commas more often than
// semicolons, and never tabs, which settles a tie.
func findSeparator(records []record) string {
	best, most := "\t", 0
	for _, separator := range []string{"\t", ";", ","} {
		lines := 0
		for _, r := range records {
			if strings.Contains(r.line, separator) && (separator == "\t" || strings.Contains(quotedCell.ReplaceAllString(r.line, "$1"), separator)) {
				lines++
			}
		}
		if 2*lines > len(records) {
			return separator
		}
		if lines > most {
			best, most = separator, lines
		}
	}
	return best
}

var quotedCell = regexp.MustCompile(`(^|[;,])"(?:[^"\t]|"")*"`)

// formula is what a spreadsheet would run, or such a cell that has been guarded already.
var formula = regexp.MustCompile(`^'*[-=+@]`)

// AppendRow appends a line that the table reader reads back as these cells. With tabs it has the
// Cup's form, and quotes only a name that would be misread bare. With commas it is CSV, and a
// cell that a spreadsheet would take for a formula gets a leading apostrophe.
func AppendRow(line []byte, separator byte, cells ...string) []byte {
	for i, cell := range cells {
		if i > 0 {
			line = append(line, separator)
		}
		var quote bool
		if separator == '\t' {
			quote = strings.HasPrefix(cell, `"`) && (strings.HasSuffix(cell, `"`) || strings.Count(cell, `"`)%2 == 1)
		} else {
			if cell != "" && slices.Contains([]byte("'-=+@"), cell[0]) && formula.MatchString(cell) {
				cell = "'" + cell
			}
			quote = strings.ContainsAny(cell, "\",;\t\r\n")
		}
		if quote {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		line = append(line, cell...)
	}
	return append(line, '\n')
}
