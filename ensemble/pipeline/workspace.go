// Package pipeline takes a data folder through the stages that see no judgment: facts, index,
// embeddings, profiles and knowledge bases.
//
// Each stage is cached under its settings and the content of its inputs. The inputs that are
// quick to check come first, so that a fault in one shows before any long work.
package pipeline

import (
	"fmt"
	"os"
	"time"

	"github.com/rs/zerolog"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// revision is part of every key. Raise it when a stage's code gives other content for the same inputs.
const revision = 1

// An Observer hears how the work goes. The zero Observer is silent.
type Observer struct {
	Log   zerolog.Logger
	Meter progress.Meter
}

// A Workspace is a data folder beside a model folder that is locked for writing.
type Workspace struct {
	Observer
	Data   *data.Folder
	Folder *store.Folder

	settings Settings
	tables   []relationTables
	asked    map[string]bool
}

// With reads the small inputs, and then calls work while it holds the model folder's lock.
// The stages are unmapped when it returns.
func With(settings Settings, observer Observer, work func(*Workspace) error) (err error) {
	w := &Workspace{Observer: observer, settings: settings, asked: map[string]bool{}}
	if w.Data, err = data.FindFolder(settings.Data, settings.Files); err != nil {
		return err
	}
	for _, path := range w.Data.Ignored {
		w.Log.Warn().Str("file", path).Msg("not read; the inputs are RELATION.kb, .train, .votes, .values and .aliases, wiki-sentences, articles.jsonl, facts.tsv or .nt, glove.txt or .bin, and persons")
	}
	for _, files := range w.Data.Relations {
		tables, err := readTables(files)
		if err != nil {
			return err
		}
		w.tables = append(w.tables, tables)
	}
	if w.Folder, err = store.Lock(settings.Model); err != nil {
		return err
	}
	defer w.Folder.Close()
	defer store.Recover(&err)
	return work(w)
}

// Stage implements store.Stages, and logs what it builds.
func (w *Workspace) Stage(name string, key store.Digest, build func(*store.Writer) error) (*store.Stage, error) {
	start, built := time.Now(), false
	stage, err := w.Folder.Stage(name, store.Key(revision, key), func(out *store.Writer) error {
		built = true
		return build(out)
	})
	if err == nil && built {
		w.Log.Info().Str("stage", name).Stringer("took", time.Since(start).Round(time.Millisecond)).Msg("built")
	} else if err == nil && !w.asked[name] {
		w.Log.Debug().Str("stage", name).Msg("reused")
	}
	w.asked[name] = true
	return stage, err
}

// fileStage is a stage that reads files, of which any may be "". Their names are not part of
// the key, so a folder can be moved.
func (w *Workspace) fileStage(name string, paths []string, settings store.Digest, build func(*store.Writer) error) (*store.Stage, error) {
	if w.asked[name] {
		return w.Stage(name, "", nil)
	}
	before := stamps(paths)
	digests := make([]store.Digest, len(paths))
	err := parallel.Try(len(paths), func(i int) (err error) {
		if paths[i] != "" {
			digests[i], err = store.HashFile(paths[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return w.Stage(name, store.Key(digests, settings), func(out *store.Writer) error {
		if err := build(out); err != nil {
			return err
		}
		for i, stamp := range stamps(paths) {
			if stamp != before[i] {
				return fmt.Errorf("%s changed while it was being read; run again when it is complete", paths[i])
			}
		}
		return nil
	})
}

type stamp struct{ size, modified int64 }

func stamps(paths []string) []stamp {
	all := make([]stamp, len(paths))
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil {
			all[i] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return all
}
