package dumps

import (
	"strconv"
	"strings"
)

// The kinds of record about a node. Records are sorted, so the better of two comes first.
const (
	hasTitle kind = iota
	hasLabel
	hasAnyLanguageLabel
	hasAlias
	hasAbstract
	hasComment
	// hasValue and hasPreferredValue go on with a relation's number, a tab and an id.
	hasValue
	hasPreferredValue
	// hasFact goes on with a predicate, a tab and an id.
	hasFact
	// isExported marks a subject that the user's own query chose.
	isExported
	// isValue goes on with a relation's number.
	isValue
	// isNear marks the object of a subject's fact, and isObject that of any other fact that is kept.
	isNear
	isObject
)

const (
	entityNamespace = "www.wikidata.org/entity/"
	// literalMark starts the id of a value that is only a string.
	literalMark = `"`
)

// isAliasProperty is true of the female form of a label, and of the demonym.
func isAliasProperty(predicate string) bool { return predicate == "P2521" || predicate == "P1549" }

// addName notes a title, label or alias.
func (w *worker) addName(id string, k kind, name string) {
	if name = tidyName(name); name != "" {
		w.add(w.nodeWriter, id, k, name)
	}
}

// addLabel keeps those in the language, and those for all languages.
func (w *worker) addLabel(id, language, label string) {
	switch language {
	case labelLanguage(w.Language):
		w.addName(id, hasLabel, label)
	case "mul", "":
		w.addName(id, hasAnyLanguageLabel, label)
	}
}

func (w *worker) speaks(language string) bool {
	return language == labelLanguage(w.Language) || language == "mul" || language == ""
}

func (w *worker) addValue(id string, k kind, relation int, value string) {
	w.add(w.nodeWriter, id, k, strconv.Itoa(relation), "\t", value)
}

// A predicate has no IRI in JSON.
type predicate struct{ iri, id string }

// addStatement makes a value of a relation, or else a fact. Without an object it counts why.
func (w *worker) addStatement(id string, p predicate, object string, k kind, why reason, maybeSubject bool) {
	isRelation := false
	for i, r := range w.Relations {
		if maybeSubject && r.matches(p.iri, p.id) {
			if isRelation = true; object == "" {
				w.skipped[why]++
			} else {
				w.addValue(id, k, i, object)
			}
		}
	}
	switch {
	case isRelation:
	case object == "" || strings.HasPrefix(object, literalMark):
		w.skipped[otherStatement]++
	default:
		w.add(w.nodeWriter, id, hasFact, p.id, "\t", object)
	}
}
