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
	// WordsStage has the GloVe vectors of a file, and TrainedWordsStage those that stand in for them.
	WordsStage        = "glove"
	TrainedWordsStage = "trained-glove"
)

// Resources are what all relations share.
type Resources struct {
	Index *corpus.Index
	Graph *facts.Graph
	// Terms, Embedding and Words are nil if no family reads them.
	Terms *Terms
	// Embedding was trained on the corpus, and holds words and entities.
	Embedding *Space
	// Words are the GloVe vectors, pre-trained or not.
	Words *Space
	// Vectors is how a document's words are compared: by the pre-trained vectors, or else the built-in ones.
	Vectors features.WordVectors

	Stages store.Stages
	Meter  progress.Meter
	Seed   uint64

	reader         features.Reader
	vectorsDigests []store.Digest
	termRows       func() []atomic.Int32
}

// OpenResources maps the shared stages.
func OpenResources(stages store.Stages, seed uint64) *Resources {
	r := &Resources{
		Graph:   facts.Open(store.Require(stages, FactsStage)),
		Index:   corpus.Open(store.Require(stages, IndexStage)),
		Vectors: features.BuiltinVectors{}, Stages: stages, Seed: seed,
	}
	if stage, ok := stages.Find(TermsStage); ok {
		r.Terms = OpenTerms(stage)
	}
	if stage, ok := stages.Find(EmbeddingStage); ok {
		r.Embedding = OpenSpace(stage)
	}
	if stage, ok := stages.Find(TrainedWordsStage); ok {
		r.Words = OpenSpace(stage)
	} else if stage, ok := stages.Find(WordsStage); ok && r.Terms != nil {
		r.Words = OpenSpace(stage)
		r.Vectors, r.vectorsDigests = lemmaVectors{r}, []store.Digest{r.Words.Digest, r.Terms.Digest}
		r.termRows = sync.OnceValue(func() []atomic.Int32 { return make([]atomic.Int32, r.Terms.Len()) })
	}
	r.reader = features.NewReader(r.Index, r.Vectors)
	return r
}

// EntityRow finds the trained vector of an entity's token.
func (r *Resources) EntityRow(entity document.Token) (row int, ok bool) {
	name, _ := r.Index.Word(entity)
	return r.Embedding.Names.Find(string(text.EntityMark) + name)
}

// TermVector returns the unit vector of a term among the Vectors, or nil.
func (r *Resources) TermVector(term uint32) []float32 {
	if r.termRows == nil {
		return r.Vectors.Direction([]string{r.Terms.Names.At(int(term))})
	}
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
