package language

import (
	"slices"
	"strings"
)

// A Country holds the ways in which one language speaks of a country, each as a list of words.
type Country struct {
	Code            string
	Names, Demonyms [][]string
	// Implied are words for a part of it, or for what it is part of: "Scottish" for the United Kingdom.
	Implied [][]string
}

type gazetteer struct {
	byCode map[string]*Country
	// The keys are words joined by spaces. The first country to claim one keeps it.
	byName, byDemonym map[string]*Country
	// around lists, for a word, the phrases of several words that have it.
	around             map[string][][]string
	states, stateWords Set
}

func newGazetteer(l *Language, s sections) *gazetteer {
	const countries = 256
	g := &gazetteer{
		byCode:     make(map[string]*Country, countries),
		byName:     make(map[string]*Country, countries),
		byDemonym:  make(map[string]*Country, countries),
		around:     map[string][][]string{},
		states:     s.set("states"),
		stateWords: s.set("state words"),
	}
	for line := range strings.Lines(strings.TrimSpace(s["countries"])) {
		code, line, _ := strings.Cut(line, " ")
		names, line, _ := strings.Cut(line, ":")
		demonyms, implied, _ := strings.Cut(line, ";")
		c := &Country{code, phrases(names), phrases(demonyms), phrases(implied)}
		g.byCode[code] = c
		claim(g.byName, c, c.Names)
		claim(g.byDemonym, c, c.Demonyms)
		g.surround(c.Names)
		g.surround(c.Demonyms)
	}
	g.surround(phrases(s["not countries"]))
	// "Repubblica Italiana" has the female form.
	for _, c := range g.byCode {
		for _, demonym := range c.Demonyms {
			if len(demonym) == 1 && g.byDemonym[demonym[0]] == c {
				for _, form := range l.Inflections(demonym[0]) {
					claim(g.byDemonym, c, [][]string{{form}})
				}
			}
		}
	}
	return g
}

func claim(countries map[string]*Country, c *Country, phrases [][]string) {
	for _, words := range phrases {
		if key := strings.Join(words, " "); countries[key] == nil {
			countries[key] = c
		}
	}
}

func (g *gazetteer) surround(phrases [][]string) {
	for _, words := range phrases {
		for _, word := range words {
			if len(words) > 1 {
				g.around[word] = append(g.around[word], words)
			}
		}
	}
}

// CountryNamed returns the country that these words name, in this language or in English, or nil.
// A historical state is the first country inside its name: "Kingdom of Italy", "German Empire".
func (l *Language) CountryNamed(words []string) *Country {
	for _, source := range []*Language{l, English()} {
		c := source.gazetteer().byName[strings.Join(words, " ")]
		if c == nil {
			c = source.countryInside(words)
		}
		if c != nil {
			return l.gazetteer().byCode[c.Code]
		}
	}
	return nil
}

// CountryOfDemonym returns the country whose people these words name, or nil.
func (l *Language) CountryOfDemonym(words []string) *Country {
	return l.gazetteer().byDemonym[strings.Join(words, " ")]
}

// maxCountryWords is the length of the longest name that is looked for inside another.
const maxCountryWords = 4

// countryInside accepts only the words of states beside those of countries, so that
// "Georgia State University" is none.
func (l *Language) countryInside(words []string) *Country {
	g := l.gazetteer()
	if !slices.ContainsFunc(words, func(word string) bool { return g.states[word] || g.stateWords[word] }) {
		return nil
	}
	var first *Country
	for len(words) > 0 {
		c, length := g.opening(words)
		if c == nil && !g.states[words[0]] && !g.stateWords[words[0]] && !l.IsFunctionWord(words[0]) {
			return nil
		}
		if first == nil {
			first = c
		}
		words = words[length:]
	}
	return first
}

// opening returns the country with the longest name or demonym that words start with, or else nil and 1.
func (g *gazetteer) opening(words []string) (c *Country, length int) {
	for length = min(len(words), maxCountryWords); length > 0; length-- {
		key := strings.Join(words[:length], " ")
		for _, countries := range []map[string]*Country{g.byName, g.byDemonym} {
			if c = countries[key]; c != nil {
				return c, length
			}
		}
	}
	return nil, 1
}

// Lookalikes returns the longer phrases that hold a name or demonym of c and are not about it:
// "South Sudanese" for Sudan, "New Mexico" for Mexico.
func (l *Language) Lookalikes(c *Country) [][]string {
	var found [][]string
	own := slices.Concat(c.Names, c.Demonyms, c.Implied)
	for _, words := range own {
		for _, longer := range l.gazetteer().around[words[0]] {
			same := func(other []string) bool { return slices.Equal(other, longer) }
			if holds(longer, words) && !slices.ContainsFunc(own, same) && !slices.ContainsFunc(found, same) {
				found = append(found, longer)
			}
		}
	}
	return found
}

func holds(words, run []string) bool {
	start := slices.Index(words, run[0])
	return start+len(run) <= len(words) && slices.Equal(words[start:start+len(run)], run)
}
