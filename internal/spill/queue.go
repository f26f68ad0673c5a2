package spill

import (
	"encoding/binary"
	"slices"
)

// blockBytes is how much of a Queue is in memory.
const blockBytes = 4 << 10

// A Queue holds records in order. Many can share a File.
type Queue struct {
	// blocks are where its full blocks start and end in the file. No record spans two.
	blocks [][2]int64
	tail   []byte
}

// Push appends a record.
func (q *Queue) Push(f *File, record []byte) {
	if len(q.tail) > 0 && len(q.tail)+binary.MaxVarintLen32+len(record) > blockBytes {
		q.blocks = append(q.blocks, [2]int64{f.Size(), f.Size() + int64(len(q.tail))})
		Append(f, q.tail...)
		q.tail = q.tail[:0]
	}
	q.tail = append(binary.AppendUvarint(q.tail, uint64(len(record))), record...)
}

// A Cursor reads a Queue from its start.
type Cursor struct {
	file          *File
	rest          Queue
	block, unread []byte
	// Err is why Next ended too soon.
	Err error
}

// Cursor starts reading. The queue stays as it is.
func (q *Queue) Cursor(f *File) Cursor { return Cursor{file: f, rest: *q} }

// Next returns a record, which lasts until the next call.
func (c *Cursor) Next() (record []byte, ok bool) {
	if len(c.unread) == 0 && len(c.rest.blocks) > 0 {
		from, to := c.rest.blocks[0][0], c.rest.blocks[0][1]
		c.block, c.rest.blocks = slices.Grow(c.block[:0], int(to-from))[:to-from], c.rest.blocks[1:]
		c.unread, c.Err = c.block, Read(c.file, from, c.block)
	} else if len(c.unread) == 0 {
		c.unread, c.rest.tail = c.rest.tail, nil
	}
	if len(c.unread) == 0 || c.Err != nil {
		return nil, false
	}
	length, skip := binary.Uvarint(c.unread)
	record, c.unread = c.unread[skip:][:length], c.unread[skip+int(length):]
	return record, true
}
