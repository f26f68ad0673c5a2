package ensemble

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/plausibility"
	"github.com/triplescore/triplescore/internal/store"
)

// MaxPackBytes is the limit of a pack's size.
const MaxPackBytes = 25_000_000

// ErrPacked is the error of asking a packed model about subjects.
var ErrPacked error = &RequestError{"a packed model knows no subjects, and scores only values against a text; give both, or use the model that it was packed from"}

// A PackTooLargeError says that some relations do not fit in one pack.
type PackTooLargeError struct{ Bytes, Relations int }

func (e *PackTooLargeError) Error() string {
	return fmt.Sprintf("the pack would take %.1f MB, which is past the limit of %d MB", float64(e.Bytes)/1e6, MaxPackBytes/1_000_000)
}

// Pack writes what the model has learned about some relations, or about all if none is named, to one file
// that Load opens. The file has no text, facts, subjects or judgments, so only its Score answers. It appears
// whole or not at all.
func (m *Model) Pack(ctx context.Context, path string, relations []string, observer pipeline.Observer) error {
	var archive bytes.Buffer
	err := m.read(func() error {
		switch {
		case m.header.Packed:
			return errors.New("the model is a pack already")
		case m.published.Format == 1:
			return errors.New("the model has format 1, which lacks the judgments and stages that a pack is made from; train it again")
		}
		names, err := m.relationNames(relations)
		if err != nil {
			return err
		}
		if err = m.writePack(ctx, &archive, names, observer); err == nil && archive.Len() > MaxPackBytes {
			err = &PackTooLargeError{archive.Len(), len(names)}
		}
		return err
	})
	if err != nil {
		return err
	}
	return store.WriteFile(path, func(w io.Writer) error {
		_, err := archive.WriteTo(w)
		return err
	})
}

// relationNames resolves names, and puts them in the model's order. None stands for all.
func (m *Model) relationNames(typed []string) (names []string, err error) {
	names = make([]string, len(typed))
	for i := range typed {
		if names[i], err = m.relationName(typed[i]); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(m.Relations(), func(name string) bool { return len(names) > 0 && !slices.Contains(names, name) }), nil
}

// A packer makes a small model, in a folder of its own, from a full one.
type packer struct {
	full   *Model
	folder *store.Folder
	// relations are the full model's.
	relations []*knowledge.Relation
}

func (m *Model) writePack(ctx context.Context, w io.Writer, relations []string, observer pipeline.Observer) (err error) {
	dir, err := os.MkdirTemp("", "triplescore-pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	p := &packer{full: m}
	if p.folder, err = store.Lock(dir); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, p.folder.Close()) }()

	// What is fitted for the pack must compare words as the pack will.
	resources := *m.resources
	resources.Vectors, resources.Terms, resources.Words, resources.Meter = features.BuiltinVectors{}, nil, nil, observer.Meter
	for _, name := range relations {
		p.relations = append(p.relations, knowledge.LoadRelation(&resources, name))
	}
	if err := resources.Pack(p.relations, p.folder); err != nil {
		return err
	}
	if err := p.storeStack(ctx); err != nil {
		return err
	}
	return p.folder.WriteArchive(w)
}

// Build implements knowledge.Builder. It copies the full model's stages, except for the plausibility,
// which there reads families that a pack lacks.
func (p *packer) Build(spec store.Spec, build func(*store.Writer) error) (*store.Stage, error) {
	derived := slices.ContainsFunc(p.relations, func(r *knowledge.Relation) bool { return spec.Name == r.Name+"."+plausibility.Name })
	if stage, ok := p.full.published.Find(spec.Name); ok && !derived {
		build = func(w *store.Writer) error {
			stage.CopyTo(w)
			return nil
		}
	}
	return p.folder.Build(spec, build)
}
