package dumps

import (
	"errors"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/progress"
)

func (j *job) readNTriples(in input, task progress.Task) error {
	return j.eachLine(in.path, task, func(w *worker, at data.Position, line []byte) error {
		statement, err := rdf.ParseStatement(string(line))
		if errors.Is(err, rdf.ErrNoStatement) {
			return nil
		} else if err != nil {
			return at.Errorf("%w", err)
		}
		w.records++
		w.addTriple(statement)
		return nil
	})
}

// nodeID is Q42 for an entity of Wikidata. Other nodes keep their IRI, since its last part need
// not be unique. It is "" for a node that cannot be a subject or a value.
func nodeID(iri string) string {
	namespace, identifier := rdf.Split(iri)
	switch {
	case rdf.IsUnknown(iri), rdf.IsIntermediate(iri), len(iri) > maxNameBytes, tidyName(identifier) == "":
		return ""
	case namespace == entityNamespace:
		return tidyName(identifier)
	case strings.HasPrefix(namespace, "www.wikidata.org/"), strings.HasPrefix(namespace, "wikiba.se/"):
		return ""
	case isDBpedia(namespace): // whose files differ in what they escape
		return "http://" + namespace + strings.ReplaceAll(tidyName(identifier), " ", "_")
	}
	return strings.Join(strings.FieldsFunc(strings.Trim(iri, "<>"), func(r rune) bool { return r <= ' ' }), "%20")
}

func isDBpedia(namespace string) bool { return strings.HasSuffix(namespace, "dbpedia.org/resource/") }

// addDBpediaTitle notes the title that the IRI of a resource holds.
func (w *worker) addDBpediaTitle(id string) {
	if id != w.lastTitled {
		w.lastTitled = id
		if namespace, title := rdf.Split(id); isDBpedia(namespace) {
			w.addName(id, hasTitle, title)
		}
	}
}

func (w *worker) addTriple(s rdf.Statement) {
	subject, object := s.Subject.Text(), s.Object.Text()
	p := predicate{iri: s.Predicate.Text()}
	namespace, identifier := rdf.Split(p.iri)
	p.id = strings.ReplaceAll(tidyName(identifier), " ", "_")
	if language, title := rdf.Sitelink(subject); title != "" {
		if p.id == "about" {
			w.hasSitelinks.Store(true)
			w.addSitelink(nodeID(object), language, title)
		}
		return
	}
	id := nodeID(subject)
	// Wikidata has several predicates for a property, of which one leads straight to the value.
	isIndirect := strings.HasPrefix(namespace, "www.wikidata.org/prop/") && !strings.HasSuffix(namespace, "/direct/")
	if id == "" || p.id == "" || s.Subject.Kind != rdf.IRI || isIndirect {
		w.skipped[otherStatement]++
		return
	}
	w.addDBpediaTitle(id)
	if s.Object.Kind == rdf.Literal {
		w.addLiteral(id, p, s.Object.Language, object)
		return
	}
	if language, title := rdf.Sitelink(object); title != "" && p.id == "isPrimaryTopicOf" {
		w.addSitelink(id, language, title)
		return
	}
	if p.id == "wikiPageRedirects" {
		w.addRedirect(rdf.Identifier(subject), rdf.Identifier(object))
		return
	}
	objectID, why := nodeID(object), intermediateValue
	switch {
	case s.Object.Kind == rdf.Blank || rdf.IsUnknown(object):
		objectID, why = "", unknownValue
	case strings.HasPrefix(namespace, "www.wikidata.org/") && !isPlainID(objectID): // an image or a web site
		objectID, why = "", literalValue
	}
	w.addStatement(id, p, objectID, hasValue, why, true)
}

func (w *worker) addSitelink(id, language, title string) {
	if id != "" && language == w.Language {
		w.addName(id, hasTitle, title)
	}
}

func (w *worker) addLiteral(id string, p predicate, language, text string) {
	switch spoken := w.speaks(language); {
	case p.iri == "http://www.w3.org/2000/01/rdf-schema#label", p.id == "prefLabel":
		w.addLabel(id, language, text)
	case p.id == "altLabel" || isAliasProperty(p.id):
		if spoken {
			w.addName(id, hasAlias, text)
		}
	case p.id == "abstract" && spoken:
		w.add(w.nodeWriter, id, hasAbstract, text)
	case p.id == "comment" && spoken:
		w.add(w.nodeWriter, id, hasComment, text)
	default:
		var object string
		if name := tidyName(text); spoken && name != "" {
			object = literalMark + name
		}
		w.addStatement(id, p, object, hasValue, literalValue, true)
	}
}
