package pipeline

import (
	"os"
	"path/filepath"

	"github.com/triplescore/triplescore/data/sample"
	"github.com/triplescore/triplescore/internal/store"
)

// sampleMark is a file in a model folder that has never held anything but the sample.
const sampleMark = ".sample"

// readSample keeps its copy in the model folder, so that nothing stays behind elsewhere after a kill.
func (w *Workspace) readSample() error {
	w.settings.Data = filepath.Join(w.Folder.ScratchDir(), "sample")
	if err := sample.Write(w.settings.Data); err != nil {
		return err
	}
	return w.readData()
}

func (w *Workspace) markSample() error {
	mark := filepath.Join(w.settings.Model, sampleMark)
	switch w.OnSample = sample.Is(w.Data.Paths()); {
	case !w.OnSample:
		return os.RemoveAll(mark)
	case store.IsEmpty(w.settings.Model):
		return os.WriteFile(mark, nil, 0o666)
	}
	return nil
}

// HoldsOwnWork reports whether a model folder has a model or stages that are not known to be the sample's.
func HoldsOwnWork(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, sampleMark))
	return err != nil && !store.IsEmpty(dir)
}
