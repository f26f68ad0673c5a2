package store

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// WriteFile gives path its new content whole, or leaves it as it was. A file keeps its permissions.
func WriteFile(path string, write func(io.Writer) error) error {
	// os.CreateTemp would leave the file private, whatever the umask.
	aside := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()[:8]+".partial")
	file, err := os.OpenFile(aside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return &os.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(aside)
	buffer := bufio.NewWriterSize(file, 64<<10)
	if old, missing := os.Stat(path); missing == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have none
	}
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(aside, path)
}

// CheckOutput refuses a path that is one of the inputs, by whatever name, or lies in one that is a folder.
func CheckOutput(path string, inputs []string) error {
	absolute, err := filepath.Abs(path)
	for above := ""; err == nil && above != absolute; above, absolute = absolute, filepath.Dir(absolute) {
		target, missing := os.Stat(absolute)
		for _, input := range inputs {
			if source, err := os.Stat(input); missing == nil && err == nil && os.SameFile(source, target) {
				return fmt.Errorf("writing %s would overwrite the input %s; choose another place for the output", path, input)
			}
		}
	}
	return err
}
