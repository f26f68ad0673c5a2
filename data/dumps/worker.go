package dumps

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/valyala/fastjson"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
	"github.com/triplescore/triplescore/data/dumps/wikitext"
)

// A worker parses its share of each file.
type worker struct {
	*job
	tally
	nodeWriter, titleWriter *join.Writer
	// output is the lines of pages that wait for their turn.
	output []byte

	parser       fastjson.Parser
	cleaner      *wikitext.Cleaner
	record, key  []byte
	markup, text []byte
	lastTitled   string
}

// commit runs for one worker at a time, in the order of the file.
func (w *worker) commit() error {
	w.report.add(&w.tally)
	_, err := w.pages.Write(w.output)
	w.output = w.output[:0]
	return cmp.Or(err, w.nodeWriter.Err(), w.titleWriter.Err(), w.ctx.Err())
}

// A kind is the first byte of a record, and says what the others are.
type kind byte

func (w *worker) add(to *join.Writer, key string, k kind, parts ...string) {
	w.key, w.record = append(w.key[:0], key...), append(w.record[:0], byte(k))
	for _, part := range parts {
		w.record = append(w.record, part...)
	}
	to.Add(w.key, w.record)
}

// maxNameBytes leaves room for the id that tells namesakes apart.
const maxNameBytes = data.MaxNameBytes/2 - len(" ()")

// tidyName returns "" for a name that no table could hold.
func tidyName(name string) string {
	name = data.Tidy(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
	if len(name) > maxNameBytes {
		return ""
	}
	return name
}
