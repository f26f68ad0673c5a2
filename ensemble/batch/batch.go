// Package batch answers any number of rows in bounded memory, although the rows of one
// subject must be answered together and may lie far apart.
//
// Rows are dealt into partitions by a hash of their subject. The distinct rows of a few partitions
// are answered at a time, and the answers are then merged in the order of the input. Partitions
// and answers go to temporary files only when they outgrow a few megabytes.
package batch

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"iter"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/spill"
)

// A Job says how rows are answered.
type Job struct {
	// Key is equal for rows that must be answered together.
	Key func(data.Row) string
	// Answer gets distinct rows in the order of their lines, and returns the output for each.
	Answer func([]data.Row) ([][]byte, error)
	// Once leaves out the answer to a row that repeats an earlier one.
	Once  bool
	Meter progress.Meter
}

const (
	partitions = 1024
	// A batch ends with the partition that takes it to either of these.
	batchRows  = 8 << 10
	batchBytes = 4 << 20
)

// Answers are the output of a job. Close them.
type Answers struct {
	file *spill.File
	// route has the partition of each row of the input.
	route   spill.Queue
	answers [partitions]spill.Queue
}

// Run answers all rows, or none.
func (j Job) Run(ctx context.Context, rows iter.Seq2[data.Row, error]) (_ *Answers, err error) {
	a, in := &Answers{file: spill.NewFile("")}, &input{file: spill.NewFile("")}
	defer in.file.Close()
	if err = j.deal(ctx, rows, in, a); err == nil {
		err = j.answer(ctx, in, a)
	}
	if err = cmp.Or(err, a.file.Err()); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

type input struct {
	name       string
	count      int64
	file       *spill.File
	partitions [partitions]spill.Queue
}

func (j Job) deal(ctx context.Context, rows iter.Seq2[data.Row, error], in *input, a *Answers) error {
	var record []byte
	var last data.Row
	var partition uint16
	for row, err := range rows {
		if err == nil && in.count%batchRows == 0 {
			err = cmp.Or(ctx.Err(), in.file.Err())
		}
		if err != nil {
			return err
		}
		if in.count == 0 || row.Subject != last.Subject || row.SubjectID != last.SubjectID {
			last, partition = row, uint16(xxh3.HashString(j.Key(row))%partitions)
		}
		in.name, in.count = row.File, in.count+1
		record = appendRow(record[:0], row)
		in.partitions[partition].Push(in.file, record)
		a.route.Push(a.file, binary.LittleEndian.AppendUint16(record[:0], partition))
	}
	return nil
}

func (j Job) answer(ctx context.Context, in *input, a *Answers) error {
	task := j.Meter.Start("scoring rows", in.count)
	defer task.Done()
	for first, end := 0, 0; first < partitions; first = end {
		set := newDistinctRows(in.name)
		for ; end < partitions && len(set.rows) < batchRows && set.bytes < batchBytes; end++ {
			if err := in.each(end, set.add); err != nil {
				return err
			}
		}
		answers, err := set.answer(j.Answer)
		for p := first; p < end && err == nil; p++ {
			count := int64(0)
			err = in.each(p, func(record []byte) error {
				number := set.number(record)
				if a.answers[p].Push(a.file, answers[number]); j.Once {
					answers[number] = nil
				}
				count++
				return nil
			})
			in.partitions[p] = spill.Queue{}
			task.Add(count)
		}
		if err = cmp.Or(err, ctx.Err(), a.file.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (in *input) each(partition int, visit func(record []byte) error) error {
	records := in.partitions[partition].Cursor(in.file)
	for record, ok := records.Next(); ok; record, ok = records.Next() {
		if err := visit(record); err != nil {
			return err
		}
	}
	return records.Err
}

// WriteTo writes the answers in the order of the input, each with one call.
func (a *Answers) WriteTo(w io.Writer) (written int64, err error) {
	cursors := make([]spill.Cursor, partitions)
	for p := range cursors {
		cursors[p] = a.answers[p].Cursor(a.file)
	}
	route := a.route.Cursor(a.file)
	for partition, ok := route.Next(); ok && err == nil; partition, ok = route.Next() {
		cursor := &cursors[binary.LittleEndian.Uint16(partition)]
		answer, _ := cursor.Next()
		if err = cursor.Err; len(answer) > 0 {
			var n int
			n, err = w.Write(answer)
			written += int64(n)
		}
	}
	return written, cmp.Or(err, route.Err)
}

// Close removes the temporary file.
func (a *Answers) Close() { a.file.Close() }
