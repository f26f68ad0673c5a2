package corpus

import (
	"bytes"
	"errors"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/internal/intern"
)

// A worker tokenises chunks with a vocabulary of its own, so that it needs no lock.
// The builder translates its tokens when it commits a chunk.
type worker struct {
	scanner text.Scanner
	local   *intern.Table
	global  []Token // for each local token that has been committed
	speller speller
	skipped Skipped

	linked []byte
	batch
}

// A batch is a tokenised chunk. Its tokens are local, and its sentences count from 0.
type batch struct {
	spelling                []byte
	tokens                  []Token
	spellingEnds, tokenEnds []int
	mentions                []mention
	pages                   []page
}

// A mention is a place in tokens.
type mention struct{ place, sentence uint32 }

type page struct {
	entity    Token
	sentences sentenceRange
	redirects []string
}

// maxLocalTokens is where a worker starts its vocabulary anew, so that each does not come to hold it all.
const maxLocalTokens = 1 << 20

func (w *worker) reset() {
	w.batch = batch{w.spelling[:0], w.tokens[:0], w.spellingEnds[:0], w.tokenEnds[:0], w.mentions[:0], w.pages[:0]}
	if w.local.Len() >= maxLocalTokens {
		w.local, w.global = intern.New(), w.global[:0]
	}
}

func (w *worker) prepareSentences(_ data.Position, chunk []byte) error {
	w.reset()
	w.tokenize(chunk)
	return nil
}

func (w *worker) prepareArticles(at data.Position, chunk []byte, linker *text.Linker) error {
	w.reset()
	at.Line--
	for line := range bytes.Lines(chunk) {
		if at.Line++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		article, err := ParseArticle(at, line)
		switch {
		case errors.Is(err, ErrIndexLine):
			continue
		case errors.Is(err, ErrNoArticle):
			w.skipped.OtherRecords++
			continue
		case err != nil:
			return err
		}
		first := uint32(len(w.tokenEnds))
		w.linked = linker.Link(w.linked[:0], document.NameOf(article.Title), article.Text)
		w.tokenize(w.linked)
		if end := uint32(len(w.tokenEnds)); end > first {
			w.local.PushString(string(text.EntityMark) + text.EntityName(article.Title))
			w.pages = append(w.pages, page{w.local.Flush(nil)[0], sentenceRange{first, end}, article.Redirects})
		} else {
			w.skipped.EmptyArticles++
		}
	}
	return nil
}

// tokenize adds lines to the batch.
func (w *worker) tokenize(lines []byte) {
	hasCR := bytes.IndexByte(lines, '\r') >= 0
	for len(lines) > 0 {
		line, first := lines[:lineLength(lines, hasCR)], w.scanned()
		for w.scanner.Reset(line); w.scanner.Scan(); {
			if w.scanner.Token[0] == text.EntityMark {
				w.mentions = append(w.mentions, mention{uint32(w.scanned()), uint32(len(w.tokenEnds))})
			}
			if w.local.Push(w.scanner.Token); w.local.Queued() == queueLength {
				w.tokens = w.local.Flush(w.tokens)
			}
			w.speller.add(line, &w.scanner)
		}
		if w.scanned() > first {
			w.spelling = w.speller.finish(w.spelling, line)
			w.spellingEnds, w.tokenEnds = append(w.spellingEnds, len(w.spelling)), append(w.tokenEnds, w.scanned())
		} else {
			w.skipped.EmptyLines++
		}
		lines = lines[len(line):]
	}
	w.tokens = w.local.Flush(w.tokens)
}

// queueLength keeps the queue in the first-level cache.
const queueLength = 1024

func (w *worker) scanned() int { return len(w.tokens) + w.local.Queued() }

// lineLength includes the line's end: LF, CRLF or CR.
func lineLength(lines []byte, hasCR bool) int {
	var end int
	if hasCR {
		if end = bytes.IndexAny(lines, "\r\n"); end >= 0 && bytes.HasPrefix(lines[end:], []byte("\r\n")) {
			end++
		}
	} else {
		end = bytes.IndexByte(lines, '\n')
	}
	if end < 0 {
		return len(lines)
	}
	return end + 1
}
