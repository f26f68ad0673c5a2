package data

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/triplescore/triplescore/data/rdf"
)

// A Kind says what a table's columns are.
type Kind int

const (
	// Pairs are subject and value. A third column is ignored, but stray text there may be a lost value, and is refused.
	Pairs Kind = iota
	// Scored are subject, value and a score from 0 to MaxScore.
	Scored
	// List is one value on each line.
	List
	// Votes are subject, value and a number of 0 or more. A row without one counts 1.
	Votes
	// Questions are subject and value, whatever follows them.
	Questions
	// statements are subject, predicate and object, for EachFact.
	statements
)

// A Table is a file of triples or values.
type Table struct {
	Rows []Row
	// Notes say which lines were not taken as data, and which were in doubt.
	Notes []Note

	// heading describes the leading rows that only their names can tell from a title or a header.
	heading []headingRow
	// thirds are the third cells of the first rows.
	thirds []string
}

// A Note is a warning about one line or several. Position and Text are those of the first.
type Note struct {
	Position
	Message, Text string
	Lines         int
}

func (t *Table) note(at Position, message, text string) {
	if i := slices.IndexFunc(t.Notes, func(n Note) bool { return n.Message == message }); i >= 0 && message != skippedHeader {
		t.Notes[i].Lines++
	} else {
		t.Notes = append(t.Notes, Note{at, message, text, 1})
	}
}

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
	reader, err := NewTableReader(r, name, kind)
	if err != nil {
		return nil, err
	}
	var rows []Row
	values := ValueCounter{}
	for row, err := range reader.Rows() {
		if err == nil && kind != List {
			err = values.Add(row)
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	reader.Table.Rows = rows
	return reader.Table, TellNamesakes(rows)
}

// A TableReader reads a table of any length in little memory. Its Table holds the first rows.
type TableReader struct {
	*Table
	records *recordReader
	kind    Kind
	parse   func(record) (Row, error)
	// lastVoted is the subject of the last row of votes, and lastCounted says that it had a number.
	lastVoted   string
	lastCounted bool
	// Variables are those of a SPARQL export, without its labels and sitelinks. Other tables have none.
	Variables []string
}

// NewTableReader reads the first rows, which tell the table's layout. Call SkipHeader before Rows.
// The variables, if given, are those of an export's subject and value, in place of its first two.
func NewTableReader(r io.Reader, name string, kind Kind, variables ...string) (*TableReader, error) {
	records, err := newRecordReader(r, name, kind)
	if err != nil {
		return nil, err
	}
	t := &TableReader{Table: &Table{}, records: records, kind: kind}
	titles := max(slices.IndexFunc(records.sample, func(r record) bool { return len(r.cells) > 1 }), 0)
	e, err := recognizeExport(records.sample[titles:], kind, records.separator, variables)
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return t, t.readPlain()
	}
	for _, r := range records.sample[:titles] {
		t.note(r.at, skippedHeader, r.cells[0])
	}
	for _, v := range e.variables {
		t.Variables = append(t.Variables, v.name)
	}
	t.parse = e.parse
	for _, r := range records.sample[titles+1:] {
		if err := t.add(r, e.third(r)); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *TableReader) readPlain() error {
	format := &rowFormat{kind: t.kind, separator: t.records.separator}
	t.parse = format.parse
	sample := t.records.sample
	for i, r := range sample {
		if i == len(t.heading) && mayBeHeading(r, i, i == len(sample)-1) {
			row, err := format.parse(r)
			t.Table.Rows, t.thirds = append(t.Table.Rows, row), append(t.thirds, r.cell(2))
			t.heading = append(t.heading, newHeadingRow(r, sample[min(i+1, len(sample)-1)], t.kind, err))
			format.width = max(format.width, len(r.cells))
		} else if err := t.add(r, r.cell(2)); err != nil {
			return err
		}
	}
	return nil
}

func (t *TableReader) add(r record, third string) error {
	row, ok, err := t.read(r)
	if ok {
		t.Table.Rows, t.thirds = append(t.Table.Rows, row), append(t.thirds, third)
	}
	return err
}

// read passes over a row that has no value to score, and notes it.
func (t *TableReader) read(r record) (row Row, ok bool, err error) {
	row, err = t.parse(r)
	if t.kind == Votes && t.Variables == nil {
		if row.Subject == t.lastVoted && r.hasNumber() != t.lastCounted {
			t.note(r.at, "only some of a subject's rows have a number, and the others count 1; write 0 for no vote", row.Subject)
		}
		t.lastVoted, t.lastCounted = row.Subject, r.hasNumber()
	}
	switch subject, value := cmp.Or(row.SubjectID, row.Subject), cmp.Or(row.ValueID, row.Value); {
	case rdf.IsUnknown(value), t.Variables != nil && (value == "" || subject == ""):
		t.note(r.at, "skipped rows whose subject or value is unknown", row.Subject)
	case rdf.IsIntermediate(value):
		t.note(r.at, "skipped rows whose value is an intermediate node; have the query follow it to the value", value)
	default:
		return row, err == nil, err
	}
	return row, false, nil
}

// Rows yields all the rows, once. In an export, subjects may share a label: see TellNamesakes.
func (t *TableReader) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, row := range t.Table.Rows {
			if !yield(row, nil) {
				return
			}
		}
		for {
			r, err := t.records.next()
			if err == io.EOF { //nolint:errorlint // not wrapped
				return
			}
			var row Row
			var ok bool
			if err == nil {
				row, ok, err = t.read(r)
			}
			if (ok || err != nil) && !yield(row, err) || err != nil {
				return
			}
		}
	}
}
