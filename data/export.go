package data

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/rdf"
)

// An export is the column layout of a saved SPARQL result. Its first variable is the
// subject and its second the value; each may have a label column, and a column of
// Wikipedia addresses joins the subject to its text.
type export struct {
	kind             Kind
	separator        string
	variables        []variable
	sitelink, number int
}

// A variable holds column numbers, or -1.
type variable struct {
	name      string
	id, label int
}

var (
	variableName = regexp.MustCompile(`^[?$]?[\pL\pN_]+$`)
	labelName    = regexp.MustCompile(`(?i)^(.*?)_?(label|name|title)(_?[a-z]{2})?$`)
	// sitelinkName tells a column that is empty in the first rows.
	sitelinkName = regexp.MustCompile(`(?i)article|link|wiki|page`)
	// asideName is for the other columns of Wikidata's label service.
	asideName = regexp.MustCompile(`(?i).(description|alt_?label)$`)
)

// recognizeExport returns nil for a table that is none.
func recognizeExport(records []record, kind Kind, separator string, chosen []string) (*export, error) {
	if len(records) < 2 || kind == List || !isExportHeader(records[0], records[1]) {
		return nil, nil
	}
	e := &export{kind: kind, separator: separator, sitelink: -1, number: -1}
	for column, cell := range records[0].cells {
		e.addColumn(column, strings.TrimLeft(cell, "?$"), records)
	}
	for place, name := range chosen {
		i := slices.IndexFunc(e.variables, func(v variable) bool { return v.name == name })
		if i < place {
			return nil, records[0].at.Errorf("there is no variable ?%s to be the subject or the value", name)
		}
		e.variables[place], e.variables[i] = e.variables[i], e.variables[place]
	}
	if len(e.variables) < 2 {
		if strings.HasPrefix(records[0].cells[0], "?") {
			return nil, records[0].at.Errorf("the export has no variable for the value; select the subject first and the value second")
		}
		return nil, nil
	}
	if e.number < 0 && len(e.variables) > 2 && (kind == Votes || kind == Scored) {
		e.number = max(e.variables[2].id, e.variables[2].label)
	}
	if chosen == nil && e.secondNamesFirst(records[1:]) {
		return nil, records[0].at.Errorf("?%s seems to be the name of ?%s, not its value; call it ?%[2]sLabel, or select the value second",
			e.variables[1].name, e.variables[0].name)
	}
	return e, nil
}

func isExportHeader(header, first record) (ok bool) {
	for column, cell := range header.cells {
		if !variableName.MatchString(cell) {
			return false
		}
		ok = ok || cell[0] == '?' || strings.HasSuffix(cell, "Label") || strings.HasSuffix(cell, "_label") || rdf.IsIRI(first.cell(column))
	}
	return ok
}

func (e *export) addColumn(column int, name string, records []record) {
	some := func(is func(cell string) bool) bool {
		return slices.ContainsFunc(records[1:], func(r record) bool { return is(r.cell(column)) })
	}
	switch {
	case strings.EqualFold(name, "score"), strings.EqualFold(name, "votes"):
		e.number = column
		return
	case asideName.MatchString(name):
		return
	case column > 0 && len(records[0].cells) > 2 && (some(isSitelink) || sitelinkName.MatchString(name) && !some(isFilled)):
		if ofValue := len(e.variables) > 1 && len(e.variables[1].name) > 1 && strings.HasPrefix(name, e.variables[1].name); e.sitelink < 0 && !ofValue {
			e.sitelink = column
		}
		return
	}
	isLabel := false
	if parts := labelName.FindStringSubmatch(name); parts != nil && (strings.EqualFold(parts[2], "label") || !some(rdf.IsIRI)) {
		owner := parts[1]
		if last := len(e.variables) - 1; owner == "" && last >= 0 && e.variables[last].label < 0 && len(records[0].cells) > 2 {
			owner = e.variables[last].name
		}
		if isLabel = owner != ""; isLabel {
			name = owner
		}
	}
	i := slices.IndexFunc(e.variables, func(v variable) bool { return strings.EqualFold(v.name, name) })
	if i < 0 {
		i, e.variables = len(e.variables), append(e.variables, variable{name, -1, -1})
	}
	if v := &e.variables[i]; !isLabel {
		v.id = column
	} else if v.label < 0 {
		v.label = column
	}
}

// secondNamesFirst reports whether, with more variables to come, the second is a text that each subject has for itself.
func (e *export) secondNamesFirst(records []record) bool {
	subject, value := e.variables[0], e.variables[1]
	if len(e.variables) < 3 || e.number == e.variables[2].id || subject.label >= 0 || value.id >= 0 && value.label >= 0 {
		return false
	}
	texts, distinct := map[string]string{}, map[string]bool{}
	for _, r := range records {
		text, _ := value.read(r)
		if other, met := texts[r.cell(subject.id)]; met && other != text || rdf.IsIRI(text) || !rdf.IsIRI(r.cell(subject.id)) {
			return false
		}
		texts[r.cell(subject.id)], distinct[text] = text, true
	}
	return 10*len(distinct) >= 9*len(texts)
}

// third is the cell of the variable after the value.
func (e *export) third(r record) string {
	if len(e.variables) < 3 {
		return ""
	}
	name, _ := e.variables[2].read(r)
	return name
}

// parse names a subject by its Wikipedia title, or else by its label. The id is added
// to a label that might be somebody else's title.
func (e *export) parse(r record) (row Row, err error) {
	row.Position = r.at
	row.Subject, row.SubjectID = e.variables[0].read(r)
	row.Value, row.ValueID = e.variables[1].read(r)
	if title := sitelinkTitle(r.cell(e.sitelink)); title != "" {
		row.Subject, row.SubjectID, row.Titled = title, r.cell(e.variables[0].id), true
	} else if e.sitelink >= 0 && row.SubjectID != "" {
		row.Subject = Disambiguate(row.Subject, rdf.Identifier(row.SubjectID))
	}
	err = cmp.Or(row.CheckNames(), row.readNumber(e.kind, literalText(r.cell(e.number)), e.separator))
	return row, err
}

// read returns an id only beside a label. Without one the name is the id itself,
// which persons or the facts may resolve.
func (v variable) read(r record) (name, id string) {
	term, label := r.cell(v.id), literalText(r.cell(v.label))
	// Wikidata's label service repeats the id when it has no label.
	if label == "" || label == term || label == rdf.Identifier(term) {
		return literalText(term), ""
	}
	return label, term
}

// literalText is the text of "label"@en. Any other cell is returned as it is, and so is a
// name in quotes, since the cell has lost one pair already.
func literalText(cell string) string {
	if term, ok := rdf.ParseTerm(cell); ok && term.Kind == rdf.Literal && (!strings.HasSuffix(cell, `"`) || strings.Contains(cell, `\`)) {
		return term.Text()
	}
	return cell
}

func isSitelink(cell string) bool { return sitelinkTitle(cell) != "" }

func sitelinkTitle(cell string) string {
	_, title := rdf.Sitelink(cell)
	return Tidy(title)
}
