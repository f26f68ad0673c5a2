package features

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/features/lexicon"
)

// Grammar holds the tokens of language.Grammar.
type Grammar struct {
	Copulas, Determiners, Clauses, Roles    []document.Token
	Born, BornIn, OriginAfter, OriginBefore []document.Token
}

func newGrammar(corpus document.Corpus) Grammar {
	tokens := func(words []string) []document.Token {
		all := make([]document.Token, len(words))
		for i, word := range words {
			all[i] = corpus.Token(word)
		}
		return all
	}
	g := corpus.Language().Grammar
	return Grammar{
		Copulas: tokens(g.Copulas), Determiners: tokens(g.Determiners), Clauses: tokens(g.Clauses), Roles: tokens(g.Roles),
		Born: tokens(g.Born), BornIn: tokens(g.BornIn), OriginAfter: tokens(g.OriginAfter), OriginBefore: tokens(g.OriginBefore),
	}
}

// An Opening is the start of the text that introduces a subject.
type Opening struct {
	// InArticle says which of the Document's lists the sentences are in.
	InArticle bool
	// First is the defining sentence, "X is a ...". The text runs on to End. They are
	// equal if there is no opening.
	First, End int
	// Tokens are those of the defining sentence, and Tokens[From:To] say what the subject is.
	Tokens   []document.Token
	From, To int
}

// Predicate returns the words that say what the subject is.
func (o Opening) Predicate() []document.Token { return o.Tokens[o.From:o.To] }

// Select returns the witnesses that are in the opening text.
func (o Opening) Select(w Witnesses) []Witness {
	list := w.Mentions
	if o.InArticle {
		list = w.Article
	}
	bySentence := func(w Witness, sentence int) int { return w.Sentence - sentence }
	from, _ := slices.BinarySearchFunc(list, o.First, bySentence)
	to, _ := slices.BinarySearchFunc(list, o.End, bySentence)
	return list[from:to]
}

const (
	// An article may have a hatnote or debris before its definition.
	definitionWithin = 3
	// Dates, birth names and pronunciations stand between the name and the verb.
	copulaWithin    = 40
	predicateLength = 16
	// originWithin covers "born in Ulm, Württemberg, Germany".
	originWithin = 4
	// A page's sentences that mention its subject are at most this far apart.
	pageGap = 8
)

// Opening finds the start of the subject's article or, failing that, of what seems to be
// its article among the sentences.
func (s *Subject) Opening() Opening {
	return s.opening.get(func() Opening {
		d, r := s.Document(), s.Reader
		if len(d.Article) > 0 {
			for i, sentence := range d.Article[:min(len(d.Article), definitionWithin)] {
				if o, ok := r.define(sentence.Tokens); ok {
					o.InArticle, o.First, o.End = true, i, len(d.Article)
					return o
				}
			}
			tokens := d.Article[0].Tokens
			return Opening{InArticle: true, End: len(d.Article), Tokens: tokens, To: min(len(tokens), copulaWithin)}
		}
		var best Opening
		most := 0
		for i := range d.Mentions {
			if o, merit := r.candidateOpening(d, i); merit > most {
				best, most = o, merit
			}
		}
		for best.End < len(d.Mentions) && most > 0 && d.Mentions[best.End].Number-d.Mentions[best.End-1].Number <= pageGap {
			best.End++
		}
		return best
	})
}

// define parses "... is a ...".
func (r *Reader) define(tokens []document.Token) (Opening, bool) {
	for i := 1; i < min(len(tokens)-1, copulaWithin); i++ {
		// The last of several counts: "è stato un".
		if !slices.Contains(r.Grammar.Copulas, tokens[i]) || slices.Contains(r.Grammar.Copulas, tokens[i+1]) {
			continue
		}
		o := Opening{Tokens: tokens, From: i + 1, To: i + 2}
		for o.To < min(len(tokens), o.From+predicateLength) && !slices.Contains(r.Grammar.Clauses, tokens[o.To]) {
			o.To++
		}
		return o, slices.Contains(r.Grammar.Determiners, tokens[i+1])
	}
	return Opening{}, false
}

// candidateOpening rates a sentence as the first of the subject's page: it starts with the
// subject, gives a year, says what the subject is, and follows no sentence about it.
func (r *Reader) candidateOpening(d *Document, i int) (o Opening, merit int) {
	tokens := d.Mentions[i].Tokens
	self := slices.Index(tokens[:min(len(tokens), 4)], d.Self)
	if self < 0 {
		return o, 0
	}
	o, ok := r.define(tokens)
	if !ok || o.From <= self {
		return o, 0
	}
	o.First, o.End = i, i+1
	dated := slices.ContainsFunc(tokens[self:o.From], func(t document.Token) bool { return isYear(d, t) })
	startsPage := i == 0 || d.Mentions[i].Number-d.Mentions[i-1].Number > pageGap
	direct := self == 0 && o.From == 2
	if !dated && (!direct || !startsPage) {
		return o, 0
	}
	return o, 1 + int(4*Indicator(dated)+2*Indicator(startsPage)+Indicator(self == 0))
}

func isYear(d *Document, t document.Token) bool {
	word, _ := d.Word(t)
	return len(word) >= 3 && strings.Trim(word[:3], "0123456789") == ""
}

// Defines reports whether, and where first, the defining sentence says that the subject
// is the value that these are the witnesses of.
func (r *Reader) Defines(o Opening, w Witnesses) (start int32, ok bool) {
	for _, witness := range o.Select(w) {
		if witness.Sentence != o.First {
			break
		}
		if witness.Kind <= lexicon.Sure && !r.IsOrigin(o, witness) {
			return witness.Start, true
		}
	}
	return 0, false
}

// IsOrigin reports whether a country in the defining sentence is only where the subject came
// from: "(German: ...)" before the verb, "German-born", "of German descent", "born in Germany".
func (r *Reader) IsOrigin(o Opening, w Witness) bool {
	g := &r.Grammar
	if !w.Country {
		return false
	} else if int(w.Start) < o.From || int(w.End) < len(o.Tokens) && slices.Contains(g.OriginAfter, o.Tokens[w.End]) {
		return true
	}
	before := o.Tokens[max(o.From, int(w.Start)-originWithin):w.Start]
	for i, token := range before {
		if last := i == len(before)-1; last && slices.Contains(g.OriginBefore, token) ||
			!last && slices.Contains(g.Born, token) && slices.Contains(g.BornIn, before[i+1]) {
			return true
		}
	}
	return false
}
