package data

import (
	"bufio"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A record is a line that has been split into cells.
type record struct {
	at    Position
	line  string
	cells []string
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// The first records tell how a table is laid out.
const (
	sampleRecords = 1000
	sampleBytes   = 4 << 20
)

// A recordReader has read a sample of a table.
type recordReader struct {
	sample    []record
	separator string
	// next returns a record after the sample, whose cells last until the next call, or io.EOF.
	next func() (record, error)
}

var (
	startsJSON   = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)
	startsMarkup = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html|sparql)\b`)
)

func newRecordReader(r io.Reader, file string, kind Kind) (*recordReader, error) {
	buffered := bufio.NewReaderSize(AsUTF8(r), 64<<10)
	switch start, err := buffered.Peek(256); {
	case err != nil && err != io.EOF: //nolint:errorlint // not wrapped
		return nil, Position{file, 1}.Unreadable(err)
	case startsJSON.Match(start):
		return readResults(buffered, file)
	case startsMarkup.Match(start):
		return nil, Position{File: file}.Errorf("this is XML or a web page, not a table; save it as CSV, TSV or JSON")
	}
	return readDelimited(&delimited{lines: newLineReader(buffered, file, MaxRowBytes), kind: kind, separator: "\t"})
}

// delimited is a table whose cells are separated by tabs, commas or semicolons.
type delimited struct {
	lines     *lineReader
	kind      Kind
	separator string
	// margin is the number of empty columns on the left: a sheet need not start in its first.
	margin int
	// numbered says that the margin holds the row numbers that pandas and R write.
	numbered bool
}

func readDelimited(d *delimited) (*recordReader, error) {
	var sample []record
	ended := false
	for size := 0; len(sample) < sampleRecords && size < sampleBytes && !ended; {
		r, err := d.nextLine()
		if ended = err == io.EOF; err == nil { //nolint:errorlint // not wrapped
			sample, size = append(sample, r), size+len(r.line)
		} else if !ended {
			return nil, err
		}
	}
	if d.kind != List {
		d.separator = findSeparator(sample)
	}
	margin := MaxRowBytes
	for i := range sample {
		if err := d.split(&sample[i], nil); err != nil {
			return nil, err
		}
		margin = min(margin, max(slices.IndexFunc(sample[i].cells, isFilled), 0))
	}
	if d.numbered = d.kind != List && isNumbered(sample); d.numbered {
		margin = 1
	}
	for i := range sample {
		d.margin, sample[i].cells = margin, sample[i].cells[margin:]
	}
	var cells []string
	return &recordReader{sample, d.separator, func() (record, error) {
		r, err := d.nextLine()
		if err == nil {
			err = d.split(&r, cells[:0])
			cells = r.cells
		}
		return r, err
	}}, nil
}

// isNumbered reports whether the first column has no name in the header, and whole numbers below it.
func isNumbered(sample []record) bool {
	return len(sample) > 1 && sample[0].cell(0) == "" && sample[0].cell(2) != "" && !slices.ContainsFunc(sample[1:], func(r record) bool {
		_, err := strconv.Atoi(r.cell(0))
		return err != nil || len(r.cells) < 3
	})
}

func isFilled(cell string) bool { return cell != "" }

// nextLine passes over the lines that have no content.
func (d *delimited) nextLine() (record, error) {
	for {
		line, err := d.lines.next()
		// Files that were joined with cat have a byte-order mark at each seam.
		text := strings.TrimPrefix(string(line), "\ufeff")
		if err != nil || strings.TrimLeftFunc(text, isFiller) != "" {
			return record{at: d.lines.at, line: text}, err
		}
	}
}

func isFiller(r rune) bool { return strings.ContainsRune("\t,;\" \u00a0", r) }

func (d *delimited) split(r *record, buffer []string) error {
	if d.kind == List {
		r.line = strings.TrimRight(r.line, ",; ")
	}
	cells, closed := split(buffer, r.line, d.separator)
	if !closed && d.kind != statements {
		return r.at.Errorf("a quote is not closed on this line; close it, or take the line break out of the cell")
	}
	if len(cells) <= d.margin || !d.numbered && slices.ContainsFunc(cells[:d.margin], isFilled) {
		return r.at.Errorf("the row starts further left than those above it; line up the columns")
	}
	r.cells = slices.Delete(cells, 0, d.margin)
	return nil
}
