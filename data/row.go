package data

import (
	"math"
	"strconv"
	"strings"
)

// A rowFormat turns the records of one table into rows.
type rowFormat struct {
	kind      Kind
	separator rune
	// width is the number of cells in the header, if there is one.
	width int
}

// parse returns the names that it found even with an error, since the row may be a header.
func (f rowFormat) parse(r record) (Row, error) {
	row := Row{Position: r.at}
	if f.kind == List {
		row.Value = r.cells[0]
		return row, checkName(r.at, "value", row.Value)
	}
	row.Subject = r.cells[0]
	if len(r.cells) < 2 {
		return row, r.at.Errorf("expected a subject and a value, separated by %s", separatorNames[f.separator])
	}
	row.Value = r.cells[1]
	if err := row.CheckNames(); err != nil {
		return row, err
	}
	if f.separator != '\t' && f.overflows(r) {
		return row, r.at.Errorf("too many cells; put a name or score that holds %s in double quotes", separatorNames[f.separator])
	}
	if f.kind == Pairs {
		return row, nil
	}
	var err error
	row.Score, err = parseScore(r.at, r.cell(2))
	return row, err
}

func parseScore(at Position, cell string) (int, error) {
	if cell == "" {
		return 0, at.Errorf("no score; expected subject, value and a score from 0 to %d", MaxScore)
	}
	score, err := parseNumber(cell)
	if err != nil || score < 0 || score > MaxScore || score != math.Trunc(score) {
		return 0, at.Errorf("the score %.40q is not a whole number from 0 to %d", cell, MaxScore)
	}
	return int(score), nil
}

// overflows reports whether a cell seems to hold an unquoted separator. A score may
// always follow the value, and so may the 0 of an unquoted 7,0.
func (f rowFormat) overflows(r record) bool {
	allowed := max(f.width, 2)
	if r.hasScore() || f.kind == Scored {
		allowed = max(allowed, 3)
	}
	return len(r.cells) > allowed && (len(r.cells) != 4 || !r.hasScore() || strings.Trim(r.cells[3], "0") != "")
}

var separatorNames = map[rune]string{'\t': "a tab", ',': "a comma", ';': "a semicolon"}

// CheckNames refuses an empty or overlong subject or value.
func (r Row) CheckNames() error {
	if err := checkName(r.Position, "subject", r.Subject); err != nil {
		return err
	}
	return checkName(r.Position, "value", r.Value)
}

func checkName(at Position, role, name string) error {
	switch {
	case Tidy(name) == "":
		return at.Errorf("the %s is empty; fill it in, or remove the row", role)
	case len(name) > MaxNameBytes:
		return at.Errorf("the %s is longer than the limit of %d bytes", role, MaxNameBytes)
	case strings.Contains(name, "\t"):
		return at.Errorf("the %s holds a tab; use one separator throughout the file", role)
	}
	return nil
}

func parseNumber(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}
