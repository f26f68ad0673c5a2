package semantic

import (
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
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
func TopicTerms(terms *knowledge.Terms, d *features.Document, seed uint64) []uint32 {
	var documents [][]uint32
	var all []uint32
	for sentence := range document.Spread(d.Mentions, topicSentences) {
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

var topicsMemo features.Memo[[]uint32]

// loadTopics fits a subject's topics when they are asked for, unless the model is of format 1, which stores them.
func loadTopics(r *knowledge.Relation) func(*features.Subject) []uint32 {
	stage, stored := r.Stages.Find("topics")
	return func(s *features.Subject) []uint32 {
		if stored && s.Entity >= 0 {
			return store.GetLists[uint32](stage, "terms").At(s.Entity)
		}
		return topicsMemo.Of(s, func() []uint32 { return TopicTerms(r.Terms, s.Document(), r.Seed) })
	}
}
