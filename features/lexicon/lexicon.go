// Package lexicon finds the places where text names a value.
//
// A [Builder] writes out the ways in which a language may name each value, and keeps a hash of each
// such phrase. A [Finder] hashes the runs of a sentence's tokens and looks them up, so its time does
// not grow with the number of values.
package lexicon

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/triplescore/triplescore/data/document"
)

// A Kind says how surely a phrase names its value. The surest comes first.
type Kind uint8

const (
	// Literal is a name of one word, exactly: all that the method of Booth (2018) finds.
	Literal Kind = iota
	// Given is the whole name, an alias or a demonym, in any inflection.
	Given
	// Headless is the name without a head that many names share: "rock" for rock music.
	Headless
	// Split is the name with other words inside it, "film and stage actor", or as part of a compound.
	Split
	// Short is a surname or an acronym, after the text has given the whole name.
	Short
	// Related is a word derived from the name, "satirical", or one that implies the value: "Scottish"
	// for the United Kingdom.
	Related
	// Learned is a word that goes with the value in the corpus, and resembles its name.
	Learned
	// Loose is the head of a longer name, "director", or any other word that goes with the value.
	Loose
	// Partial is any other word of a longer name that few names have.
	Partial
)

// Sure is the weakest kind that counts as naming a value.
const Sure = Learned

// A Match says that Tokens[Start:End] of a sentence stand for a value.
type Match struct {
	Value      uint32
	Start, End int32
	Kind       Kind
	// Nested says that it is inside the longer name of another value, as "rock" is in "hard rock", or
	// that the same words name another more surely, as "English" does England beside the United Kingdom.
	Nested bool
	// Country says that the value is a country or a demonym, so that it may be only an origin.
	Country bool
	// FromCorpus says that the phrase was learned, and is not made from the value's name.
	FromCorpus bool
}

type flags uint8

const (
	country    flags = 1 << iota
	blocks           // the phrase is no match, and voids those of its value inside it: "New Mexico"
	introduces       // its last word is a short form from here on
	silent           // it does nothing else
	overlaps         // no other match voids it
)

// An Entry is a phrase that stands for a value. It is stored as it is laid out.
type Entry struct {
	key   key
	value uint32
	kind  Kind
	flags flags
	parts uint16 // a bit for each cross-fitting part that may use it
}

const allParts = 1<<16 - 1

// A key is the hash of a run of tokens. That of none is 0.
type key uint64

// gap stands in a phrase for a few words of any kind. It is beyond the tokens.
const gap = 1 << 32

func (k key) then(token document.Token) key { return k.mix(uint64(token)) }

func (k key) mix(n uint64) key {
	high, low := bits.Mul64(uint64(k)^(n+1), 0x9e3779b97f4a7c15)
	return key((high ^ low) * 0xbf58476d1ce4e5b9)
}

// A Lexicon is two arrays, which can be stored and mapped. It is safe for concurrent use.
type Lexicon struct {
	// Entries are in order of key.
	Entries []Entry
	// Filter has a bit for the key of each phrase, and of each start of one. It rules out nearly all
	// runs of tokens before Entries is searched.
	Filter []uint64
}

// filterBits is the least for each key, and so the inverse of the share of false alarms.
const filterBits = 32

// newLexicon takes the keys of the phrases' starts beside the entries.
func newLexicon(entries []Entry, starts []key) *Lexicon {
	l := &Lexicon{entries, make([]uint64, 1+(len(entries)+len(starts))*filterBits/64)}
	set := func(k key) {
		word, bit := l.bit(k)
		l.Filter[word] |= bit
	}
	for _, e := range entries {
		set(e.key)
	}
	for _, k := range starts {
		set(k)
	}
	return l
}

func sortEntries(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.kind, b.kind), cmp.Compare(b.flags, a.flags))
	})
}

func (l *Lexicon) bit(k key) (word, bit uint64) {
	word, _ = bits.Mul64(uint64(k), uint64(len(l.Filter)))
	return word, 1 << (k >> 20 & 63)
}

// mayStart reports whether a phrase may start with, or be, the run that has this key.
func (l *Lexicon) mayStart(k key) bool {
	word, bit := l.bit(k)
	return l.Filter[word]&bit != 0
}

func (l *Lexicon) lookUp(k key) []Entry {
	if len(l.Entries) == 0 {
		return nil
	}
	// Keys are spread evenly, so each guess of the place leaves about the square root of the distance.
	place := func(k key) int { return int(uint64(k) >> 32 * uint64(len(l.Entries)) >> 32) }
	from := place(k)
	for range 2 {
		from = min(max(from+place(k)-place(l.Entries[from].key), 0), len(l.Entries)-1)
	}
	for from > 0 && l.Entries[from-1].key >= k {
		from--
	}
	for from < len(l.Entries) && l.Entries[from].key < k {
		from++
	}
	to := from
	for to < len(l.Entries) && l.Entries[to].key == k {
		to++
	}
	return l.Entries[from:to]
}

// Names reports whether a token alone is the whole name or an alias of any value.
func (l *Lexicon) Names(token document.Token) bool {
	k := key(0).then(token)
	return l.mayStart(k) && slices.ContainsFunc(l.lookUp(k), func(e Entry) bool { return e.kind <= Headless })
}
