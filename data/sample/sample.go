// Package sample embeds a small data folder about historical people. Its text was written
// for this project and its scores are model-labelled: it exercises the program, and
// figures measured on it say nothing about accuracy.
package sample

import (
	"bytes"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

//go:embed files
var files embed.FS

// Write copies the sample into dir. It overwrites nothing.
func Write(dir string) error {
	folder, err := fs.Sub(files, "files")
	if err != nil {
		return err
	}
	return os.CopyFS(dir, folder)
}

// Is reports whether the files at these paths are all of the sample's inputs, unchanged, and no others.
func Is(paths []string) bool {
	inputs, _ := fs.Glob(files, "files/[a-z]*")
	return len(paths) == len(inputs) && !slices.ContainsFunc(paths, func(path string) bool {
		own, err := files.ReadFile("files/" + filepath.Base(path))
		if info, missing := os.Stat(path); err != nil || missing != nil || info.Size() != int64(len(own)) {
			return true
		}
		found, _ := os.ReadFile(path)
		return !bytes.Equal(found, own)
	})
}
