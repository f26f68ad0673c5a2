package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const listingName = "stage.json"

// A Stage is a finished, immutable set of arrays. It is safe for concurrent use.
type Stage struct {
	// Digest names the content. The keys of later stages include it.
	Digest Digest

	dir   string
	files map[string]*mappedFile
}

type arrayEntry struct {
	Bytes  int64  `json:"bytes"`
	Digest Digest `json:"digest"`
}

func openStage(from source, dir string) (*Stage, error) {
	path := filepath.Join(dir, listingName)
	listing, err := from.read(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	var arrays map[string]arrayEntry
	if err := json.Unmarshal(listing, &arrays); err != nil {
		return nil, &DamageError{path, err.Error()}
	}
	s := &Stage{Digest: digestOf(listing), dir: dir, files: map[string]*mappedFile{}}
	for name, entry := range arrays {
		file, err := mapFile(from, filepath.Join(dir, filepath.Base(name)), entry)
		if err != nil {
			s.close()
			return nil, err
		}
		s.files[name] = file
	}
	return s, nil
}

// CopyTo gives a new stage the same arrays, or just those that are named.
func (s *Stage) CopyTo(w *Writer, names ...string) {
	if names == nil {
		names = slices.Collect(maps.Keys(s.files))
	}
	for _, name := range names {
		Put(w, name, Get[byte](s, name).All())
	}
}

func unreadable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return &DamageError{path, "missing"}
	}
	return err
}

func (s *Stage) verify() (err error) {
	defer Guard(&err)()
	for _, file := range s.files {
		file.check(0, len(file.content))
	}
	return nil
}

// sync puts the stage on the disk. Only publishing needs that: a cached stage that
// a power cut has spoilt fails its checksums and is built again.
func (s *Stage) sync() error {
	errs := []error{syncFile(filepath.Join(s.dir, listingName))}
	for _, file := range s.files {
		errs = append(errs, syncFile(file.path))
	}
	return errors.Join(errs...)
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func (s *Stage) close() {
	for _, file := range s.files {
		file.close()
	}
}
