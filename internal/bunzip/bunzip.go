// Package bunzip decompresses bzip2 on all cores. Its blocks are independent, so it cuts the file
// at their marks and hands each to compress/bzip2 as a stream of its own. The libraries that do
// this fill tables when a program starts, which would take longer than a whole query.
package bunzip

import (
	"bytes"
	"compress/bzip2"
	"context"
	"io"
	"math/bits"

	"github.com/triplescore/triplescore/internal/parallel"
)

var errDamaged = bzip2.StructuralError("a block is missing or damaged")

type decoded struct {
	piece
	content []byte
	err     error
}

type reader struct {
	queue   <-chan chan decoded
	content []byte
	err     error
	// crc is that of the stream's blocks so far, and open says that its end is yet to come.
	crc  uint32
	open bool
}

// NewReader reads streams that may be concatenated. Its goroutines end with the context.
func NewReader(ctx context.Context, compressed io.Reader) io.Reader {
	queue := make(chan chan decoded, 2*parallel.Threads())
	go func() {
		defer close(queue)
		for p, err := range pieces(compressed) {
			done := make(chan decoded, 1)
			select {
			case queue <- done:
			case <-ctx.Done():
				return
			}
			if err != nil || p.mark() == endMark {
				done <- decoded{piece: p, err: err}
			} else {
				go func() { done <- decode(p) }()
			}
		}
	}()
	return &reader{queue: queue, open: true}
}

func decode(p piece) decoded {
	content := bytes.NewBuffer(make([]byte, 0, 1<<20))
	_, err := content.ReadFrom(bzip2.NewReader(bytes.NewReader(p.stream())))
	return decoded{p, content.Bytes(), err}
}

func (r *reader) Read(dst []byte) (int, error) {
	for len(r.content) == 0 && r.err == nil {
		r.content, r.err = r.next()
	}
	n := copy(dst, r.content)
	if r.content = r.content[n:]; n > 0 {
		return n, nil
	}
	return 0, r.err
}

func (r *reader) next() ([]byte, error) {
	done, more := <-r.queue
	if !more && r.open {
		return nil, io.ErrUnexpectedEOF
	} else if !more {
		return nil, io.EOF
	}
	d := <-done
	if d.err != nil && d.bytes != nil {
		// Once in about 30 terabytes, a block holds a mark by chance.
		if done, more = <-r.queue; !more {
			return nil, io.ErrUnexpectedEOF
		} else if rest := <-done; rest.bytes != nil {
			d = decode(d.join(rest.piece))
		}
	}
	switch {
	case d.err != nil:
		return nil, d.err
	case d.mark() == blockMark:
		r.crc, r.open = bits.RotateLeft32(r.crc, 1)^d.crc(), true
	case d.crc() != r.crc:
		return nil, errDamaged
	default:
		// Padding follows an end, and then perhaps the header of another stream.
		r.crc, r.open = 0, d.to-d.from >= markBits+crcBits+8
	}
	return d.content, nil
}
