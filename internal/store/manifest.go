package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
)

// Format is the version of everything in a model folder.
const Format = 1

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

func readManifest(dir string) (manifest, error) {
	var m manifest
	path := filepath.Join(dir, manifestName)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s holds no trained model; run train first, or name another with --model", dir)
	} else if err != nil {
		return m, err
	}
	err = json.Unmarshal(content, &m)
	switch {
	case m.Magic == magic && m.Format > Format:
		return m, &newerError{dir, m.Format}
	case err != nil:
		return m, &DamageError{path, err.Error()}
	case m.Magic != magic || m.Format != Format || m.Digest != Key(m.Stages):
		return m, &DamageError{path, "not a manifest as train writes it"}
	}
	return m, nil
}

// Publish makes the stages opened since Lock the model, and removes all others.
func (f *Folder) Publish() error {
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
	err := WriteFile(filepath.Join(f.dir, manifestName), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(m)
	})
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

// Published is the stages of one published model. They stay readable when a
// writer replaces it.
type Published struct {
	dir    string
	stages map[string]*Stage
}

// Open maps the model in dir.
func Open(dir string) (*Published, error) {
	m, err := readManifest(dir)
	for err == nil {
		var p *Published
		if p, err = openStages(dir, m); err == nil {
			return p, nil
		}
		// A writer may have published and cleared up since the manifest was read.
		if latest, latestErr := readManifest(dir); latestErr == nil && !maps.Equal(latest.Stages, m.Stages) {
			m, err = latest, nil
		}
	}
	return nil, err
}

func openStages(dir string, m manifest) (*Published, error) {
	p := &Published{dir: dir, stages: map[string]*Stage{}}
	for name, entry := range m.Stages {
		stage, err := openStage(filepath.Join(dir, stagesName, filepath.Base(entry.Dir)))
		if err == nil {
			p.stages[name] = stage
			if stage.Digest != entry.Digest {
				err = &DamageError{stage.dir, "not the stage that was published"}
			}
		}
		if err != nil {
			p.Close()
			return nil, err
		}
	}
	return p, nil
}

// Stage returns the named stage, whatever its key.
func (p *Published) Stage(name string, _ Digest, _ func(*Writer) error) (*Stage, error) {
	stage, ok := p.stages[name]
	if !ok {
		return nil, &DamageError{p.dir, "no stage " + name}
	}
	return stage, nil
}

// Close unmaps the stages.
func (p *Published) Close() {
	for _, stage := range p.stages {
		stage.close()
	}
	p.stages = nil
}
