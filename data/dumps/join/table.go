package join

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math/bits"
	"os"
	"path/filepath"

	"github.com/edsrzf/mmap-go"
	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/internal/progress"
)

// A Table finds the values of a key in a mapped file. It is safe for concurrent use.
//
// The file holds the offset at which each bucket starts, one more for the end, and then the
// records. A bucket is the top bits of a hash, so sorted records fill the buckets in order.
type Table struct {
	mapped mmap.MMap
	shift  int
}

const offsetBytes = 8

// Table writes the flushed records to a new file beside their own, and maps it.
func (g *Groups) Table(ctx context.Context, meter progress.Meter, name string) (*Table, error) {
	file, err := os.CreateTemp(filepath.Dir(g.file.Name()), "table-")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	t := &Table{shift: 64 - bits.Len(uint(g.records/2))}
	buckets := uint64(1) << (64 - t.shift)
	offset := (buckets + 1) * offsetBytes
	offsets, records := bufio.NewWriter(file), bufio.NewWriterSize(io.NewOffsetWriter(file, int64(offset)), 256<<10)
	var started uint64
	startBuckets := func(last uint64) {
		for ; started <= last; started++ {
			_, _ = offsets.Write(binary.LittleEndian.AppendUint64(offsets.AvailableBuffer(), offset)) // Flush has the error
		}
	}
	err = g.Each(ctx, meter, name, func(key []byte, values [][]byte) error {
		startBuckets(xxh3.Hash(key) >> t.shift)
		for _, value := range values {
			n, err := records.Write(appendRecord(records.AvailableBuffer(), key, value))
			if err != nil {
				return err
			}
			offset += uint64(n)
		}
		return nil
	})
	startBuckets(buckets)
	if err := errors.Join(err, offsets.Flush(), records.Flush()); err != nil {
		return nil, err
	}
	t.mapped, err = mmap.Map(file, mmap.RDONLY, 0)
	return t, err
}

// Values yields a key's values in byte order. They last until Close.
func (t *Table) Values(key []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		bounds := t.mapped[xxh3.Hash(key)>>t.shift*offsetBytes:]
		bucket := t.mapped[binary.LittleEndian.Uint64(bounds):binary.LittleEndian.Uint64(bounds[offsetBytes:])]
		for len(bucket) > 0 {
			var held, value []byte
			if held, value, bucket = cutRecord(bucket); bytes.Equal(held, key) && !yield(value) {
				return
			}
		}
	}
}

// Close unmaps the file.
func (t *Table) Close() error { return t.mapped.Unmap() }
