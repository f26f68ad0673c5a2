package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// Format is the version of everything in a model folder that is written now. All earlier ones open.
const Format = 2

const (
	manifestName = "manifest.json"
	magic        = "triplescore model"
)

type manifest struct {
	Magic  string                `json:"magic"`
	Format int                   `json:"format"`
	Stages map[string]stageEntry `json:"stages"`
	// Digest covers Stages, so that a changed name cannot hide one.
	Digest Digest `json:"digest"`
}

type stageEntry struct {
	Dir    string `json:"dir"`
	Digest Digest `json:"digest"`
}

type newerError struct {
	dir    string
	format int
}

func (e *newerError) Error() string {
	return fmt.Sprintf("%s: the model has format %d, which is newer than this program's %d; upgrade triplescore", e.dir, e.format, Format)
}

func readManifest(from source, dir string) (manifest, error) {
	var m manifest
	path := ManifestPath(dir)
	content, err := from.read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s holds no trained model; train one first, or name another folder", dir)
	} else if err != nil {
		return m, err
	}
	err = json.Unmarshal(content, &m)
	switch {
	case m.Magic == magic && m.Format > Format:
		return m, &newerError{dir, m.Format}
	case err != nil:
		return m, &DamageError{path, err.Error()}
	case m.Magic != magic || m.Format < 1 || m.Digest != Key(m.Stages):
		return m, &DamageError{path, "not a manifest as train writes it"}
	}
	return m, nil
}

// An Attachment is a file beside the manifest that describes the model. It has no content if
// this model lacks it.
type Attachment struct {
	Name    string
	Content []byte
}

// Publish makes the stages opened since Lock the model, and removes all others. An attachment
// is never seen beside another model than its own.
func (f *Folder) Publish(attachments ...Attachment) error {
	m := manifest{Magic: magic, Format: Format, Stages: map[string]stageEntry{}}
	used := map[string]bool{}
	for name, stage := range f.stages {
		if err := stage.sync(); err != nil {
			return err
		}
		m.Stages[name] = stageEntry{filepath.Base(stage.dir), stage.Digest}
		used[filepath.Base(stage.dir)] = true
	}
	m.Digest = Key(m.Stages)
	content, err := json.MarshalIndent(m, "", "  ")
	if err == nil {
		err = f.replace(Attachment{manifestName, content}, attachments)
	}
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(filepath.Join(f.dir, stagesName))
	for _, entry := range entries {
		if !used[entry.Name()] {
			// Windows refuses while a reader has the stage mapped; the next Publish tries again.
			_ = os.RemoveAll(filepath.Join(f.dir, stagesName, entry.Name()))
		}
	}
	return err
}

// replace writes every file aside first, so that a full disk leaves the old ones.
func (f *Folder) replace(manifest Attachment, attachments []Attachment) error {
	if err := os.MkdirAll(f.ScratchDir(), 0o777); err != nil {
		return err
	}
	files := slices.DeleteFunc(append([]Attachment{manifest}, attachments...), func(a Attachment) bool { return a.Content == nil })
	for _, file := range files {
		aside := filepath.Join(f.ScratchDir(), file.Name)
		if err := cmp.Or(os.WriteFile(aside, file.Content, 0o666), syncFile(aside)); err != nil {
			return err
		}
	}
	for _, old := range attachments {
		if err := os.RemoveAll(filepath.Join(f.dir, old.Name)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := atomic.ReplaceFile(filepath.Join(f.ScratchDir(), file.Name), filepath.Join(f.dir, file.Name)); err != nil {
			return err
		}
	}
	return nil
}

// ManifestPath is the file that is replaced when a model is published in dir.
func ManifestPath(dir string) string { return filepath.Join(dir, manifestName) }
