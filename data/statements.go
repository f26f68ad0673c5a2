package data

import (
	"io"

	"github.com/triplescore/triplescore/data/rdf"
)

// EachFact reads a table of subject, predicate and object, saved in any of the ways that
// ReadTable takes. An IRI comes as its identifier, and a literal as its text.
func EachFact(r io.Reader, file string, visit func(subject, predicate, object string)) error {
	records, err := newRecordReader(r, file, statements)
	if err != nil {
		return err
	}
	heading, columns, width := factsLayout(records.sample)
	records.sample = records.sample[heading:]
	for {
		var r record
		if len(records.sample) > 0 {
			r, records.sample = records.sample[0], records.sample[1:]
		} else if r, err = records.next(); err == io.EOF { //nolint:errorlint // not wrapped
			return nil
		} else if err != nil {
			return err
		}
		name := func(role int) string { return rdf.Identifier(literalText(r.cell(columns[role]))) }
		subject, predicate, object := name(0), name(1), name(2)
		if len(r.cells) > width || subject == "" || predicate == "" || object == "" {
			return r.at.Errorf("expected subject, predicate and object, separated by tabs")
		}
		visit(subject, predicate, object)
	}
}
