package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/triplescore/triplescore/data"
)

// A dump is an excerpt that can be made as long as is wanted. Each copy of its body has
// titles and ids of its own, so that the joins grow with it.
type dump struct {
	head, tail []byte
	// parts of the body are parted where a copy's number goes.
	parts [][]byte
}

var (
	pageNames   = regexp.MustCompile(`<title>[^<]*|<redirect title="[^"]*`)
	entityNames = regexp.MustCompile(`"id":"Q\d+|"numeric-id":\d+|"enwiki":\{"site":"enwiki","title":"(?:[^"\\]|\\.)*`)
)

// readDump takes for the body what runs from the first opening to the last closing.
func readDump(path, opening, closing string, names *regexp.Regexp) (d dump, err error) {
	err = data.WithBytes(path, nil, func(r io.Reader) error {
		content, err := io.ReadAll(r)
		start, end := bytes.Index(content, []byte(opening)), bytes.LastIndex(content, []byte(closing))+len(closing)
		if err != nil || start < 0 || end < start {
			return fmt.Errorf("%s is not the excerpt that was expected: %w", path, err)
		}
		d.head, d.tail = content[:start], content[end:]
		body, copied := content[start:end], 0
		for _, name := range names.FindAllIndex(body, -1) {
			d.parts, copied = append(d.parts, body[copied:name[1]]), name[1]
		}
		d.parts = append(d.parts, body[copied:])
		return nil
	})
	return d, err
}

// write makes a file of at least this size, and returns its path.
func (d dump) write(dir, name string, size int64) (string, error) {
	file, err := os.Create(filepath.Join(dir, name))
	if err != nil {
		return "", err
	}
	defer file.Close()
	next := d.head
	for copies, written := 0, int64(0); written < size; copies++ {
		next = append(bytes.Clone(next), bytes.Join(d.parts, fmt.Appendf(nil, "%04d", copies))...)
		if _, err := file.Write(next); err != nil {
			return "", err
		}
		written, next = written+int64(len(next)), nil
	}
	if _, err := file.Write(d.tail); err != nil {
		return "", err
	}
	return file.Name(), file.Sync()
}
