// Package synthetic generates a data folder of the size and shape of the WSDM Cup's.
//
// It is for measuring speed and memory, never accuracy: the words are made up and
// the signal is planted. At scale 1 there are 33 million sentences (4.4 GB) about
// 385,000 persons. Persons, sentences and rows grow in line with the scale, and the
// vocabulary by Heaps' law. The same seed gives the same bytes at any thread count.
package synthetic

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/triplescore/triplescore/internal/parallel"
)

// The range of scales. The least leaves enough judged persons for five folds.
const (
	MinScale = 0.0002
	MaxScale = 10
)

// Generate fills dir, which must be empty or absent.
func Generate(dir string, scale float64, seed uint64) error {
	if math.IsNaN(scale) || scale < MinScale || scale > MaxScale {
		return fmt.Errorf("the scale is %v; it must be from %v to %v", scale, MinScale, MaxScale)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); err != nil {
		return err
	} else if len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	w := newWorld(scale, seed)
	for _, f := range append(w.tables(), w.facts(), w.sentences()) {
		if err := f.write(dir, seed); err != nil {
			return err
		}
	}
	return nil
}

// A file is a sequence of items, each of any number of lines.
type file struct {
	name       string
	items      int
	appendItem func(dst []byte, item int, r *random) []byte
}

// write makes blocks of items in parallel. Each block has its own random stream, so
// it does not matter which thread makes it.
func (f file) write(dir string, seed uint64) (err error) {
	const blockItems = 64
	out, err := os.Create(filepath.Join(dir, f.name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	blocks := make([][]byte, 16*parallel.Threads())
	for first := 0; first < f.items; first += len(blocks) * blockItems {
		parallel.For(len(blocks), func(i int) {
			start := first + i*blockItems
			block, r := blocks[i][:0], newRandom(seed, f.name, start)
			for item := start; item < min(start+blockItems, f.items); item++ {
				block = f.appendItem(block, item, r)
			}
			blocks[i] = block
		})
		for _, block := range blocks {
			if _, err := out.Write(block); err != nil {
				return err
			}
		}
	}
	return nil
}
