package join

import (
	"bufio"
	"bytes"
	"container/heap"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/internal/progress"
)

// mergeBytes is shared out among the runs as their read buffers.
const mergeBytes = 16 << 20

// Each calls visit for each key, with its distinct values in byte order. Both are overwritten by
// the next call. The order of the keys is arbitrary, but does not depend on that of the additions.
// Records that are added meanwhile are seen by the next Each. The meter gets a task of that name.
func (g *Groups) Each(ctx context.Context, meter progress.Meter, name string, visit func(key []byte, values [][]byte) error) error {
	g.mutex.Lock()
	ends, records := slices.Clone(g.ends), g.records
	g.mutex.Unlock()
	task := meter.Start(name, int64(records))
	defer task.Done()

	runs, err := openRuns(g.file, ends)
	var key, packed []byte
	var values [][]byte
	for len(runs) > 0 && err == nil {
		key, packed, values = append(key[:0], runs[0].key...), packed[:0], values[:0]
		var read int64
		for ; len(runs) > 0 && err == nil && bytes.Equal(runs[0].key, key); read++ {
			if value := runs[0].value; len(values) == 0 || !bytes.Equal(value, values[len(values)-1]) {
				packed = append(packed, value...)
				values = append(values, packed[len(packed)-len(value):])
			}
			err = runs.advance()
		}
		if task.Add(read); err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = visit(key, values)
		}
	}
	return err
}

// A cursor is at one record of a sorted run.
type cursor struct {
	record
	source *bufio.Reader
	buffer []byte
}

func (c *cursor) next() error {
	keyLength, err := binary.ReadUvarint(c.source)
	if err != nil {
		return err
	}
	valueLength, err := binary.ReadUvarint(c.source)
	if err != nil {
		return err
	}
	length := int(keyLength + valueLength)
	c.buffer = slices.Grow(c.buffer[:0], length)[:length]
	_, err = io.ReadFull(c.source, c.buffer)
	c.key, c.value = c.buffer[:keyLength], c.buffer[keyLength:]
	c.hash = xxh3.Hash(c.key)
	return err
}

// cursors is a heap, with the least record first.
type cursors []*cursor

func openRuns(file io.ReaderAt, ends []int64) (cursors, error) {
	var runs cursors
	for i, end := range ends[1:] {
		run := io.NewSectionReader(file, ends[i], end-ends[i])
		c := &cursor{source: bufio.NewReaderSize(run, min(max(mergeBytes/len(ends), 4<<10), 128<<10))}
		if err := c.next(); err != nil {
			return nil, err
		}
		runs = append(runs, c)
	}
	heap.Init(&runs)
	return runs, nil
}

func (h *cursors) advance() error {
	err := (*h)[0].next()
	if errors.Is(err, io.EOF) {
		heap.Pop(h)
		return nil
	}
	heap.Fix(h, 0)
	return err
}

func (h *cursors) Len() int           { return len(*h) }
func (h *cursors) Less(i, j int) bool { return (*h)[i].compare((*h)[j].record) < 0 }
func (h *cursors) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *cursors) Push(c any)         { *h = append(*h, c.(*cursor)) }

func (h *cursors) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
