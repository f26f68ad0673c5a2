package synthetic

import "strconv"

const (
	maxPageSentences = 60
	// definedShare is the share of the persons whose first page opens by defining them.
	definedShare = 0.85
	// guestShare is the share of the sentences that mention a second person.
	guestShare = 0.3
	// Sentences have from minWords to minWords + 2 × wordSpread words, besides mentions.
	minWords, wordSpread = 5, 12
)

// A page is a run of sentences about one person.
type page struct {
	person    int32
	sentences uint8
	first     bool
}

// pages are shuffled, so that a famous person's sentences lie all over the corpus.
func (w *world) pages() []page {
	var pages []page
	for id, p := range w.persons {
		for left := p.sentences; left > 0; left -= maxPageSentences {
			pages = append(pages, page{int32(id), uint8(min(left, maxPageSentences)), left == p.sentences})
		}
	}
	newRandom(w.seed, "pages", 0).Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
	return pages
}

func (w *world) sentences() file {
	pages := w.pages()
	return file{"wiki-sentences", len(pages), func(dst []byte, i int, r *random) []byte {
		page := pages[i]
		p := &w.persons[page.person]
		for n := range page.sentences {
			if n == 0 && page.first && r.chance(definedShare) {
				dst = w.appendDefinition(dst, p, r)
			} else {
				dst = w.appendStatement(dst, p, r)
			}
			dst = append(dst, ".\n"...)
		}
		return dst
	}}
}

// appendTokens puts a space after each token, as every function here does.
func appendTokens(dst []byte, tokens ...string) []byte {
	for _, token := range tokens {
		dst = append(append(dst, token...), ' ')
	}
	return dst
}

func appendMention(dst []byte, p *person, words string) []byte {
	dst = append(append(dst, '['), p.entity...)
	dst = append(append(dst, '|'), words...)
	return append(dst, "] "...)
}

func appendYear(dst []byte, r *random) []byte {
	return append(strconv.AppendInt(dst, int64(2015-r.IntN(1+r.IntN(300))), 10), ' ')
}

func (w *world) appendDefinition(dst []byte, p *person, r *random) []byte {
	dst = appendTokens(appendMention(dst, p, p.name), "( born")
	dst = appendTokens(appendYear(dst, r), ") is a", w.valueOf(p, nationality, r).written)
	for place, held := range p.held[profession] {
		if place > 0 {
			if !r.chance(importanceDecay) {
				break
			}
			dst = appendTokens(dst, "and")
		}
		dst = appendTokens(dst, w.relations[profession].values[held].written)
	}
	return w.appendWords(appendTokens(dst, ", known for"), p, minWords+r.IntN(wordSpread), r)
}

func (w *world) appendStatement(dst []byte, p *person, r *random) []byte {
	words := minWords + r.IntN(wordSpread+1) + r.IntN(wordSpread+1)
	pronouns := [2]string{"He", "he"}
	if p.female {
		pronouns = [2]string{"She", "she"}
	}
	called := pronouns[0]
	if r.chance(0.3) {
		dst = appendTokens(appendYear(appendTokens(dst, "In"), r), ",")
		called = pronouns[1]
	}
	switch u := r.Float64(); {
	case u < 0.2:
		called = p.name
	case u < 0.55:
		called = p.surname
	}
	dst = appendMention(dst, p, called)
	if r.chance(guestShare) {
		guest, before := w.famousPerson(r), 1+r.IntN(words)
		dst = appendMention(w.appendWords(dst, p, before, r), guest, guest.name)
		words -= before
	}
	return w.appendWords(dst, p, words, r)
}

// appendWords mixes general words with those that tell of the person's values.
func (w *world) appendWords(dst []byte, p *person, count int, r *random) []byte {
	for range count {
		switch u := r.Float64(); {
		case u < 0.40:
			dst = appendTokens(dst, pickZipf(r, functionWords))
		case u < 0.85:
			dst = append(appendWord(dst, r.contentRank()), ' ')
		case u < 0.90:
			dst = append(appendWord(dst, r.contentRank()), " , "...)
		case u < 0.96:
			dst = appendTokens(dst, pickZipf(r, w.valueOf(p, profession, r).topic))
		case u < 0.985:
			dst = appendTokens(dst, pickZipf(r, w.valueOf(p, nationality, r).topic))
		case u < 0.995:
			dst = appendTokens(dst, w.valueOf(p, profession, r).written)
		default:
			dst = appendTokens(dst, w.valueOf(p, nationality, r).written)
		}
	}
	return dst
}
