package dumps

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/store"
)

const (
	articlesFile = "articles.jsonl"
	factsFile    = "facts.tsv"
	manifestFile = "import.json"
	// workFolder is inside the data folder, so that files can be moved out of it whole.
	workFolder = ".triplescore-import"
)

// A manifest tells the files of earlier imports from the user's own, by their hashes.
type manifest struct {
	Language string                  `json:"language"`
	Files    map[string]store.Digest `json:"files"`
}

// A folder is the data folder, while its new files are written aside.
type folder struct {
	manifest
	dir, scratch string
	isNew        bool
	lock         *flock.Flock
	outputs      []*output
	// err is the first error in writing an output.
	err error
}

func openFolder(dir string) (*folder, error) {
	_, err := os.Stat(dir)
	work := filepath.Join(dir, workFolder)
	f := &folder{dir: dir, scratch: filepath.Join(work, "scratch"), isNew: err != nil, lock: flock.New(filepath.Join(work, "lock"))}
	path := filepath.Join(dir, manifestFile)
	if content, err := os.ReadFile(path); err != nil {
		f.Files = map[string]store.Digest{}
	} else if json.Unmarshal(content, &f.manifest) != nil || f.Files == nil {
		return nil, fmt.Errorf("%s is not as an import wrote it; move it away, or name another folder", path)
	}
	if err := os.MkdirAll(work, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s: another import is writing to this folder; wait for it, or name another", dir)
	}
	// An import that was killed has left its scratch files.
	if err := errors.Join(os.RemoveAll(f.scratch), os.Mkdir(f.scratch, 0o777)); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *folder) close() error {
	for _, o := range f.outputs {
		o.file.Close()
	}
	err := errors.Join(os.RemoveAll(f.scratch), f.lock.Close(), os.RemoveAll(filepath.Dir(f.scratch)))
	if f.isNew {
		_ = os.Remove(f.dir) // fails, as it should, if there is anything in it
	}
	return err
}

// role is the same for the names under which a data folder may hold one input.
func role(name string) string {
	name = strings.ToLower(data.PlainName(name))
	for _, ending := range []string{".tsv", ".csv", ".txt", ".json", ".jsonl", ".nt", ".ttl"} {
		if plain, ok := strings.CutSuffix(name, ending); ok {
			return plain
		}
	}
	return name
}

// find lists the names of the files that have a role.
func (f *folder) find(has func(role string) bool) (names []string) {
	entries, _ := os.ReadDir(f.dir) // it has been written to
	for _, entry := range entries {
		if has(role(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// usersOwn is the path of a file in the role of name that no import wrote as it now is, or "".
func (f *folder) usersOwn(name string) string {
	for _, held := range f.find(func(r string) bool { return r == role(name) }) {
		if held != name || !f.isAsImported(held) {
			return filepath.Join(f.dir, held)
		}
	}
	return ""
}

// isAsImported reports whether a file can be read, and has the content that an import gave it.
func (f *folder) isAsImported(name string) bool {
	imported, ok := f.Files[name]
	if !ok {
		return false
	}
	digest, err := store.HashFile(filepath.Join(f.dir, name))
	return err == nil && digest == imported
}

// keptTables lists the paths of the tables with an ending, such as ".kb", that belong to other relations than these.
func (f *folder) keptTables(ending string, replaced []Relation) (paths []string) {
	for _, name := range f.find(func(r string) bool { return r == data.RelationOf(r)+ending }) {
		if !slices.ContainsFunc(replaced, func(r Relation) bool { return strings.EqualFold(r.Name, data.RelationOf(name)) }) {
			paths = append(paths, filepath.Join(f.dir, name))
		}
	}
	return paths
}

// An output is a new file. It is not published if it stays empty.
type output struct {
	folder *folder
	name   string
	file   *os.File
	buffer *bufio.Writer
	hash   store.Hasher
	filled bool
}

func (f *folder) output(name string) *output {
	file, err := os.Create(filepath.Join(f.scratch, name))
	o := &output{folder: f, name: name, file: file, hash: store.NewHasher()}
	o.buffer = bufio.NewWriterSize(io.MultiWriter(file, o.hash), 256<<10)
	f.outputs, f.err = append(f.outputs, o), cmp.Or(f.err, err)
	return o
}

func (o *output) write(p []byte) {
	_, err := o.buffer.Write(p)
	o.filled, o.folder.err = true, cmp.Or(o.folder.err, err)
}

func (o *output) row(cells ...string) {
	o.write(data.AppendRow(o.buffer.AvailableBuffer(), '\t', cells...))
}

// publish moves the new files in. Old ones go first and the articles come last, so that
// train refuses a folder that was left in between.
func (f *folder) publish(report *Report) error {
	var outputs []*output
	for _, o := range f.outputs {
		if err := cmp.Or(f.err, o.buffer.Flush(), o.file.Sync(), o.file.Close()); err != nil {
			return err
		}
		switch own := f.usersOwn(o.name); {
		case own == "" && (o.filled || o.name != factsFile):
			outputs = append(outputs, o)
		case own != "" && o.filled:
			report.Spared = append(report.Spared, own)
		}
	}
	for _, o := range slices.Backward(outputs) {
		if err := os.Remove(filepath.Join(f.dir, o.name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err == nil && !o.filled {
			report.Removed = append(report.Removed, o.name)
		}
		if delete(f.Files, o.name); o.filled {
			f.Files[o.name] = o.hash.Digest()
		}
	}
	err := store.WriteFile(filepath.Join(f.dir, manifestFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(f.manifest) })
	for _, o := range outputs {
		if o.filled && err == nil {
			err = os.Rename(o.file.Name(), filepath.Join(f.dir, o.name))
			report.Written = append(report.Written, o.name)
		}
	}
	report.HasText = f.find(func(r string) bool { return r == role(articlesFile) || r == "wiki-sentences" }) != nil
	return err
}
