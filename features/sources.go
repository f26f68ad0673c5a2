package features

import (
	"sync"
	"sync/atomic"

	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// Sources are the stages that all relations share.
type Sources struct {
	Index *corpus.Index
	Graph *facts.Graph
	Terms *Terms
	// Embedding was trained on the corpus, and holds words and entities.
	Embedding *Space
	// Words are the GloVe vectors, pre-trained or not.
	Words *Space

	Stages store.Stages
	Meter  progress.Meter
	Seed   uint64

	// termRows remembers each row plus one, or a negative number if there is none.
	termRows     []atomic.Int32
	makeTermRows sync.Once
}

// EntityRow finds the trained vector of an entity's token.
func (s *Sources) EntityRow(entity corpus.Token) (row int, ok bool) {
	name, _ := s.Index.Word(entity)
	return s.Embedding.Names.Find(string(text.EntityMark) + name)
}

// TermRow finds the GloVe vector of a term.
func (s *Sources) TermRow(term uint32) (row int, ok bool) {
	s.makeTermRows.Do(func() { s.termRows = make([]atomic.Int32, s.Terms.Len()) })
	if s.termRows[term].Load() == 0 {
		row, ok := s.Words.Names.Find(s.Terms.Names.At(int(term)))
		if !ok {
			row = -2
		}
		s.termRows[term].Store(int32(row + 1))
	}
	row = int(s.termRows[term].Load()) - 1
	return row, row >= 0
}
