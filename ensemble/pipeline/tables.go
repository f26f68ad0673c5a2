package pipeline

import (
	"cmp"
	"fmt"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/facts"
)

// relationTables are one relation's small inputs. An absent file is an empty table.
type relationTables struct {
	data.RelationFiles
	kb, train, values, aliases *data.Table
}

func readTables(files data.RelationFiles) (t relationTables, err error) {
	read := func(path string, kind data.Kind) *data.Table {
		if path == "" || err != nil {
			return &data.Table{}
		}
		var table *data.Table
		table, err = data.ReadTable(path, kind)
		return table
	}
	t = relationTables{files, read(files.KB, data.Pairs), read(files.Train, data.Scored), read(files.Values, data.List), read(files.Aliases, data.Pairs)}
	if err == nil && len(t.knowledge().Rows) == 0 {
		err = data.Position{File: cmp.Or(files.KB, files.Train)}.Errorf("the file has no rows; fill it, or take it out of the data folder")
	}
	if err != nil {
		return t, err
	}
	if rows := t.kb.Rows; len(rows) > 1 && data.Fold(rows[len(rows)-1].Value) == data.Fold(t.Name) {
		err = rows[len(rows)-1].Errorf("the second column is the relation's name; a .kb has just subject and value")
	}
	return t, err
}

// knowledge is the knowledge base or, without one, the judged triples.
func (t relationTables) knowledge() *data.Table {
	if len(t.kb.Rows) > 0 {
		return t.kb
	}
	return t.train
}

// skipHeader takes a row for data if it names a known subject, or if another of the tables has a name of it.
func (w *Workspace) skipHeader(relation string, table *data.Table, graph *facts.Graph, subjects ...data.Matcher) error {
	err := table.SkipHeader(func(names data.Triple) bool {
		if !namesColumn(names, relation) && isKnown(names, graph, subjects, nil) {
			return true
		}
		for _, t := range w.tables {
			for _, other := range []*data.Table{t.kb, t.train, t.values, t.aliases} {
				if other != table && other.Holds(names) {
					return true
				}
			}
		}
		return false
	})
	w.LogSkipped(table)
	return err
}

// checkJudgments finds what faults it can without the index.
func (w *Workspace) checkJudgments(graph *facts.Graph) error {
	if len(w.tables) == 0 {
		return fmt.Errorf("%s has no relation; add a file RELATION.kb or RELATION.train, such as profession.kb", w.settings.Data)
	}
	for _, t := range w.tables {
		if err := w.skipHeader(t.Name, t.train, graph); err != nil {
			return err
		}
		if _, err := data.Distinct(t.train.Rows, data.Triple.Tidy); err != nil {
			return err
		}
	}
	return nil
}

const strangersShown = 10

// logStrangers points at judgments whose names the knowledge base lacks, since they are often misspelt.
func (w *Workspace) logStrangers(judgments []data.Row, kb *data.KB) {
	strangers := 0
	for _, row := range judgments {
		for name, known := range map[string]data.Names{row.Subject: kb.Subjects, row.Value: kb.Values} {
			if _, ok := known.Find(name); ok {
				continue
			}
			if strangers++; strangers <= strangersShown {
				w.Log.Warn().Stringer("at", row.Position).Str("name", name).Strs("like", known.Suggest(name)).Msg("judged, but not in the knowledge base")
			}
		}
	}
	if strangers > strangersShown {
		w.Log.Warn().Int("names", strangers-strangersShown).Msg("more are judged, but not in the knowledge base")
	}
}
