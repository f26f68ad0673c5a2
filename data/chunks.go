package data

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/triplescore/triplescore/internal/parallel"
)

// chunkBytes keeps a chunk and its tokens in the core's cache.
const chunkBytes = 256 << 10

// A chunkReader cuts a stream into runs of whole lines.
type chunkReader struct {
	source io.Reader
	next   Position
	limit  int
	// end is what a chunk ends with. If it is nil, that is any line end.
	end   []byte
	carry []byte
	done  bool
}

// read fills buffer with the next chunk, which is empty at the end.
func (r *chunkReader) read(buffer []byte) (chunk []byte, at Position, err error) {
	chunk, at = buffer[:0], r.next
	chunk = append(chunk, r.carry...)
	end := 0
	for end == 0 && !r.done {
		if len(chunk) > r.limit {
			return nil, at, at.TooLong(r.limit)
		}
		start := len(chunk)
		// io.ReadFull would not tell a short last chunk from a truncated archive.
		for chunk = slices.Grow(chunk, chunkBytes); len(chunk) < start+chunkBytes && err == nil; {
			var n int
			n, err = r.source.Read(chunk[len(chunk) : start+chunkBytes])
			chunk = chunk[:len(chunk)+n]
		}
		if r.done = errors.Is(err, io.EOF); err != nil && !r.done {
			at.Line += bytes.Count(chunk, []byte("\n"))
			return nil, at, at.Unreadable(err)
		}
		if from := max(start-len(r.end), 0); r.end != nil {
			if last := bytes.LastIndex(chunk[from:], r.end); last >= 0 {
				end = from + last + len(r.end)
			}
		} else if last := bytes.LastIndexByte(chunk[start:], '\n'); last >= 0 {
			end = start + last + 1
		} else if last := bytes.LastIndexByte(chunk[start:], '\r'); last >= 0 {
			end = start + last + 1
		}
	}
	if r.done {
		end = len(chunk)
	}
	r.carry = append(r.carry[:0], chunk[end:]...)
	r.next.Line += bytes.Count(chunk[:end], []byte("\n"))
	return chunk[:end], at, nil
}

// EachChunk cuts a stream into runs of whole lines, which may have up to about limit bytes each. The
// workers prepare chunks at the same time, and commit them one by one in the order of the file.
// A chunk comes with the position of its first line, and lasts until it has been committed.
func EachChunk[W any](source io.Reader, file string, limit int, workers []W,
	prepare func(W, Position, []byte) error, commit func(W) error,
) error {
	return EachChunkEndingIn(nil, source, file, limit, workers, prepare, commit)
}

// EachChunkEndingIn is EachChunk for records that end in something else than a line end.
func EachChunkEndingIn[W any](end []byte, source io.Reader, file string, limit int, workers []W,
	prepare func(W, Position, []byte) error, commit func(W) error,
) error {
	reader := chunkReader{source: source, limit: limit, end: end, next: Position{File: file, Line: 1}}
	var reading sync.Mutex
	// Each chunk hands its outcome to the next, whose turn it then is.
	last := make(chan error, 1)
	last <- nil
	parallel.Run(len(workers), func(i int) {
		w := workers[i]
		var buffer []byte
		for more := true; more; {
			reading.Lock()
			chunk, at, err := reader.read(buffer)
			if err != nil {
				reader.done, reader.carry = true, nil
			}
			previous, mine := last, make(chan error, 1)
			last = mine
			reading.Unlock()

			if buffer = chunk; len(chunk) > 0 {
				err = prepare(w, at, chunk)
			}
			if earlier := <-previous; earlier != nil {
				err = earlier
			} else if err == nil && len(chunk) > 0 {
				err = commit(w)
			}
			more = err == nil && len(chunk) > 0
			mine <- err
		}
	})
	return <-last
}
