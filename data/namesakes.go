package data

import (
	"cmp"
	"strings"

	"github.com/triplescore/triplescore/data/rdf"
)

// Disambiguate names the bearer of a label that is not unique.
func Disambiguate(label, id string) string { return label + " (" + id + ")" }

// TellNamesakes keeps apart the subjects of an export that would get one name. A label that
// several ids bear gets the id added. Ids that differ only before their last part are dropped in
// favour of their labels, and refused if they have none.
func TellNamesakes(rows []Row) error {
	clashing, err := clashingIDs(rows)
	if err != nil {
		return err
	}
	short := func(id string) string {
		if identifier := rdf.Identifier(id); !clashing[identifier] {
			return identifier
		}
		return id
	}
	owners, shared := map[string]string{}, map[string]bool{}
	for _, row := range rows {
		if row.SubjectID == "" {
			continue
		}
		name, id := Fold(row.Subject), short(row.SubjectID)
		if row.Titled {
			name = row.Subject // titles may differ in letter case alone
		}
		if owner := cmp.Or(owners[name], id); owner != id {
			shared[name] = true
		} else {
			owners[name] = id
		}
	}
	for i := 0; i < len(rows) && len(shared)+len(clashing) > 0; i++ {
		row := &rows[i]
		if row.SubjectID != "" && (row.Titled && shared[row.Subject] || !row.Titled && shared[Fold(row.Subject)]) {
			row.Subject = Disambiguate(row.Subject, short(row.SubjectID))
		}
		for _, id := range []*string{&row.SubjectID, &row.ValueID} {
			if clashing[rdf.Identifier(*id)] {
				*id = ""
			}
		}
	}
	return nil
}

// clashingIDs lists the identifiers that stand for more than one thing.
func clashingIDs(rows []Row) (map[string]bool, error) {
	type bearer struct {
		namespace, name string
		isSubject       bool
	}
	bearers, clashing := map[string]bearer{}, map[string]bool{}
	for _, row := range rows {
		for i, names := range [...][2]string{{row.Subject, row.SubjectID}, {row.Value, row.ValueID}} {
			name, id := names[0], names[1]
			if id == "" && (i > 0 || !rdf.IsIRI(name)) {
				continue
			}
			namespace, identifier := rdf.Split(cmp.Or(id, name))
			b := bearer{namespace, name, i == 0}
			first, met := bearers[identifier]
			switch {
			case !met:
				bearers[identifier] = b
			case isTitles(namespace) && isTitles(first.namespace):
			case namespace != first.namespace && id == "" && first.isSubject:
				return nil, row.Errorf("%s and %s end alike, and would be taken for one subject; add a column of labels", first.name, name)
			case namespace != first.namespace, isNumber(identifier) && namespace == "" && b.isSubject != first.isSubject && name != first.name:
				clashing[identifier] = true
			}
		}
	}
	return clashing, nil
}

// isTitles reports whether a namespace's identifiers are titles, which mean the same on every site.
func isTitles(namespace string) bool {
	return strings.HasSuffix(namespace, "/resource/") || strings.HasSuffix(namespace, "/wiki/")
}

func isNumber(s string) bool { return strings.Trim(s, "0123456789") == "" }
