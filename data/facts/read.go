package facts

import (
	"bytes"
	"cmp"
	"io"

	"github.com/triplescore/triplescore/data"
)

func (b *builder) readFacts(sources Sources) error {
	if sources.Facts == "" {
		return nil
	}
	return data.WithText(sources.Facts, b.task, func(r io.Reader) error {
		if sources.IsNTriples() {
			return b.readStatements(r, sources.Facts, cmp.Or(sources.Language, "en"))
		}
		return data.EachFact(r, sources.Facts, b.queue)
	})
}

// readLines hands parse the first two cells of each line, and the rest.
func (b *builder) readLines(path string, parse func(at data.Position, first, second, rest []byte) error) error {
	if path == "" {
		return nil
	}
	return data.WithText(path, b.task, func(r io.Reader) error {
		return data.EachLine(r, path, data.MaxRowBytes, func(at data.Position, line []byte) error {
			first, line, _ := bytes.Cut(line, []byte("\t"))
			second, rest, _ := bytes.Cut(line, []byte("\t"))
			return parse(at, bytes.TrimSpace(first), bytes.TrimSpace(second), rest)
		})
	})
}

// parsePerson reads a name and, if there is one, its id.
func (b *builder) parsePerson(at data.Position, name, id, _ []byte) error {
	if len(name) == 0 {
		return at.Errorf("the name is empty; expected a name and an id, separated by a tab")
	}
	known := b.terms.keys.Len()
	if b.terms.list(string(name), string(id)); b.terms.keys.Len() == known {
		b.terms.list(string(name), "") // a second name for an id is a person all the same
	}
	return nil
}

// parseAttributes reads the file of Chen et al.: name, id and attributes, which become types.
func (b *builder) parseAttributes(at data.Position, name, id, attributes []byte) error {
	if len(name) == 0 || len(id) == 0 {
		return at.Errorf("expected a name, an id and space-separated attributes, separated by tabs")
	}
	for attribute := range bytes.FieldsSeq(attributes) {
		b.queue(string(name), typePredicates[0], string(attribute))
	}
	return nil
}
