package language

import (
	"strings"
	"sync"
	"unicode"
)

// sections holds the text under each heading of a language's file.
type sections map[string]string

func splitSections(file string) sections {
	s := sections{}
	for section := range strings.SplitSeq(strings.TrimPrefix(file, "["), "\n[") {
		heading, body, _ := strings.Cut(section, "]")
		s[heading], _, _ = strings.Cut(body, "\n#")
	}
	return s
}

func (s sections) words(heading string) []string { return strings.Fields(s[heading]) }

func (s sections) set(heading string) Set {
	words := s.words(heading)
	set := make(Set, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

// lines returns the words of each line that has any.
func (s sections) lines(heading string) [][]string {
	var lines [][]string
	for line := range strings.Lines(s[heading]) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	return lines
}

// phrases splits a comma-separated list into the lower-case words of each item.
func phrases(list string) [][]string {
	var all [][]string
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		if words := strings.FieldsFunc(item, isSeparator); len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) }

func parse(code string, s sections) *Language {
	traits := s.set("traits")
	l := &Language{
		Code:         code,
		Name:         strings.TrimSpace(s["name"]),
		HeadFirst:    traits["head-first"],
		Compounds:    traits["compounds"],
		Heads:        phrases(s["heads"]),
		Affixes:      phrases(s["affixes"]),
		WholeNames:   phrases(s["whole names"]),
		NotNarrowing: s.set("not narrowing"),
		Grammar: Grammar{
			Copulas:      s.words("copulas"),
			Determiners:  s.words("determiners"),
			Clauses:      s.words("clauses"),
			Roles:        s.words("roles"),
			Conjunctions: s.words("conjunctions"),
			Connectors:   s.words("connectors"),
			Born:         s.words("born"),
			BornIn:       s.words("born in"),
			OriginAfter:  s.words("origin after"),
			OriginBefore: s.words("origin before"),
		},
		Punctuation: Punctuation{
			Titles:          s.set("titles"),
			Abbreviations:   s.set("abbreviations"),
			SentenceOpeners: s.set("sentence openers"),
			Lettered:        s.set("lettered"),
			OrdinalStop:     traits["ordinal-stop"],
		},
		Reference: Reference{
			PersonPronouns: s.lines("person pronouns"),
			ThingPronouns:  s.words("thing pronouns"),
			GroupPronouns:  s.words("group pronouns"),
			Things:         s.set("things"),
			Groups:         s.set("groups"),
			Participles:    s.words("participles"),
			Definite:       s.words("definite"),
			NameParticles:  s.set("name particles"),
			NameSuffixes:   s.set("name suffixes"),
			Epithets:       s.set("epithets"),
		},
		functionWords: s.set("function words"),
		inflections:   newEndings(s.lines("inflections")),
		derivations:   newEndings(s.lines("derivations")),
		stemmer:       strings.TrimSpace(s["stemmer"]),
		lemmas:        strings.TrimSpace(s["lemmas"]),
	}
	l.aliases = sync.OnceValue(func() map[string][][]string { return newAliases(s["aliases"]) })
	l.gazetteer = sync.OnceValue(func() *gazetteer { return newGazetteer(l, s) })
	return l
}
