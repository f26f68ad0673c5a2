package dumps

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/progress"
)

// withTable opens a table of subjects and values. The variables of an export may be chosen.
func withTable(path string, work func(*data.TableReader) error, variables ...string) error {
	return data.WithBytes(path, nil, func(r io.Reader) error {
		table, err := data.NewTableReader(r, path, data.Pairs, variables...)
		if err != nil {
			return err
		}
		return work(table)
	})
}

func (j *job) eachRow(table *data.TableReader, visit func(data.Row)) error {
	for row, err := range table.Rows() {
		if err = cmp.Or(err, j.ctx.Err()); err != nil {
			return err
		}
		visit(row)
	}
	return nil
}

// exportVariables takes for the subject the first variable that is no number or date. Each other one is a property.
func exportVariables(path string) (subject string, properties []string, err error) {
	err = withTable(path, func(table *data.TableReader) error {
		properties = table.Variables
		return nil
	})
	if err == nil && properties == nil {
		err = data.Position{File: path}.Errorf("the table is no SPARQL export; if its rows are subject and value, copy it into the data folder as RELATION.kb")
	}
	hasName := func(row data.Row) bool {
		return row.SubjectID != "" || row.Titled || strings.Trim(row.Subject, "0123456789+-.:TZ") != ""
	}
	for i := 0; err == nil && i < len(properties); i++ {
		found := false
		err = withTable(path, func(table *data.TableReader) error {
			found = slices.ContainsFunc(table.Table.Rows, hasName)
			return nil
		}, properties[i], properties[(i+1)%len(properties)])
		if found {
			subject = properties[i]
			return subject, slices.Delete(properties, i, i+1), nil
		}
	}
	if err != nil {
		return "", nil, err
	}
	return properties[0], properties[1:], nil
}

// checkExports refuses, before any work, an export that none of the relations is in.
func checkExports(inputs []input, relations []Relation) error {
	for _, in := range inputs {
		isIn := func(r Relation) bool { return in.variableOf(r, len(relations)) != "" }
		if in.subject != "" && len(relations) > 0 && !slices.ContainsFunc(relations, isIn) {
			return data.Position{File: in.path}.Errorf("no relation is in the export; give one of these as its property: %s", strings.Join(in.variables, ", "))
		}
	}
	return nil
}

// variableOf is the one that a relation's property or name says, or else the only one for the only relation.
func (in input) variableOf(r Relation, relations int) string {
	if i := slices.IndexFunc(in.variables, func(v string) bool { return r.matches("", v) }); i >= 0 {
		return in.variables[i]
	} else if slices.Contains(in.variables, r.Name) {
		return r.Name
	} else if len(in.variables) == 1 && relations == 1 {
		return in.variables[0]
	}
	return ""
}

func (j *job) readExport(in input, task progress.Task) error {
	defer task.Add(data.Size(in.path))
	w := j.workers[0]
	for i, r := range j.Relations {
		if variable := in.variableOf(r, len(j.Relations)); variable != "" {
			if err := w.readVariable(in, variable, func(subject, value string) { w.addValue(subject, hasValue, i, value) }); err != nil {
				return err
			}
		}
	}
	if len(j.Relations) > 0 {
		return nil
	}
	for _, variable := range in.variables {
		if err := w.readVariable(in, variable, func(subject, value string) { w.add(w.nodeWriter, subject, hasFact, variable, "\t", value) }); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) readVariable(in input, variable string, visit func(subject, value string)) error {
	return withTable(in.path, func(table *data.TableReader) error {
		err := w.eachRow(table, func(row data.Row) {
			if rdf.IsIntermediate(cmp.Or(row.SubjectID, row.Subject)) {
				w.skipped[intermediateValue]++
				return
			}
			naming := hasLabel
			if row.Titled {
				naming = hasTitle
			}
			subject, value := w.addExported(row.Subject, row.SubjectID, naming), w.addExported(row.Value, row.ValueID, hasLabel)
			if subject == "" || value == "" {
				w.fault(row.Errorf("the subject or the value is no entity, or its name is past the limit of %d bytes", maxNameBytes))
				return
			}
			w.records++
			w.add(w.nodeWriter, subject, isExported)
			visit(subject, value)
		})
		for _, note := range table.Notes {
			w.report.skip(strings.TrimPrefix(note.Message, "skipped "), note.Lines)
		}
		return cmp.Or(err, w.commit())
	}, in.subject, variable)
}

// addExported notes the name of a subject or a value, and returns its id. Without a label the name is the id.
func (w *worker) addExported(name, term string, naming kind) (id string) {
	switch given := cmp.Or(term, name); {
	case rdf.IsIRI(given):
		id = nodeID(given)
	case term != "" && isPlainID(term):
		id = term
	case tidyName(given) != "":
		id = literalMark + tidyName(given)
	}
	if id != "" && (term != "" || naming == hasTitle) {
		w.addName(id, naming, name)
	}
	w.addDBpediaTitle(id)
	return id
}
