package knowledge

import (
	"sync"
	"sync/atomic"

	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// The names of the stages that the Resources are in.
const (
	FactsStage     = "facts"
	IndexStage     = "index"
	TermsStage     = "profiles"
	EmbeddingStage = "embedding"
	WordsStage     = "glove"
)

// Resources are what all relations share.
type Resources struct {
	Index *corpus.Index
	Graph *facts.Graph
	Terms *Terms
	// Embedding was trained on the corpus, and holds words and entities. It is nil if no family reads it.
	Embedding *Space
	// Words are the GloVe vectors, pre-trained or not.
	Words *Space
	// Vectors is how a document's words are compared.
	Vectors features.WordVectors

	Stages store.Stages
	Meter  progress.Meter
	Seed   uint64

	termRows func() []atomic.Int32
}

// OpenResources maps the shared stages.
func OpenResources(stages store.Stages, seed uint64) *Resources {
	r := &Resources{
		Graph:  facts.Open(store.Require(stages, FactsStage)),
		Index:  corpus.Open(store.Require(stages, IndexStage)),
		Terms:  OpenTerms(store.Require(stages, TermsStage)),
		Words:  OpenSpace(store.Require(stages, WordsStage)),
		Stages: stages, Seed: seed,
	}
	if stage, ok := stages.Find(EmbeddingStage); ok {
		r.Embedding = OpenSpace(stage)
	}
	r.termRows = sync.OnceValue(func() []atomic.Int32 { return make([]atomic.Int32, r.Terms.Len()) })
	r.Vectors = lemmaVectors{r}
	return r
}

// EntityRow finds the trained vector of an entity's token.
func (r *Resources) EntityRow(entity document.Token) (row int, ok bool) {
	name, _ := r.Index.Word(entity)
	return r.Embedding.Names.Find(string(text.EntityMark) + name)
}

// TermVector returns the unit GloVe vector of a term, or nil.
func (r *Resources) TermVector(term uint32) []float32 {
	// It remembers the row plus one, or a negative number if there is none.
	known := &r.termRows()[term]
	if known.Load() == 0 {
		row, ok := r.Words.Names.Find(r.Terms.Names.At(int(term)))
		if !ok {
			row = -2
		}
		known.Store(int32(row + 1))
	}
	if row := int(known.Load()) - 1; row >= 0 {
		return r.Words.Units.Row(row)
	}
	return nil
}

// lemmaVectors gives a word the GloVe vector of its term.
type lemmaVectors struct{ *Resources }

func (v lemmaVectors) Direction(words []string) []float32 { return v.Words.Direction(words) }

func (v lemmaVectors) Of(_ *features.Document, t document.Token) []float32 {
	if term, ok := v.Terms.Of(t); ok {
		return v.TermVector(term)
	}
	return nil
}
