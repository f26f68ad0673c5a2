package store

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Published is the stages of one published model. They stay readable when a
// writer replaces it.
type Published struct {
	// Format is the one that it was written in.
	Format int
	// Digest names its content.
	Digest Digest

	stages map[string]*Stage
	files  []*mappedFile
}

// Open maps the model in dir, or reads the archive of that name.
func Open(dir string) (_ *Published, err error) {
	var from source = disk{}
	if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() {
		if from, err = readArchive(dir); err != nil {
			return nil, err
		}
	}
	m, err := readManifest(from, dir)
	for err == nil {
		var p *Published
		if p, err = openStages(from, dir, m); err == nil {
			return p, nil
		}
		// A writer may have published and cleared up since the manifest was read.
		if latest, latestErr := readManifest(from, dir); latestErr == nil && !maps.Equal(latest.Stages, m.Stages) {
			m, err = latest, nil
		}
	}
	return nil, err
}

func openStages(from source, dir string, m manifest) (*Published, error) {
	p := &Published{Format: m.Format, Digest: m.Digest, stages: map[string]*Stage{}}
	for name, entry := range m.Stages {
		stage, err := openStage(from, filepath.Join(dir, stagesName, filepath.Base(entry.Dir)))
		if err == nil {
			p.stages[name], p.files = stage, slices.AppendSeq(p.files, maps.Values(stage.files))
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

// Find implements Stages.
func (p *Published) Find(name string) (*Stage, bool) {
	stage, ok := p.stages[name]
	return stage, ok
}

// Require returns a stage that has to be there.
func Require(stages Stages, name string) *Stage {
	stage, ok := stages.Find(name)
	if !ok {
		damaged(manifestName, "no stage "+name)
	}
	return stage
}

// CheckEnds finds a file that was cut short since it was mapped. The rest of its last page
// then reads as zeros, without a fault.
func (p *Published) CheckEnds() {
	for _, file := range p.files {
		file.checkEnd()
	}
}

// Close unmaps the stages.
func (p *Published) Close() {
	for _, stage := range p.stages {
		stage.close()
	}
	p.stages, p.files = nil, nil
}
