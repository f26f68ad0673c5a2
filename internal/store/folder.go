package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

const (
	markerName   = ".triplescore"
	stagesName   = "stages"
	partialName  = "partial"
	scratchName  = "scratch"
	keyInDirName = 16
)

// A Folder is a model folder that is locked for writing.
type Folder struct {
	dir    string
	lock   *flock.Flock
	stages map[string]*Stage
}

// Lock opens dir for writing, and makes it if need be. It refuses a folder that holds
// anything else, a newer model, or that another run is writing to.
func Lock(dir string) (*Folder, error) {
	if err := checkWritable(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, markerName), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("%s: another run is writing to this model; wait for it, or choose another model folder", dir)
	}
	f := &Folder{dir: dir, lock: lock, stages: map[string]*Stage{}}
	if err := os.RemoveAll(f.ScratchDir()); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return f, nil
}

func checkWritable(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_, err = readManifest(disk{}, dir)
	if newer, ok := errors.AsType[*newerError](err); ok {
		return newer
	}
	marked := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == markerName })
	if len(entries) > 0 && !marked && err != nil {
		return fmt.Errorf("%s is not empty and is not a model folder; choose another", dir)
	}
	return nil
}

// A Spec declares a stage. Its key follows from all of it.
type Spec struct {
	// Name is fit for a file name.
	Name string
	// Version is raised when the stage's code gives other content for the same inputs.
	Version int
	// Inputs are the digests of the files and stages that it reads.
	Inputs []Digest
	// Settings is plain data.
	Settings any
}

// Stages finds finished stages by name.
type Stages interface {
	Find(name string) (*Stage, bool)
}

// Find returns a stage that Build has returned since Lock.
func (f *Folder) Find(name string) (*Stage, bool) {
	stage, ok := f.stages[name]
	return stage, ok
}

// Digests names the content of all those stages.
func (f *Folder) Digests() (digests []Digest) {
	for _, name := range slices.Sorted(maps.Keys(f.stages)) {
		digests = append(digests, f.stages[name].Digest)
	}
	return digests
}

// Build returns the declared stage. It calls build unless an intact one is there. A name has
// one Spec for each Lock.
func (f *Folder) Build(spec Spec, build func(*Writer) error) (*Stage, error) {
	name := spec.Name
	if stage, ok := f.stages[name]; ok {
		return stage, nil
	}
	dir := filepath.Join(f.dir, stagesName, name+"-"+string(Key(Format, spec)[:keyInDirName]))
	stage, err := openStage(disk{}, dir)
	if err == nil {
		if err = stage.verify(); err != nil {
			stage.close()
		}
	}
	if _, rebuild := errors.AsType[*DamageError](err); rebuild {
		if err = f.build(dir, build); err == nil {
			stage, err = openStage(disk{}, dir)
		}
	}
	if err != nil {
		return nil, err
	}
	f.stages[name] = stage
	return stage, nil
}

func (f *Folder) build(dir string, build func(*Writer) error) error {
	partial := filepath.Join(f.dir, stagesName, partialName)
	defer os.RemoveAll(partial)
	if err := os.RemoveAll(partial); err != nil {
		return err
	}
	if err := writeStage(partial, build); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(partial, dir)
}

// IsEmpty reports whether dir has neither a model nor a stage.
func IsEmpty(dir string) bool {
	stages, _ := os.ReadDir(filepath.Join(dir, stagesName))
	_, err := os.Stat(filepath.Join(dir, manifestName))
	return errors.Is(err, fs.ErrNotExist) && !slices.ContainsFunc(stages, func(e fs.DirEntry) bool { return e.Name() != scratchName })
}

// ScratchDir is a place for the writer's temporary files. What a killed writer left there goes
// with the next one.
func (f *Folder) ScratchDir() string { return filepath.Join(f.dir, stagesName, scratchName) }

// Close unmaps the stages and lets the next writer in.
func (f *Folder) Close() error {
	for _, stage := range f.stages {
		stage.close()
	}
	return errors.Join(os.RemoveAll(f.ScratchDir()), f.lock.Unlock())
}

// Paths lists what a model folder consists of, whether it is there or not.
func Paths(dir string) []string {
	return []string{filepath.Join(dir, markerName), filepath.Join(dir, manifestName), filepath.Join(dir, stagesName)}
}
