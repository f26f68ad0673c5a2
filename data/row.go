package data

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A rowFormat turns the records of one table into rows.
type rowFormat struct {
	kind      Kind
	separator string
	// width is the number of cells in the header, if there is one.
	width int
}

// parse returns the names that it found even with an error, since the row may be a header.
func (f *rowFormat) parse(r record) (Row, error) {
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
	if f.separator != "\t" && f.overflows(r) {
		return row, r.at.Errorf("too many cells; put a name or score that holds %s in double quotes", separatorNames[f.separator])
	}
	if f.kind == Pairs && f.width == 2 && r.cell(2) != "" && !r.hasNumber() {
		return row, r.at.Errorf("more cells than the first row has; give each value a row of its own, or name the third column in a header")
	}
	err := row.readNumber(f.kind, r.cell(2), f.separator)
	if raw, ok := r.unrounded(); ok && f.kind == Scored {
		row.Raw = raw
	}
	return row, err
}

func (r *Row) readNumber(kind Kind, cell, separator string) (err error) {
	switch kind {
	case Scored:
		r.Score, err = parseScore(r.Position, cell)
		r.Raw = float64(r.Score)
	case Votes:
		r.Votes, err = parseVotes(r.Position, cell, separator)
	}
	return err
}

// thousands may be a whole number or a fraction, depending on the writer's country.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

func parseVotes(at Position, cell, separator string) (float64, error) {
	if cell == "" {
		return 1, nil
	}
	if (separator == ";" || strings.Contains(cell, ",")) && thousands.MatchString(cell) {
		return 0, at.Errorf("%q could be thousands or a fraction; write numbers without a thousands separator, and fractions with more or fewer digits", cell)
	}
	votes, err := parseNumber(cell)
	if err != nil || !(votes >= 0) || math.IsInf(votes, 0) {
		return 0, at.Errorf("the votes %.40q are not a plain number of 0 or more", cell)
	}
	return votes, nil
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

// unrounded returns the fourth cell, if it is a number with a point, as in the output of predict with details.
func (r record) unrounded() (raw float64, ok bool) {
	if !strings.Contains(r.cell(3), ".") {
		return 0, false
	}
	raw, err := strconv.ParseFloat(r.cell(3), 64)
	return raw, err == nil
}

// overflows reports whether a cell seems to hold an unquoted separator. A score may
// always follow the value, and so may the 0 of an unquoted 7,0.
func (f *rowFormat) overflows(r record) bool {
	if _, detailed := r.unrounded(); detailed && r.hasNumber() && f.kind != Votes {
		return false
	}
	allowed := max(f.width, 2)
	if r.hasNumber() || f.kind == Scored {
		allowed = max(allowed, 3)
	}
	return len(r.cells) > allowed && (f.kind == Votes || len(r.cells) != 4 || !r.hasNumber() || strings.Trim(r.cells[3], "0") != "")
}

var separatorNames = map[string]string{"\t": "a tab", ",": "a comma", ";": "a semicolon"}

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
	case strings.Contains(name, "\n"), strings.Contains(name, "\r"):
		return at.Errorf("the %s holds a line break; take it out", role)
	}
	return nil
}

func (r record) hasNumber() bool {
	if len(r.cells) < 3 {
		return false
	}
	_, err := parseNumber(r.cells[2])
	return err == nil
}

func parseNumber(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}
