package facts

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A statementReader sorts one chunk of N-Triples at a time into facts and names.
type statementReader struct {
	language string
	chunkContent
}

type chunkContent struct {
	// items are in the order of the file, which settles the numbers of the nodes.
	items                        []item
	literals, good, bad, badLine int
}

// An item is a fact or, if it has a naming, a name for its subject in place of the object.
type item struct {
	subject, predicate, object string
	naming                     naming
}

// readStatements skips and counts the lines that it cannot read, unless they are the most.
func (b *builder) readStatements(r io.Reader, file, language string) error {
	readers := make([]*statementReader, parallel.Threads())
	for i := range readers {
		readers[i] = &statementReader{language: language}
	}
	good := 0
	err := data.EachChunk(r, file, data.MaxRowBytes, readers, (*statementReader).prepare, func(s *statementReader) error {
		b.commit(s.items)
		good, b.summary.Literals = good+s.good, b.summary.Literals+s.literals
		b.summary.BadLines, b.summary.FirstBadLine = b.summary.BadLines+s.bad, cmp.Or(b.summary.FirstBadLine, s.badLine)
		if b.summary.BadLines > good+manyBadLines {
			return b.refuse(file)
		}
		return b.facts.Err()
	})
	if err == nil && b.summary.BadLines > good {
		return b.refuse(file)
	}
	return err
}

// manyBadLines are enough to stop at once.
const manyBadLines = 10_000

func (b *builder) refuse(file string) error {
	return data.Position{File: file, Line: b.summary.FirstBadLine}.Errorf("not an N-Triples statement, nor are most other lines; expected <subject> <predicate> <object> .")
}

func (b *builder) commit(items []item) {
	for _, it := range items {
		if it.naming != bySpelling {
			b.flush(true)
			b.terms.offer(b.terms.number(it.subject, true), it.object, it.naming)
			continue
		}
		b.terms.keys.PushString(it.subject)
		b.terms.keys.PushString(it.object)
		b.predicates.PushString(it.predicate)
	}
	b.flush(true)
}

func (s *statementReader) prepare(at data.Position, chunk []byte) error {
	s.chunkContent = chunkContent{items: s.items[:0]}
	lines := string(chunk)
	if !strings.Contains(lines, "\n") {
		lines = strings.ReplaceAll(lines, "\r", "\n")
	}
	for line := range strings.Lines(lines) {
		switch statement, err := rdf.ParseStatement(line); {
		case err == nil:
			s.good++
			s.add(&statement)
		case errors.Is(err, rdf.ErrTurtle):
			return at.Errorf("%w", err)
		case !errors.Is(err, rdf.ErrNoStatement):
			s.bad, s.badLine = s.bad+1, cmp.Or(s.badLine, at.Line)
		}
		at.Line++
	}
	return nil
}

func (s *statementReader) add(statement *rdf.Statement) {
	subject, object := statement.Subject, statement.Object
	if object.Kind != rdf.IRI {
		rank := s.rank(strings.ToLower(object.Language), byLabel, byEnglishLabel, bySpelling)
		if rank == bySpelling || !object.IsString() || identifier(statement.Predicate) != "label" {
			s.literals++
		} else {
			s.append(item{subject: identifier(subject), object: object.Text(), naming: rank})
		}
		return
	}
	predicate := identifier(statement.Predicate)
	if language, title := rdf.Sitelink(subject.Text()); title == "" {
		s.append(item{subject: identifier(subject), predicate: cmp.Or(predicate, "<>"), object: identifier(object)})
	} else if predicate == "about" {
		s.append(item{subject: identifier(object), object: title, naming: s.rank(language, bySitelink, byEnglishSitelink, byForeignSitelink)})
	}
}

func (s *statementReader) append(it item) {
	if strings.TrimSpace(it.subject) != "" && strings.TrimSpace(it.object) != "" {
		s.items = append(s.items, it)
	}
}

func (s *statementReader) rank(language string, own, english, foreign naming) naming {
	switch language {
	case s.language:
		return own
	case "", "mul":
		return byAnyLanguageLabel
	case "en":
		return english
	}
	return foreign
}

func identifier(t rdf.Term) string { return rdf.Identifier(t.Text()) }
