// Package pipeline takes a data folder through the stages that see no judgment: facts, index,
// embeddings, profiles and knowledge bases.
//
// Each stage is cached under its settings and the content of its inputs. The inputs that are
// quick to check come first, so that a fault in one shows before any long work.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/rs/zerolog"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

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
	// OnSample says that the data is the embedded sample, and nothing else.
	OnSample bool

	ctx      context.Context
	settings Settings
	tables   []relationTables
}

// With reads the small inputs, and then calls work while it holds the model folder's lock.
// The stages are unmapped when it returns. None is started once the context has ended.
func With(ctx context.Context, settings Settings, observer Observer, work func(*Workspace) error) (err error) {
	w := &Workspace{Observer: observer, ctx: ctx, settings: settings}
	// A fault in one's own data is found before a model folder is made for it.
	if !settings.Sample {
		if err := w.readData(); err != nil {
			return err
		}
	}
	if w.Folder, err = store.Lock(settings.Model); err != nil {
		return err
	}
	defer w.Folder.Close()
	defer store.Guard(&err)()
	if settings.Sample {
		if err := w.readSample(); err != nil {
			return err
		}
	}
	if err := w.markSample(); err != nil {
		return err
	}
	return work(w)
}

func (w *Workspace) readData() (err error) {
	settings := w.settings
	if w.Data, err = data.FindFolder(settings.Data, settings.Files); err != nil {
		return err
	}
	w.settings.Language = cmp.Or(settings.Language, w.Data.Language)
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
	return nil
}

// Build implements knowledge.Builder, and logs what it builds.
func (w *Workspace) Build(spec store.Spec, build func(*store.Writer) error) (*store.Stage, error) {
	if stage, ok := w.Folder.Find(spec.Name); ok {
		return stage, nil
	} else if w.ctx.Err() != nil {
		return nil, w.ctx.Err()
	}
	start, built := time.Now(), false
	stage, err := w.Folder.Build(spec, func(out *store.Writer) error {
		built = true
		return build(out)
	})
	if err == nil && built {
		w.Log.Info().Str("stage", spec.Name).Stringer("took", time.Since(start).Round(time.Millisecond)).Msg("built")
	} else if err == nil {
		w.Log.Debug().Str("stage", spec.Name).Msg("reused")
	}
	return stage, err
}

// buildFrom is Build for a stage whose inputs are files, of which any may be "". Their names are
// not part of the key, so a folder can be moved.
func (w *Workspace) buildFrom(paths []string, spec store.Spec, build func(*store.Writer) error) (*store.Stage, error) {
	if stage, ok := w.Folder.Find(spec.Name); ok {
		return stage, nil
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
	spec.Inputs = digests
	return w.Build(spec, func(out *store.Writer) error {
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
