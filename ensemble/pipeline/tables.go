package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/facts"
)

// relationTables are one relation's small inputs. An absent file is an empty table.
type relationTables struct {
	data.RelationFiles
	kb, train, votes, modelVotes, values, aliases *data.Table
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
	t = relationTables{
		RelationFiles: files,
		kb:            read(files.KB, data.Pairs),
		train:         read(files.Train, data.Scored),
		votes:         read(files.Votes, data.Votes),
		modelVotes:    read(files.ModelVotes, data.Votes),
		values:        read(files.Values, data.List),
		aliases:       read(files.Aliases, data.Pairs),
	}
	if err != nil || len(t.knowledge().Rows) > 0 {
		return t, err
	}
	if notes := t.kb.Notes; len(notes) > 0 {
		return t, notes[len(notes)-1].Errorf("the file has no usable rows: %s", notes[len(notes)-1].Message)
	}
	return t, data.Position{File: cmp.Or(files.KB, files.Train, files.Votes, files.ModelVotes)}.Errorf("the file has no rows; fill it, or take it out of the data folder")
}

// judged are the tables that hold judgments.
func (t relationTables) judged() []*data.Table { return []*data.Table{t.train, t.votes, t.modelVotes} }

// knowledge is the knowledge base or, without one, the judged triples.
func (t relationTables) knowledge() *data.Table {
	if len(t.kb.Rows) > 0 {
		return t.kb
	}
	return &data.Table{Rows: slices.Concat(t.train.Rows, t.votes.Rows, t.modelVotes.Rows)}
}

func (w *Workspace) skipHeaders(known data.Known, tables ...*data.Table) error {
	for _, t := range w.tables {
		known.Tables = append(append(known.Tables, t.kb, t.values, t.aliases), t.judged()...)
	}
	for _, table := range tables {
		if err := table.SkipHeader(known); err != nil {
			return err
		}
		w.LogSkipped(table)
	}
	return nil
}

// LogSkipped says which lines of a table were not taken as data, and which were in doubt.
func (o Observer) LogSkipped(table *data.Table) {
	for _, note := range table.Notes {
		event := o.Log.Warn().Stringer("at", note.Position).Str("text", note.Text)
		if note.Lines > 1 {
			event.Int("lines", note.Lines)
		}
		event.Msg(note.Message)
	}
}

// checkJudgments finds what faults it can without the index.
func (w *Workspace) checkJudgments(graph *facts.Graph) error {
	if len(w.tables) == 0 {
		return fmt.Errorf("%s has no relation; add a file RELATION.kb, RELATION.train or RELATION.votes, such as profession.kb", w.settings.Data)
	}
	for _, t := range w.tables {
		if err := w.skipHeaders(newResolver(graph, nil, nil).known(t.Name), t.judged()...); err != nil {
			return err
		}
		for _, table := range t.judged() {
			if _, err := data.Distinct(table.Rows, data.Triple.Tidy); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkValueColumn refuses judgments whose values are all numbers that the knowledge base lacks.
func checkValueColumn(judgments []data.Row, kb *data.KB) error {
	isValue := func(row data.Row) bool {
		_, listed := kb.Values.Find(row.Value)
		_, err := strconv.ParseFloat(row.Value, 64)
		return listed || err != nil
	}
	if len(judgments) == 0 || slices.ContainsFunc(judgments, isValue) {
		return nil
	}
	return judgments[0].Errorf("the second column holds numbers, where the values belong; write subject, value and number")
}

const unlistedShown = 10

// logUnlisted points at judgments whose names the knowledge base lacks, since they are often misspelt.
func (w *Workspace) logUnlisted(judgments []data.Row, kb *data.KB) {
	unlisted := 0
	for _, row := range judgments {
		for name, known := range map[string]data.Names{row.Subject: kb.Subjects, row.Value: kb.Values} {
			if _, ok := known.Find(name); ok {
				continue
			}
			if unlisted++; unlisted <= unlistedShown {
				w.Log.Warn().Stringer("at", row.Position).Str("name", name).Strs("like", known.Suggest(name)).Msg("judged, but not in the knowledge base")
			}
		}
	}
	if unlisted > unlistedShown {
		w.Log.Warn().Int("names", unlisted-unlistedShown).Msg("more are judged, but not in the knowledge base")
	}
}
