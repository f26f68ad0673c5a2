package features

import (
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features/lexicon"
)

// A Witness is a place where a subject's text names a value.
type Witness struct {
	Sentence int
	lexicon.Match
}

// IsSure reports whether the witness counts as naming its value.
func (w Witness) IsSure() bool { return w.Kind <= lexicon.Sure }

// Witnesses are those of one value, in order, in a Document's two lists of sentences.
type Witnesses struct{ Article, Mentions []Witness }

// AllWitnesses returns those of each listed value that has any.
func (s *Subject) AllWitnesses() map[uint32]*Witnesses {
	return s.listed.get(func() map[uint32]*Witnesses { return s.search(s.Reader.Lexicon) })
}

var unlistedMemo Memo[map[*Value]*Witnesses]

// Witnesses returns those of any value.
func (s *Subject) Witnesses(v *Value) Witnesses {
	var found *Witnesses
	if v.Listed() {
		found = s.AllWitnesses()[v.Number]
	} else {
		searched := unlistedMemo.Of(s, func() map[*Value]*Witnesses { return map[*Value]*Witnesses{} })
		var known bool
		if found, known = searched[v]; !known {
			found = s.search(v.lexicon)[0]
			searched[v] = found
		}
	}
	if found == nil {
		return Witnesses{}
	}
	return *found
}

func (s *Subject) search(l *lexicon.Lexicon) map[uint32]*Witnesses {
	found := map[uint32]*Witnesses{}
	var matches []lexicon.Match
	scan := func(sentences []document.Sentence, list func(*Witnesses) *[]Witness) {
		finder := l.NewFinder(s.Reader.Corpus, s.Document(), s.Part)
		for i, sentence := range sentences {
			matches = finder.Find(matches[:0], sentence)
			for _, m := range matches {
				w := found[m.Value]
				if w == nil {
					w = &Witnesses{}
					found[m.Value] = w
				}
				*list(w) = append(*list(w), Witness{i, m})
			}
		}
	}
	scan(s.Document().Article, func(w *Witnesses) *[]Witness { return &w.Article })
	scan(s.Document().Mentions, func(w *Witnesses) *[]Witness { return &w.Mentions })
	return found
}

// CountSentences counts the sentences that have a witness of this kind or a surer one.
func CountSentences(witnesses []Witness, kind lexicon.Kind) int {
	count, last := 0, -1
	for _, w := range witnesses {
		if w.Kind <= kind && w.Sentence != last {
			count, last = count+1, w.Sentence
		}
	}
	return count
}
