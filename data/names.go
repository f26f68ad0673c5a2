package data

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/triplescore/triplescore/internal/store"
)

// Tidy is the form in which names are kept: composed Unicode, and single spaces
// for underscores and runs of white space.
func Tidy(name string) string {
	if isTidyASCII(name) {
		return name
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(norm.NFC.String(name), "_", " ")), " ")
}

func isTidyASCII(name string) bool {
	last := byte(' ')
	for _, b := range []byte(name) {
		if b < ' ' || b >= utf8.RuneSelf || b == '_' || b == ' ' && last == ' ' {
			return false
		}
		last = b
	}
	return last != ' '
}

// lookalikes are written for each other, though Unicode holds them apart.
var lookalikes = strings.NewReplacer("\u0326", "\u0327", "’", "'", "‘", "'", "“", `"`, "”", `"`,
	"–", "-", "‐", "-", "\u200b", "", "\u00ad", "", "\ufeff", "")

// Fold is equal for names that differ only in letter case, underscores or Unicode form.
func Fold(name string) string {
	if isASCII(name) {
		return strings.ToLower(Tidy(name))
	}
	return Tidy(lookalikes.Replace(cases.Fold().String(norm.NFKD.String(name))))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// SplitName parts "Sade (singer)" into the name proper and its disambiguator.
func SplitName(name string) (proper, disambiguator string) {
	if open := strings.LastIndex(name, " ("); open > 0 && strings.HasSuffix(name, ")") {
		return name[:open], name[open+2 : len(name)-1]
	}
	return name, ""
}

// A Matcher lists the tidy names that it holds and that fold as name does.
type Matcher interface {
	Alike(name string) []string
}

// Match returns the name that typed stands for: itself, if any matcher holds it, or
// else the only one that folds alike. An unknown name comes back tidied, with ok false.
func Match(typed string, matchers ...Matcher) (name string, ok bool, err error) {
	name = Tidy(typed)
	var alike []string
	for _, m := range matchers {
		found := m.Alike(name)
		if slices.Contains(found, name) {
			return name, true, nil
		}
		if len(alike) == 0 {
			alike = found
		}
	}
	switch len(alike) {
	case 0:
		return name, false, nil
	case 1:
		return alike[0], true, nil
	}
	return name, false, &AmbiguousError{typed, alike}
}

// An AmbiguousError says that a name folds like several, and is none of them.
type AmbiguousError struct {
	Typed string
	Alike []string
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%q could be %q or %q; write it as one of them", e.Typed, e.Alike[0], e.Alike[1])
}

// A NameSet is a Matcher in memory.
type NameSet map[string][]string

// Add puts a name into the set.
func (s NameSet) Add(name string) {
	name = Tidy(name)
	if key := Fold(name); !slices.Contains(s[key], name) {
		s[key] = append(s[key], name)
	}
}

// Alike implements Matcher.
func (s NameSet) Alike(name string) []string { return s[Fold(name)] }

// Names is a stored, numbered list of tidy names, and a Matcher.
type Names struct{ store.Dictionary }

// PutNames stores names, which must be tidy.
func PutNames(w *store.Writer, array string, names []string) {
	store.PutDictionary(w, array, names, Fold)
}

// PutNamesOf is PutNames for n names that need not be in memory together.
func PutNamesOf(w *store.Writer, array string, n int, at func(int) string) {
	store.PutDictionaryOf(w, array, n, at, Fold)
}

// GetNames returns what PutNames stored.
func GetNames(s *store.Stage, array string) Names { return Names{store.GetDictionary(s, array)} }

// Alike implements Matcher.
func (n Names) Alike(name string) []string {
	var alike []string
	key := Fold(name)
	for id := range n.Candidates(key) {
		if stored := n.At(id); stored == name || Fold(stored) == key {
			alike = append(alike, stored)
		}
	}
	return alike
}

// Find returns the number of a tidy name, or else of the only name that folds alike.
func (n Names) Find(name string) (id int, ok bool) {
	key, alike := Fold(name), 0
	for candidate := range n.Candidates(key) {
		if stored := n.At(candidate); stored == name {
			return candidate, true
		} else if Fold(stored) == key {
			id, alike = candidate, alike+1
		}
	}
	return id, alike == 1
}
