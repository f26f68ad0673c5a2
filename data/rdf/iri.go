package rdf

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// IsIRI reports whether a cell is a web address, bare or in angle brackets.
func IsIRI(cell string) bool {
	iri := strings.TrimPrefix(cell, "<")
	return strings.HasPrefix(iri, "http://") || strings.HasPrefix(iri, "https://")
}

// address is an IRI without brackets, escapes and scheme.
func address(cell string) string {
	if cell[0] == '<' {
		cell = unescape(strings.TrimSuffix(cell[1:], ">"))
	}
	_, rest, _ := strings.Cut(cell, "//")
	return rest
}

// selfFragments stand for the thing that a page is about, so they name nothing.
var selfFragments = []string{"", "me", "i", "id", "it", "this"}

// Split parts an IRI into its namespace, without the scheme, and its identifier. Any other cell is all identifier.
func Split(cell string) (namespace, identifier string) {
	if !IsIRI(cell) {
		return "", cell
	}
	iri := address(cell)
	path := iri[max(strings.IndexByte(iri, '/'), 0):]
	// The title of a page may hold a slash, as AC/DC does.
	for _, folder := range [...]string{"/resource/", "/wiki/"} {
		if title, ok := strings.CutPrefix(path, folder); ok && title != "" {
			return iri[:len(iri)-len(title)], decodePercents(title)
		}
	}
	start := strings.LastIndexByte(iri, '#') + 1
	if start > 0 && slices.Contains(selfFragments, iri[start:]) {
		iri, start = iri[:start-1], 0
	}
	if start == 0 {
		iri = strings.TrimRight(iri, "/")
		start = strings.LastIndexByte(iri, '/') + 1
	}
	return iri[:start], decodePercents(iri[start:])
}

// Identifier is the last part of an IRI, such as Q42. Any other cell is returned as it is.
func Identifier(cell string) string {
	_, identifier := Split(cell)
	return identifier
}

// Sitelink reads the address of an article in any language's Wikipedia. The title of any other cell is "".
func Sitelink(cell string) (language, title string) {
	if !strings.Contains(cell, ".wikipedia.org/wiki/") {
		return "", ""
	}
	namespace, title := Split(cell)
	site, ok := strings.CutSuffix(namespace, ".wikipedia.org/wiki/")
	if !ok {
		return "", ""
	}
	return strings.TrimSuffix(site, ".m"), strings.ReplaceAll(title, "_", " ")
}

func decodePercents(s string) string {
	if strings.IndexByte(s, '%') < 0 {
		return s
	}
	if plain, err := url.PathUnescape(s); err == nil && plain == strings.ToValidUTF8(plain, "") {
		return plain
	}
	return s
}

// IsUnknown reports whether a cell is a node without identity, as Wikidata's "unknown value" is.
func IsUnknown(cell string) bool {
	return strings.HasPrefix(cell, "_:") || IsIRI(cell) && strings.Contains(cell, "/.well-known/genid/")
}

var numberedPart = regexp.MustCompile(`__\d+>?$`)

// IsIntermediate reports whether a cell is a node that only leads to a value: one of
// DBpedia's, such as Ann_Roe__PersonFunction__1, or a statement of Wikidata.
func IsIntermediate(cell string) bool {
	return IsIRI(cell) && (strings.Contains(cell, "__") && numberedPart.MatchString(cell) || strings.Contains(cell, "/entity/statement/"))
}
