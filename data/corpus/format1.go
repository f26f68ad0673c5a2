package corpus

import (
	"bytes"

	"github.com/triplescore/triplescore/internal/store"
)

// format1 holds what an index of that format has in place of codes and spelling: each
// sentence's tokens as uint32, and its text as it was written. It has no redirects.
type format1 struct {
	tokens store.Lists[Token]
	text   store.Lists[byte]
}

func openFormat1(s *store.Stage) *format1 {
	return &format1{store.GetLists[Token](s, "tokens"), store.GetLists[byte](s, "text")}
}

func (f *format1) written(sentence uint32) []byte {
	// Lines without tokens are stored before the sentence that follows them.
	lines := bytes.TrimRight(f.text.At(int(sentence)), "\r\n")
	return lines[bytes.LastIndexAny(lines, "\r\n")+1:]
}
