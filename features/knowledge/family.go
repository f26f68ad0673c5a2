package knowledge

import (
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/store"
)

// Inputs are the resources that something reads. It can always read the knowledge base.
type Inputs uint8

// The resources.
const (
	Text      Inputs = 1 << iota // Index and documents
	Profiles                     // Terms, with the subjects' profiles and the values' blends
	GloVe                        // the Space of words, pre-trained or else trained on the corpus
	Names                        // the lexicon, by which a document's witnesses are found
	Vectors                      // Vectors, and so a value's direction
	Facts                        // Graph
	Embedding                    // the vectors that are trained on the corpus
	AnyFacts                     // Graph, for what does without when it is empty
)

// A Stage declares something that is learned once and stored. It is built again when any of its
// inputs, its settings, its version, the seed or features.Program has changed.
type Stage struct {
	Name string
	// Version is raised when Fit gives other content for the same inputs.
	Version int
	// Shared says that it reads no knowledge base, and serves all relations.
	Shared bool
	Reads  Inputs
	// After are the stages that it reads.
	After []*Stage
	// Settings is plain data.
	Settings any
	// Fit gets a relation that has just the declared resources.
	Fit func(r *Relation, w *store.Writer) error
}

// A Family is a group of signals that need more than a document.
type Family struct {
	Name string
	// Reads is what its extractor reads, beside its stages.
	Reads  Inputs
	Stages []*Stage
	// Load opens the stages, and builds nothing.
	Load func(r *Relation) features.Extractor
}

// FromDocument lets a family that needs only a document stand among the others.
func FromDocument(f features.Family) Family {
	return Family{Name: f.Name, Reads: Text | Names | Vectors, Load: func(*Relation) features.Extractor { return f.Extractor }}
}

// Needs is all that the families and their stages read.
func Needs(families ...Family) (needs Inputs) {
	for _, f := range families {
		needs |= f.Reads
		for _, stage := range f.Stages {
			needs |= stage.Reads
		}
	}
	return needs
}

// Open returns the family as a features.Set takes it.
func (f Family) Open(r *Relation) features.Family {
	return features.Family{Name: f.Name, Extractor: f.Load(r)}
}

// A Builder finds or builds stages. Those that it returns are then among the Resources' Stages.
type Builder interface {
	Build(spec store.Spec, build func(*store.Writer) error) (*store.Stage, error)
}

// Fit finds or builds the family's stages.
func (f Family) Fit(r *Relation, builder Builder) error { return r.build(builder, f.Stages...) }

// IsFitted reports whether the family's stages are there for Load.
func (f Family) IsFitted(r *Relation) bool {
	return !slices.ContainsFunc(f.Stages, func(stage *Stage) bool {
		_, ok := r.Stages.Find(r.nameOf(stage))
		return !ok
	})
}

func (r *Relation) build(builder Builder, stages ...*Stage) error {
	for _, stage := range stages {
		if err := r.build(builder, stage.After...); err != nil {
			return err
		}
		declared, inputs := r.restrict(stage)
		spec := store.Spec{Name: r.nameOf(stage), Version: stage.Version, Inputs: inputs, Settings: []any{stage.Settings, r.Seed, features.Program()}}
		if _, err := builder.Build(spec, func(w *store.Writer) error { return stage.Fit(declared, w) }); err != nil {
			return err
		}
	}
	return nil
}

// restrict takes away the stored resources that a stage has not declared, so that reading one fails.
func (r *Relation) restrict(stage *Stage) (declared *Relation, inputs []store.Digest) {
	declared = new(*r)
	declared.Index, declared.Terms, declared.Words, declared.Graph, declared.Embedding = nil, nil, nil, nil, nil
	declared.KB, declared.Reader.Lexicon = nil, nil
	if !stage.Shared {
		declared.KB, inputs = r.KB, append(inputs, r.part(kbStage).Digest, r.part(censusStage).Digest)
	}
	if stage.Reads&Text != 0 {
		declared.Index, inputs = r.Index, append(inputs, r.Index.Digest)
	}
	if stage.Reads&Profiles != 0 {
		declared.Terms, inputs = r.Terms, append(inputs, r.Terms.Digest)
	}
	if stage.Reads&Names != 0 {
		declared.Reader.Lexicon, inputs = r.Reader.Lexicon, append(inputs, r.part(lexiconStage).Digest)
	}
	if stage.Reads&Vectors != 0 {
		inputs = append(inputs, r.vectorsDigests...)
	}
	if stage.Reads&GloVe != 0 {
		declared.Words, inputs = r.Words, append(inputs, r.Words.Digest)
	}
	if stage.Reads&(Facts|AnyFacts) != 0 {
		declared.Graph, inputs = r.Graph, append(inputs, r.Graph.Digest)
	}
	if stage.Reads&Embedding != 0 {
		declared.Embedding, inputs = r.Embedding, append(inputs, r.Embedding.Digest)
	}
	for _, earlier := range stage.After {
		inputs = append(inputs, r.Stage(earlier).Digest)
	}
	return declared, inputs
}

func (r *Relation) nameOf(stage *Stage) string {
	if stage.Shared {
		return stage.Name
	}
	return r.Name + "." + stage.Name
}

// Stage returns one that has been built.
func (r *Relation) Stage(stage *Stage) *store.Stage { return store.Require(r.Stages, r.nameOf(stage)) }
