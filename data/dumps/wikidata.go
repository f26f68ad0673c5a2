package dumps

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/valyala/fastjson"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/internal/progress"
)

// readWikidata reads a dump, which is an array with an entity on each line, or such lines alone.
func (j *job) readWikidata(in input, task progress.Task) error {
	j.hasSitelinks.Store(true)
	site := strings.ReplaceAll(j.Language, "-", "_") + "wiki"
	var closed atomic.Bool
	err := j.eachLine(in.path, task, func(w *worker, at data.Position, line []byte) error {
		line, last := bytes.CutSuffix(line, []byte("]"))
		if line = bytes.Trim(line, "[, "); len(line) > 0 {
			if err := w.parseEntities(line, site); err != nil {
				return at.Errorf("expected a Wikidata entity on each line: %.80s", err)
			}
		}
		if last {
			closed.Store(true)
		}
		return nil
	})
	switch {
	case err != nil || !in.isArray || closed.Load():
		return err
	case data.PlainName(in.path) == in.path:
		return truncated(data.Position{File: in.path}, "its last line is not ] (add one if it is meant as an excerpt)")
	}
	// The archive is sound, so it was made of the first lines of a dump.
	j.report.Excerpts = append(j.report.Excerpts, in.path)
	return nil
}

// parseEntities also takes the answer of the API, which has them under "entities".
func (w *worker) parseEntities(line []byte, site string) error {
	parsed, err := w.parser.ParseBytes(line)
	if err != nil {
		return err
	}
	entities := []*fastjson.Value{parsed}
	if wrapped := parsed.GetObject("entities"); wrapped != nil {
		entities = entities[:0]
		wrapped.Visit(func(_ []byte, entity *fastjson.Value) { entities = append(entities, entity) })
	}
	for _, entity := range entities {
		id := string(entity.GetStringBytes("id"))
		if !isPlainID(id) {
			return errors.New("there is no id")
		}
		w.records++
		w.addEntity(id, entity, site)
	}
	return nil
}

func (w *worker) addEntity(id string, entity *fastjson.Value, site string) {
	for _, language := range [...]string{labelLanguage(w.Language), "mul"} {
		w.addLabel(id, language, string(entity.GetStringBytes("labels", language, "value")))
		for _, alias := range entity.GetArray("aliases", language) {
			w.addName(id, hasAlias, string(alias.GetStringBytes("value")))
		}
	}
	title := string(entity.GetStringBytes("sitelinks", site, "title"))
	w.addName(id, hasTitle, title)

	claims := entity.GetObject("claims")
	if claims == nil {
		return
	}
	holdsRelation := false
	claims.Visit(func(property []byte, _ *fastjson.Value) {
		holdsRelation = holdsRelation || slices.ContainsFunc(w.Relations, func(r Relation) bool { return r.matches("", string(property)) })
	})
	// Most of a dump is entities of which only the name can be needed.
	kept := title != "" || w.AllSubjects && (holdsRelation || len(w.Relations) == 0)
	if holdsRelation && !kept {
		w.skipped[unlinkedSubject]++
	}
	claims.Visit(func(key []byte, statements *fastjson.Value) {
		if property := string(key); (kept || facts.IsSubclass(property) || isAliasProperty(property)) && isPlainID(property) {
			for _, statement := range statements.GetArray() {
				w.addClaim(id, property, statement, kept)
			}
		}
	})
}

func (w *worker) addClaim(id, property string, statement *fastjson.Value, maybeSubject bool) {
	rank, snak := statement.GetStringBytes("rank"), statement.Get("mainsnak")
	value := snak.Get("datavalue", "value")
	object, why := referredID(value), literalValue
	switch snakType := snak.GetStringBytes("snaktype"); {
	case string(rank) == "deprecated":
		object, why = "", deprecatedValue
	case string(snakType) == "somevalue":
		why = unknownValue
	case string(snakType) == "novalue":
		why = absentValue
	case isAliasProperty(property):
		if w.speaks(string(value.GetStringBytes("language"))) {
			w.addName(id, hasAlias, string(value.GetStringBytes("text")))
		}
		return
	}
	k := hasValue
	if string(rank) == "preferred" {
		k = hasPreferredValue
	}
	w.addStatement(id, predicate{id: property}, object, k, why, maybeSubject)
}

var idLetters = map[string]string{"item": "Q", "property": "P", "lexeme": "L"}

// referredID is "" for a value that is no entity. Old dumps have only a number.
func referredID(value *fastjson.Value) string {
	if id := string(value.GetStringBytes("id")); isPlainID(id) {
		return id
	}
	letter, number := idLetters[string(value.GetStringBytes("entity-type"))], value.GetUint64("numeric-id")
	if letter == "" || number == 0 {
		return ""
	}
	return letter + strconv.FormatUint(number, 10)
}

// isPlainID is true of Q42, P106 and L7-S1.
func isPlainID(id string) bool {
	const longest = 40
	return id != "" && len(id) <= longest && !strings.ContainsFunc(id, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'A' || r > 'Z') && r != '-'
	})
}
