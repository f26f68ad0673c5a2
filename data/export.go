package data

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/rdf"
)

// An export is the column layout of a saved SPARQL result. Its first variable is the
// subject and its second the value; each may have a Label column, and a column of
// Wikipedia addresses joins the subject to its text.
type export struct {
	subject, value  variable
	sitelink, score int
}

// A variable holds column numbers, or -1.
type variable struct {
	name      string
	id, label int
}

var variableName = regexp.MustCompile(`^\??\w+$`)

func recognizeExport(records []record) (e export, ok bool) {
	if len(records) < 2 {
		return e, false
	}
	e.sitelink, e.score = -1, -1
	var variables []variable
	for column, cell := range records[0].cells {
		if !variableName.MatchString(cell) {
			return e, false
		}
		if strings.EqualFold(cell, "score") {
			e.score = column
			continue
		}
		name, isLabel := strings.CutSuffix(strings.TrimPrefix(cell, "?"), "Label")
		ok = ok || isLabel || cell[0] == '?' || isIRI(records[1].cell(column))
		hasSitelink := func(r record) bool { return SitelinkTitle(r.cell(column)) != "" }
		if column > 0 && len(records[0].cells) > 2 && slices.ContainsFunc(records, hasSitelink) {
			e.sitelink = column
			continue
		}
		if strings.HasSuffix(name, "Description") || isLabel && strings.HasSuffix(name, "Alt") {
			continue
		}
		i := slices.IndexFunc(variables, func(v variable) bool { return v.name == name })
		if i < 0 {
			i, variables = len(variables), append(variables, variable{name, -1, -1})
		}
		if isLabel {
			variables[i].label = column
		} else {
			variables[i].id = column
		}
	}
	if !ok || len(variables) < 2 {
		return e, false
	}
	e.subject, e.value = variables[0], variables[1]
	return e, true
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// rows names each subject by its Wikipedia title, or else by its label. The id is added
// to a label that might be somebody else's name.
func (e export) rows(records []record, kind Kind) ([]Row, error) {
	rows := make([]Row, 0, len(records))
	owners := map[string]string{}
	shared := map[string]bool{}
	for _, r := range records {
		row := Row{Position: r.at}
		row.Subject, row.SubjectID = e.subject.read(r)
		row.Value, row.ValueID = e.value.read(r)
		if title := SitelinkTitle(r.cell(e.sitelink)); title != "" {
			row.Subject, row.Titled = title, true
			row.SubjectID = Identifier(r.cell(e.subject.id))
		} else if e.sitelink >= 0 && row.SubjectID != "" {
			row.Subject = Disambiguate(row.Subject, row.SubjectID)
		}
		err := row.CheckNames()
		if err == nil && kind == Scored {
			row.Score, err = parseScore(r.at, r.cell(e.score))
		}
		if err != nil {
			return nil, err
		}
		owners[row.Subject] = cmp.Or(owners[row.Subject], row.SubjectID)
		shared[row.Subject] = shared[row.Subject] || owners[row.Subject] != row.SubjectID
		rows = append(rows, row)
	}
	for i, row := range rows {
		if shared[row.Subject] && row.SubjectID != "" {
			rows[i].Subject = Disambiguate(row.Subject, row.SubjectID)
		}
	}
	return rows, nil
}

// read returns an id only beside a label. Without one the name is the id itself,
// which persons or the facts may resolve.
func (v variable) read(r record) (name, id string) {
	term, label := r.cell(v.id), literalText(r.cell(v.label))
	// Wikidata's label service repeats the id when it has no label.
	if label == "" || label == Identifier(term) {
		return literalText(term), ""
	}
	return label, Identifier(term)
}

// Disambiguate names the bearer of a label that is not unique.
func Disambiguate(label, id string) string { return label + " (" + id + ")" }

// literalText is the text of "label"@en. Any other cell is returned as it is.
func literalText(cell string) string {
	if strings.HasPrefix(cell, `"`) {
		if statement, err := rdf.ParseNQuad("<a:a> <a:a> " + cell + " ."); err == nil {
			if text, _, _, err := statement.Object.Parts(); err == nil {
				return text
			}
		}
	}
	return cell
}

func bareIRI(cell string) string { return strings.TrimSuffix(strings.TrimPrefix(cell, "<"), ">") }

func isIRI(cell string) bool {
	iri := strings.TrimPrefix(cell, "<")
	return strings.HasPrefix(iri, "http://") || strings.HasPrefix(iri, "https://")
}

// Identifier is the last part of an IRI, such as Q42. Any other cell is returned as it is.
func Identifier(cell string) string {
	if !isIRI(cell) {
		return cell
	}
	if title := SitelinkTitle(cell); title != "" {
		return title
	}
	last := path.Base(bareIRI(cell))
	return unescape(last[strings.LastIndexByte(last, '#')+1:])
}

// SitelinkTitle is the title in the address of an English Wikipedia article, or "".
func SitelinkTitle(cell string) string {
	_, title, ok := strings.Cut(bareIRI(cell), "://en.wikipedia.org/wiki/")
	if !ok {
		return ""
	}
	return Tidy(unescape(title))
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}
