package corpus

import (
	"bytes"
	"errors"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
)

// A worker tokenises chunks with a vocabulary of its own, so that it needs no lock.
// The builder translates its tokens when it commits a chunk.
type worker struct {
	scanner text.Scanner
	local   *interner
	global  []Token // for each local token that has been committed
	skipped Skipped

	linked []byte
	batch
}

// A batch is a tokenised chunk. Its tokens are local, and its sentences count from 0.
type batch struct {
	text                []byte
	tokens              []Token
	textEnds, tokenEnds []int
	mentions            []mention
	pages               []page
}

// A mention is a place in tokens.
type mention struct{ place, sentence uint32 }

type page struct {
	entity    Token
	sentences sentenceRange
}

func (b *batch) reset() {
	*b = batch{nil, b.tokens[:0], b.textEnds[:0], b.tokenEnds[:0], b.mentions[:0], b.pages[:0]}
}

func (w *worker) prepareSentences(_ data.Position, chunk []byte) error {
	w.reset()
	w.tokenize(chunk, 0)
	return nil
}

func (w *worker) prepareArticles(at data.Position, chunk []byte, linker *text.Linker) error {
	w.reset()
	w.linked = w.linked[:0]
	at.Line--
	for line := range bytes.Lines(chunk) {
		if at.Line++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		article, err := ParseArticle(at, line)
		if errors.Is(err, ErrIndexLine) {
			continue
		} else if errors.Is(err, ErrNoArticle) {
			w.skipped.OtherRecords++
			continue
		} else if err != nil {
			return err
		}
		first, start := uint32(len(w.tokenEnds)), len(w.linked)
		w.linked = linker.Link(w.linked, document.NameOf(article.Title), article.Text)
		w.tokenize(w.linked, start)
		if end := uint32(len(w.tokenEnds)); end > first {
			w.local.push(slices.Grow([]byte(string(text.EntityMark)+text.EntityName(article.Title)), keyRoom))
			w.pages = append(w.pages, page{w.local.flush(nil)[0], sentenceRange{first, end}})
		} else {
			w.skipped.EmptyArticles++
		}
	}
	return nil
}

// tokenize adds the lines of lines[start:] to the batch.
func (w *worker) tokenize(lines []byte, start int) {
	w.text = lines
	hasCR := bytes.IndexByte(lines[start:], '\r') >= 0
	for start < len(lines) {
		end := start + lineLength(lines[start:], hasCR)
		first := w.scanned()
		for w.scanner.Reset(lines[start:end]); w.scanner.Scan(); {
			if w.scanner.Token[0] == text.EntityMark {
				w.mentions = append(w.mentions, mention{uint32(w.scanned()), uint32(len(w.tokenEnds))})
			}
			if w.local.push(w.scanner.Token); len(w.local.queue) == queueLength {
				w.tokens = w.local.flush(w.tokens)
			}
		}
		if w.scanned() > first {
			w.textEnds, w.tokenEnds = append(w.textEnds, end), append(w.tokenEnds, w.scanned())
		} else {
			w.skipped.EmptyLines++
		}
		start = end
	}
	w.tokens = w.local.flush(w.tokens)
}

// queueLength keeps the queue in the first-level cache.
const queueLength = 1024

func (w *worker) scanned() int { return len(w.tokens) + len(w.local.queue) }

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
