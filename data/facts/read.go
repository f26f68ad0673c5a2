package facts

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
)

func (b *builder) readFile(path string, parse func(data.Position, []byte) error) error {
	if path == "" {
		return nil
	}
	return data.WithText(path, b.task, func(r io.Reader) error {
		return data.EachLine(r, path, data.MaxRowBytes, func(at data.Position, line []byte) error {
			if len(bytes.Trim(line, "\t ")) == 0 {
				return nil
			}
			return parse(at, line)
		})
	})
}

// cells cuts off the first three cells of a line. Any others stay in the third.
func cells(line []byte) (first, second, third []byte) {
	first, line, _ = bytes.Cut(line, []byte("\t"))
	second, third, _ = bytes.Cut(line, []byte("\t"))
	return bytes.TrimSpace(first), bytes.TrimSpace(second), bytes.TrimSpace(third)
}

// parsePerson reads a name and, if there is one, its id.
func (b *builder) parsePerson(at data.Position, line []byte) error {
	name, id, _ := cells(line)
	if len(name) == 0 {
		return at.Errorf("the name is empty; expected a name and an id, separated by a tab")
	}
	b.identify(string(id), b.namedNode(name))
	return nil
}

func (b *builder) parseFact(at data.Position, line []byte) error {
	subject, predicate, object := cells(line)
	if len(subject) == 0 || len(predicate) == 0 || len(object) == 0 || bytes.IndexByte(object, '\t') >= 0 {
		return at.Errorf("expected subject, predicate and object, separated by tabs")
	}
	b.addFact(b.node(subject), predicate, b.node(object))
	return nil
}

// parseAttributes reads the file of Chen et al.: name, id and attributes, which become types.
func (b *builder) parseAttributes(at data.Position, line []byte) error {
	name, id, attributes := cells(line)
	if len(name) == 0 || len(id) == 0 {
		return at.Errorf("expected a name, an id and space-separated attributes, separated by tabs")
	}
	subject := b.namedNode(name)
	for attribute := range bytes.FieldsSeq(attributes) {
		b.addFact(subject, []byte(typePredicates[0]), b.namedNode(attribute))
	}
	return nil
}

// A naming ranks the ways in which N-Triples name a node.
type naming uint8

const (
	byID naming = iota
	byAnyLanguageLabel
	byEnglishLabel
	bySitelink
	byName
)

var labelNamings = map[string]naming{"en": byEnglishLabel, "mul": byAnyLanguageLabel, "": byAnyLanguageLabel}

func (b *builder) parseStatement(at data.Position, line []byte) error {
	s, err := rdf.ParseStatement(string(line))
	if errors.Is(err, rdf.ErrNoStatement) {
		return nil
	} else if err != nil {
		return at.Errorf("%w", err)
	}
	subject, predicate, object := s.Subject.Text(), rdf.Identifier(s.Predicate.Text()), s.Object.Text()
	language, kind := s.Object.Language, s.Object.Kind
	isPage := strings.Contains(subject, ".wikipedia.org/")
	switch rank, usable := labelNamings[language]; {
	case kind == rdf.Literal && predicate == "label" && usable:
		b.offerName(b.idNode(rdf.Identifier(subject)), object, rank)
	case kind != rdf.IRI:
		b.summary.Literals++
	case isPage && predicate == "about":
		if language, title := rdf.Sitelink(subject); language == "en" {
			b.offerName(b.idNode(rdf.Identifier(object)), title, bySitelink)
		}
	case !isPage:
		b.addFact(b.idNode(rdf.Identifier(subject)), []byte(predicate), b.idNode(rdf.Identifier(object)))
	}
	return nil
}
