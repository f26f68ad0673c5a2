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

// Is reports whether dir has the sample's judgments.
func Is(dir string) bool {
	own, _ := files.ReadFile("files/profession.train")
	found, err := os.ReadFile(filepath.Join(dir, "profession.train"))
	return err == nil && bytes.Equal(found, own)
}
