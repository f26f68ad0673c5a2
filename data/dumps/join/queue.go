package join

import (
	"errors"
	"io"
	"os"
)

const segmentBytes = 16 << 20

// A Queue holds bytes that are all written, and then read once. It gives the disk back as they
// are read, so what is made of them needs little room of its own.
type Queue struct {
	dir          string
	segmentBytes int64
	// Size is the number of bytes that have been written.
	Size int64

	segments []string
	// The last segment is open for writing, or the first for reading.
	writing, reading *os.File
	room             int64
}

// NewQueue keeps its bytes in new files in dir.
func NewQueue(dir string) *Queue { return &Queue{dir: dir, segmentBytes: segmentBytes} }

func (q *Queue) Write(p []byte) (n int, err error) {
	if len(p) == 0 {
		return 0, nil
	}
	if q.room <= 0 {
		if err := q.Close(); err != nil {
			return 0, err
		}
		if q.writing, err = os.CreateTemp(q.dir, "queue-"); err != nil {
			return 0, err
		}
		q.segments, q.room = append(q.segments, q.writing.Name()), q.segmentBytes
	}
	n, err = q.writing.Write(p)
	q.Size, q.room = q.Size+int64(n), q.room-int64(n)
	return n, err
}

func (q *Queue) Read(p []byte) (n int, err error) {
	for ; len(q.segments) > 0; q.segments = q.segments[1:] {
		if q.reading == nil {
			if err := q.Close(); err != nil {
				return 0, err
			}
			if q.reading, err = os.Open(q.segments[0]); err != nil {
				return 0, err
			}
		}
		if n, err = q.reading.Read(p); !errors.Is(err, io.EOF) {
			return n, err
		}
		if err := errors.Join(q.Close(), os.Remove(q.segments[0])); err != nil {
			return 0, err
		}
	}
	return 0, io.EOF
}

// Close closes the segment that is open.
func (q *Queue) Close() (err error) {
	for _, file := range []*os.File{q.writing, q.reading} {
		if file != nil {
			err = errors.Join(err, file.Close())
		}
	}
	q.writing, q.reading = nil, nil
	return err
}
