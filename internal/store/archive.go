package store

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"unsafe"
)

const (
	// maxArchiveBytes bounds the memory that reading an archive takes, whatever it claims.
	maxArchiveBytes = 512 << 20
	cacheLine       = 64
)

// WriteArchive publishes the folder, and writes it as one file that Open takes. Equal stages give equal bytes.
func (f *Folder) WriteArchive(w io.Writer) error {
	if err := f.Publish(); err != nil {
		return err
	}
	archive, folder := zip.NewWriter(w), os.DirFS(f.dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == markerName {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: methodFor(content)})
		if err == nil {
			_, err = member.Write(content)
		}
		return err
	})
	return cmp.Or(err, archive.Close())
}

// methodFor leaves weights as they are: they hardly shrink, and inflating them would slow every start.
func methodFor(content []byte) uint16 {
	var deflated bytes.Buffer
	w, _ := flate.NewWriter(&deflated, flate.BestSpeed) // the level is valid, and a buffer takes any write
	_, _ = w.Write(content)
	if _ = w.Close(); 2*deflated.Len() < len(content) {
		return zip.Deflate
	}
	return zip.Store
}

// An archive holds its members by path, as if its own name were a folder's.
type archive map[string][]byte

func readArchive(path string) (archive, error) {
	r, err := zip.OpenReader(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, err
	} else if err == nil {
		defer r.Close()
	}
	if err != nil || !slices.ContainsFunc(r.File, func(f *zip.File) bool { return f.Name == manifestName }) {
		return nil, fmt.Errorf("%s is not a model folder, and not a whole pack; check the name, or copy the pack again", path)
	}
	members, room := archive{}, uint64(maxArchiveBytes)
	for _, file := range r.File {
		if file.UncompressedSize64 > room {
			return nil, &DamageError{path, "larger than any pack"}
		}
		room -= file.UncompressedSize64
		if members[filepath.Join(path, file.Name)], err = readMember(file); err != nil {
			return nil, &DamageError{path, err.Error()}
		}
	}
	return members, nil
}

func readMember(file *zip.File) ([]byte, error) {
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	content := make([]byte, file.UncompressedSize64+cacheLine)
	content = content[-uintptr(unsafe.Pointer(&content[0]))%cacheLine:][:file.UncompressedSize64]
	if _, err = io.ReadFull(r, content); err == nil {
		// The checksum is compared only at the member's end.
		_, err = io.Copy(io.Discard, r)
	}
	return content, err
}

func (a archive) read(path string) ([]byte, error) {
	content, ok := a[path]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return content, nil
}

func (a archive) view(path string) ([]byte, func(), error) {
	content, err := a.read(path)
	return content, func() {}, err
}
