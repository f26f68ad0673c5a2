package data

import (
	"io"
	"slices"
	"strings"
)

// A record is a line that has been split into cells.
type record struct {
	at    Position
	line  string
	cells []string
}

// readRecords splits the lines of a table, and leaves out those with no content.
func readRecords(r io.Reader, file string, kind Kind) (records []record, separator rune, err error) {
	err = EachLine(r, file, MaxRowBytes, func(at Position, line []byte) error {
		// Files that were joined with cat have a byte-order mark at each seam.
		text := strings.TrimPrefix(string(line), "\ufeff")
		if strings.Trim(text, "\t,;\" \u00a0") != "" {
			records = append(records, record{at: at, line: text})
		}
		return nil
	})
	separator = findSeparator(records, kind)
	for i := range records {
		r := &records[i]
		if kind == List {
			r.line = strings.TrimRight(r.line, ",; ")
		}
		r.cells = split(r.line, string(separator))
		if err == nil && slices.ContainsFunc(r.cells, opensQuote) {
			err = r.at.Errorf("a quote is not closed on this line; close it, or take the line break out of the cell")
		}
	}
	// A sheet need not start in its first column.
	for len(records) > 0 && !slices.ContainsFunc(records, func(r record) bool { return r.cells[0] != "" || len(r.cells) == 1 }) {
		for i := range records {
			records[i].cells = records[i].cells[1:]
		}
	}
	return records, separator, err
}

func opensQuote(cell string) bool { return strings.LastIndexByte(cell, '"') == 0 }

// findSeparator picks the one that is in most lines. Names hold commas more often than
// semicolons, and never tabs, which settles a tie.
func findSeparator(records []record, kind Kind) rune {
	best, most := '\t', 0
	if kind == List {
		return best
	}
	for _, separator := range "\t;," {
		lines := 0
		for _, r := range records {
			if strings.ContainsRune(r.line, separator) {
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

// split cuts a line into trimmed cells, without the empty ones at its end. encoding/csv
// cannot serve: it misreads the Cup's unquoted names, such as "Weird Al" Yankovic.
func split(line, separator string) []string {
	var cells []string
	for more := true; more; {
		cell, rest, quoted := cutQuoted(line, separator)
		if quoted {
			line, more = strings.CutPrefix(rest, separator)
		} else {
			cell, line, more = strings.Cut(line, separator)
		}
		cells = append(cells, strings.TrimSpace(cell))
	}
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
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
