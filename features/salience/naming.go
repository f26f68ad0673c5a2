package salience

import (
	"iter"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
)

const (
	// A word at earlyHalf counts half for how early a value comes, and one at lateHalf for how often.
	earlyHalf, lateHalf = 25, 100
	// One that is besideHalf words from the subject counts half for how near it is.
	besideHalf = 4
	// originDelay is added to the place of "German-born", and nestedDelay to that of the "rock" in "hard rock".
	originDelay, nestedDelay = 30, 0.5
)

// kinds says how much of a mention each kind of witness is, and what is added to its place. So the
// surer of two comes first where the same words name both.
var kinds = [...]struct{ weight, delay float64 }{
	lexicon.Literal: {1, 0}, lexicon.Given: {1, 0},
	lexicon.Headless: {1, 0.1}, lexicon.Split: {1, 0.1}, lexicon.Short: {1, 0.1},
	lexicon.Related: {0.7, 3}, lexicon.Loose: {0.5, 1}, lexicon.Partial: {0.25, 25},
}

// fade is 1 at 0, and a half at half.
func fade(x, half float64) float64 { return 1 / (1 + x/half) }

// A naming sums up where a text names a value.
type naming struct {
	// first is the earliest place, or nowhere.
	first float64
	// early is the weight of the best mention, and count and beside are weighted counts: by place in
	// the lead, and by nearness to the subject in any sentence.
	early, count, beside float64
	sure                 bool
}

func (n *naming) note(w features.Witness, place float64) {
	n.first = min(n.first, place+kinds[w.Kind].delay+nestedDelay*features.Indicator(w.Nested))
	n.early, n.sure = max(n.early, kinds[w.Kind].weight*fade(place, earlyHalf)), n.sure || w.IsSure()
}

func (l *layout) naming(v *features.Value) naming {
	n, witnesses, d := naming{first: nowhere}, l.subject.Witnesses(v), l.subject.Document()
	inLead := witnesses.Article
	if !l.opening.InArticle {
		inLead = l.opening.Select(witnesses)
	}
	for w := range distinct(inLead) {
		place := l.leadPlace(w.Sentence-l.first, int(w.Start))
		if w.Sentence == l.opening.First && int(w.Start) >= l.opening.From && l.subject.Reader.IsOrigin(l.opening, w) {
			place += originDelay
		}
		n.note(w, place)
		n.count += kinds[w.Kind].weight * fade(place, lateHalf)
	}
	sentence, self := -1, 0
	for w := range distinct(witnesses.Mentions) {
		if w.Sentence != sentence {
			sentence, self = w.Sentence, slices.Index(d.Mentions[w.Sentence].Tokens, d.Self)
		}
		words := distance(self, int(w.Start), int(w.End))
		if n.beside += kinds[w.Kind].weight * fade(words, besideHalf); len(d.Article) == 0 {
			n.note(w, mentionPlace+mentionStep*words)
		}
	}
	return n
}

// distinct yields the surest of each run of witnesses that overlap. It leaves out the words that were learned
// from the corpus: one more article can add or remove such a word, and with it the place of many triples.
func distinct(witnesses []features.Witness) iter.Seq[features.Witness] {
	return func(yield func(features.Witness) bool) {
		var best *features.Witness
		for i := range witnesses {
			w := &witnesses[i]
			switch {
			case w.FromCorpus:
			case best == nil || w.Sentence == best.Sentence && w.Start < best.End:
				if best == nil || w.Kind < best.Kind {
					best = w
				}
			case !yield(*best):
				return
			default:
				best = w
			}
		}
		if best != nil {
			yield(*best)
		}
	}
}
