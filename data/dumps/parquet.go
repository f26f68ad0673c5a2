package dumps

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

type parquetRow struct {
	Title string `parquet:"title,optional"`
	Text  string `parquet:"text,optional"`
	URL   string `parquet:"url,optional"`
}

const (
	parquetBatch = 128
	// maxWaitingBytes is the largest row group that is held in memory until its turn.
	maxWaitingBytes = 64 << 20
)

func withParquet(path string, work func(*parquet.File) error) (err error) {
	at := data.Position{File: path}
	// The library panics on some damaged files.
	defer func() {
		if cause := recover(); cause != nil {
			err = at.Errorf("the Parquet file is damaged (%.100v); copy or download it again", cause)
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	table, err := parquet.OpenFile(file, data.Size(path), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(256<<10))
	if err != nil {
		return at.Errorf("the Parquet file is truncated, damaged or in an archive (%w); unpack it, or download it again", err)
	}
	for _, name := range []string{"title", "text"} {
		if column, ok := table.Schema().Lookup(name); !ok || column.Node.Type().Kind() != parquet.ByteArray {
			return at.Errorf("there is no column of strings called %q; the columns are %v", name, slices.Concat(table.Schema().Columns()...))
		}
	}
	return work(table)
}

func parquetLanguage(path string) (language string, err error) {
	err = withParquet(path, func(table *parquet.File) error {
		reader := parquet.NewGenericReader[parquetRow](table)
		defer reader.Close()
		first := make([]parquetRow, 1)
		_, _ = reader.Read(first) // a fault shows again when the file is read
		language, _ = rdf.Sitelink(first[0].URL)
		return nil
	})
	return language, err
}

// readParquet gives each worker a row group. The first commits as it goes, and the others after it.
func (j *job) readParquet(in input, task progress.Task) error {
	return withParquet(in.path, func(table *parquet.File) error {
		groups, sizes := table.RowGroups(), table.Metadata().RowGroups
		for first, next := 0, 0; first < len(groups); first = next {
			for next++; next < min(len(groups), first+len(j.workers)) && sizes[next].TotalByteSize <= maxWaitingBytes; {
				next++
			}
			err := parallel.Try(next-first, func(i int) error {
				defer task.Add(data.Size(in.path) / int64(len(groups)))
				return j.workers[i].readRowGroup(data.Position{File: in.path}, groups[first+i], i == 0)
			})
			for _, w := range j.workers {
				err = cmp.Or(err, w.commit())
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *worker) readRowGroup(at data.Position, group parquet.RowGroup, commits bool) error {
	reader := parquet.NewGenericRowGroupReader[parquetRow](group)
	defer reader.Close()
	batch := make([]parquetRow, parquetBatch)
	for left := group.NumRows(); left > 0; {
		clear(batch)
		n, err := reader.Read(batch)
		if n == 0 || err != nil && !errors.Is(err, io.EOF) {
			return at.Unreadable(cmp.Or(err, io.ErrUnexpectedEOF))
		}
		left -= int64(n)
		for _, row := range batch[:n] {
			if tidyName(row.Title) == "" {
				w.fault(at.Errorf("a row has no title, or one past the limit"))
				continue
			}
			w.records++
			w.text = appendUnmarked(w.text[:0], row.Text)
			w.addArticle(row.Title, w.text)
		}
		if commits {
			if err := w.commit(); err != nil {
				return err
			}
		}
	}
	return nil
}
