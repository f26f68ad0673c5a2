// Package sample embeds a small data folder about historical people. Its text was written
// for this project and its scores are model-labelled: it exercises the program, and
// figures measured on it say nothing about accuracy.
package sample

import (
	"embed"
	"io/fs"
	"os"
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
