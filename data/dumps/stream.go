package dumps

import (
	"bytes"
	"errors"
	"io"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/progress"
)

func truncated(at data.Position, lacking string) error {
	return at.Errorf("the file is truncated: %s; copy or download it again", lacking)
}

// eachLine has the workers parse the lines that are not blank. A line for which parse fails is
// skipped and counted, unless the file breaks off in it or the fault is rdf.ErrTurtle.
func (j *job) eachLine(path string, task progress.Task, parse func(*worker, data.Position, []byte) error) error {
	return data.WithText(path, task, func(r io.Reader) error {
		return data.EachChunk(r, path, data.MaxTextBytes, j.workers, func(w *worker, at data.Position, chunk []byte) error {
			for line := range bytes.Lines(chunk) {
				if content := bytes.TrimSpace(line); len(content) > 0 {
					switch err := parse(w, at, content); {
					case err == nil:
					case errors.Is(err, rdf.ErrTurtle):
						return err
					case line[len(line)-1] != '\n':
						return truncated(at, "its last line is not whole")
					default:
						w.fault(err)
					}
				}
				at.Line++
			}
			return nil
		}, (*worker).commit)
	})
}

// eachElement has the workers parse the XML elements of one name, which must not nest. They get
// each without its closing tag. What follows the last element is returned.
func (j *job) eachElement(path, name string, task progress.Task, parse func(*worker, []byte) error) (rest []byte, err error) {
	opening, closing, newline := []byte("<"+name), []byte("</"+name+">"), []byte("\n")
	parseAll := func(w *worker, at data.Position, chunk []byte) error {
		for len(chunk) > 0 {
			element, others, closed := bytes.Cut(chunk, closing)
			if !closed { // only at the end of the file
				rest = bytes.Clone(bytes.TrimSpace(chunk))
				break
			}
			start := max(bytes.Index(element, opening), 0)
			at.Line += bytes.Count(element[:start], newline)
			if err := parse(w, element[start:]); err != nil {
				w.fault(at.Errorf("%w", err))
			}
			at.Line, chunk = at.Line+bytes.Count(element[start:], newline), others
		}
		return nil
	}
	err = data.WithText(path, task, func(r io.Reader) error {
		return data.EachChunkEndingIn(closing, r, path, data.MaxTextBytes, j.workers, parseAll, (*worker).commit)
	})
	return rest, err
}
