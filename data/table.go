package data

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A Kind says what a table's columns are.
type Kind int

const (
	// Pairs are subject and value. A third column is ignored.
	Pairs Kind = iota
	// Scored are subject, value and a score from 0 to MaxScore.
	Scored
	// List is one value on each line.
	List
)

// A Table is a file of triples or values.
type Table struct {
	Rows []Row
	// Skipped are the title and header lines.
	Skipped []Skipped

	// heading holds what is wrong, as data, with each of the leading rows that only
	// their names can tell from a title or header. It is nil for a row that may be data.
	heading []error
}

// Skipped is a line that was not taken as data.
type Skipped struct {
	Position
	Text string
}

const maxTitleLines = 4

// A line with fewer cells than a row may be a title.
var columns = [...]int{Pairs: 2, Scored: 3, List: 1}

// ReadTable reads a file that is separated by tabs, commas or semicolons, or a SPARQL
// export. Call SkipHeader before using the rows.
func ReadTable(name string, kind Kind) (table *Table, err error) {
	err = WithBytes(name, nil, func(r io.Reader) error {
		table, err = ParseTable(r, name, kind)
		return err
	})
	return table, err
}

// ParseTable is ReadTable for a stream.
func ParseTable(r io.Reader, name string, kind Kind) (*Table, error) {
	records, separator, err := readRecords(asUTF8(r), name, kind)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	titles := max(slices.IndexFunc(records, func(r record) bool { return len(r.cells) > 1 }), 0)
	if export, ok := recognizeExport(records[titles:]); ok && (kind == Pairs || kind == Scored && export.score >= 0) {
		for _, r := range records[:titles] {
			t.Skipped = append(t.Skipped, Skipped{r.at, r.cells[0]})
		}
		t.Rows, err = export.rows(records[titles+1:], kind)
		return t, err
	}
	format := rowFormat{kind: kind, separator: separator}
	inHeading := true
	for i, r := range records {
		row, err := format.parse(r)
		t.Rows = append(t.Rows, row)
		// The last line is never a heading: it would head nothing.
		if inHeading = inHeading && i < len(records)-1 && !endsInScore.MatchString(r.line) && !r.hasScore(); inHeading {
			t.heading = append(t.heading, err)
			format.width = max(format.width, len(r.cells))
			inHeading = len(r.cells) < columns[kind] && i < maxTitleLines
		} else if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// endsInScore tells a row that was typed with spaces from a title.
var endsInScore = regexp.MustCompile(`^[^\t,;]* [0-7]\s*$`)

func (r record) hasScore() bool {
	if len(r.cells) < 3 {
		return false
	}
	_, err := parseNumber(r.cells[2])
	return err == nil
}

// SkipHeader removes a header and the titles above it. A leading row is one of those
// when its score, if any, is no number, and its names are neither known nor in later rows.
func (t *Table) SkipHeader(known func(Triple) bool) error {
	for ; len(t.heading) > 0; t.heading, t.Rows = t.heading[1:], t.Rows[1:] {
		first := t.Rows[0]
		if known(first.Triple) || t.Holds(first.Triple) {
			return cmp.Or(t.heading...)
		}
		t.Skipped = append(t.Skipped, Skipped{first.Position, strings.TrimSpace(first.Subject + " " + first.Value)})
	}
	return nil
}

// Holds reports whether either name of a triple is in a row that is surely data.
func (t *Table) Holds(names Triple) bool {
	names = names.Fold()
	return slices.ContainsFunc(t.Rows[len(t.heading):], func(r Row) bool {
		has := func(name string) bool { return name != "" && (name == names.Subject || name == names.Value) }
		return has(Fold(r.Value)) || has(Fold(r.Subject))
	})
}
