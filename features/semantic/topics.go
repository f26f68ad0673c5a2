package semantic

import (
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

const (
	topics, termsPerTopic = 5, 5
	// topicSentences is how many of a subject's sentences LDA reads.
	topicSentences = 1000
)

// TopicTerms reduces a subject's sentences to the top terms of their LDA topics. A term that
// leads several topics is there several times.
func TopicTerms(terms *features.Terms, d *corpus.Document, seed uint64) []uint32 {
	var documents [][]uint32
	var all []uint32
	for sentence := range corpus.Spread(d.Mentions, topicSentences) {
		start := len(all)
		if all = terms.Append(all, sentence.Tokens); len(all) > start {
			documents = append(documents, all[start:])
		}
	}
	var top []uint32
	lda := models.LDA{Topics: topics, Sweeps: 20, Alpha: 0.5, Beta: 0.1, Seed: seed}
	for _, topic := range lda.TopTerms(documents, termsPerTopic) {
		top = append(top, topic...)
	}
	return top
}

// openTopics finds or builds the topic terms of every entity.
func openTopics(r *features.Relation) (func(*features.Subject) []uint32, error) {
	stage, err := r.Stages.Stage("topics", store.Key(r.Index.Digest, r.Terms.Digest, r.Seed), func(w *store.Writer) error {
		top := make([][]uint32, r.Index.Entities.Len())
		task := r.Meter.Start("topic models", int64(len(top)))
		defer task.Done()
		parallel.For(len(top), func(entity int) {
			d := r.Index.EntityDocument(entity)
			top[entity] = TopicTerms(r.Terms, &d, r.Seed)
			task.Add(1)
		})
		store.PutLists(w, "terms", top)
		return nil
	})
	if err != nil {
		return nil, err
	}
	stored := store.GetLists[uint32](stage, "terms")
	return func(s *features.Subject) []uint32 {
		if s.Entity < 0 {
			return TopicTerms(r.Terms, s.Document(), r.Seed)
		}
		return stored.At(s.Entity)
	}, nil
}
