package store

import (
	"os"

	"github.com/edsrzf/mmap-go"
)

// A source has the files of a model.
type source interface {
	read(path string) ([]byte, error)
	// view returns bytes that are aligned for any array, and valid until they are released.
	view(path string) (bytes []byte, release func(), err error)
}

type disk struct{}

func (disk) read(path string) ([]byte, error) { return os.ReadFile(path) }

func (disk) view(path string) ([]byte, func(), error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() == 0 {
		return nil, func() {}, err
	}
	mapping, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, nil, &os.PathError{Op: "map", Path: path, Err: err}
	}
	// Nothing was written, so a failure to unmap loses nothing.
	return mapping, func() { _ = mapping.Unmap() }, nil
}
