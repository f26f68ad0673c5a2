package salience

import (
	"iter"
	"math"
	"slices"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features"
)

// A place says how far a word is from what the text says first of its subject, in words.
// The first word after "X is" has place 0.
const (
	// asidePlace is where the words before that start: other names, dates, a hatnote.
	asidePlace = 15
	// In a sentence that only mentions the subject, places grow by mentionStep a word on both sides of it.
	mentionPlace, mentionStep = 10, 5
	nowhere                   = math.MaxFloat32
)

// maxMentions is how many of the sentences that only mention a subject are read word by word.
const maxMentions = 24

// A layout gives each word of a subject's text its place.
type layout struct {
	subject *features.Subject
	opening features.Opening
	// lead is the article or, failing that, the opening among the mentions, which starts at first.
	lead  []document.Sentence
	first int
	// starts has the number of words before each sentence of the lead, and predicate that before place 0.
	starts    []int32
	predicate int
}

var layoutMemo features.Memo[*layout]

func layoutOf(s *features.Subject) *layout {
	return layoutMemo.Of(s, func() *layout {
		l := &layout{subject: s, opening: s.Opening(), lead: s.Document().Article}
		if !l.opening.InArticle {
			l.lead, l.first = s.Document().Mentions[l.opening.First:l.opening.End], l.opening.First
		}
		l.starts = make([]int32, len(l.lead)+1)
		for i, sentence := range l.lead {
			l.starts[i+1] = l.starts[i] + int32(len(sentence.Tokens))
		}
		l.predicate = int(l.starts[l.opening.First-l.first]) + l.opening.From
		return l
	})
}

func (l *layout) leadPlace(sentence, word int) float64 {
	count := int(l.starts[sentence]) + word
	if count < l.predicate {
		return asidePlace + float64(count)
	}
	return float64(count - l.predicate)
}

// distance counts the words between a span and the subject's mention at self.
func distance(self, start, end int) float64 { return float64(max(self-end, start-self-1, 0)) }

// Words yields the tokens of what a subject's text says first, with their places: up to limit of its lead, and,
// if it has no article, as many again from round its mentions.
func Words(s *features.Subject, limit int) iter.Seq2[document.Token, float64] {
	l, d := layoutOf(s), s.Document()
	return func(yield func(document.Token, float64) bool) {
		for i := 0; i < len(l.lead) && int(l.starts[i]) < limit; i++ {
			tokens := l.lead[i].Tokens
			for j, token := range tokens[:min(len(tokens), limit-int(l.starts[i]))] {
				if !yield(token, l.leadPlace(i, j)) {
					return
				}
			}
		}
		if len(d.Article) > 0 || len(d.Mentions) == 0 {
			return
		}
		reach := limit / min(len(d.Mentions), maxMentions) / 2
		for sentence := range document.Spread(d.Mentions, maxMentions) {
			self := slices.Index(sentence.Tokens, d.Self)
			for j := max(self-reach, 0); j < min(self+reach+1, len(sentence.Tokens)); j++ {
				if !yield(sentence.Tokens[j], mentionPlace+mentionStep*distance(self, j, j+1)) {
					return
				}
			}
		}
	}
}
