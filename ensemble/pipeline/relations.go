package pipeline

import (
	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/store"
)

// A Relation is a knowledge base that is stored, with its judgments.
type Relation struct {
	Name string
	KB   *data.KB
	// Judgments are distinct, and have the names that the model uses.
	Judgments []data.Row
	// Votes and ModelVotes are likewise. They only compare the values of one subject.
	Votes, ModelVotes []data.Row
	Files             data.RelationFiles

	aliases []lexicon.Alias
}

type resolved struct {
	stage                        *store.Stage
	aliases                      []lexicon.Alias
	judgments, votes, modelVotes []data.Row
}

// Relations runs the stages that every scorer needs: the facts, the index and the knowledge bases.
// It is called once.
func (w *Workspace) Relations() ([]Relation, error) {
	graph, err := w.Graph()
	if err != nil {
		return nil, err
	}
	if graph.Summary.Literals > 0 {
		w.Log.Info().Int("statements", graph.Summary.Literals).Msg("skipped facts whose object is no entity")
	}
	if s := graph.Summary; s.BadLines > 0 {
		w.Log.Warn().Int("lines", s.BadLines).Stringer("first", data.Position{File: w.Data.Facts, Line: s.FirstBadLine}).Msg("skipped lines that are not N-Triples")
	}
	if err := w.checkJudgments(graph); err != nil {
		return nil, err
	}
	index, err := w.Index()
	if err != nil {
		return nil, err
	}
	known := make([]resolved, len(w.tables))
	for i, t := range w.tables {
		if known[i], err = w.resolve(t, index, graph); err != nil {
			return nil, err
		}
	}
	if err := w.checkMatches(known, index, graph); err != nil {
		return nil, err
	}
	relations := make([]Relation, len(w.tables))
	for i, t := range w.tables {
		k := known[i]
		relations[i] = Relation{t.Name, data.OpenKB(k.stage), k.judgments, k.votes, k.modelVotes, t.RelationFiles, k.aliases}
	}
	w.tables = nil // the stages hold them now, and the collector would scan their rows again and again
	return relations, nil
}

// resolve gives each subject and value one spelling, and stores the knowledge base.
func (w *Workspace) resolve(t relationTables, index *corpus.Index, graph *facts.Graph) (k resolved, err error) {
	names := newResolver(graph, []data.Matcher{index.Entities}, nil)
	if err := w.skipHeaders(names.known(t.Name), t.kb, t.values, t.aliases); err != nil {
		return k, err
	}
	var listed []string
	for _, row := range t.values.Rows {
		listed = append(listed, names.list(row.Value))
	}
	rows, err := names.Rows(t.knowledge().Rows)
	if err != nil {
		return k, err
	}
	content, err := data.NewKBContent(rows, listed)
	if err != nil {
		return k, err
	}
	if k.stage, err = w.Build(knowledge.KBSpec(t.Name, content), content.Write); err != nil {
		return k, err
	}
	for _, row := range t.aliases.Rows {
		value, ok, err := data.Match(graph.Resolve(row.Subject, ""), names.newValues)
		if err != nil {
			return k, row.Errorf("%w", err)
		} else if !ok {
			return k, row.Errorf("%q is no value of %s; write the value first and its alias second, or add it to %s.values", row.Subject, t.Name, t.Name)
		}
		k.aliases = append(k.aliases, lexicon.Alias{Value: value, Phrase: row.Value})
	}
	for i, rows := range []*[]data.Row{&k.judgments, &k.votes, &k.modelVotes} {
		if *rows, err = names.Rows(t.judged()[i].Rows); err == nil {
			*rows, err = data.Distinct(*rows, data.Triple.Tidy)
		}
		if err != nil {
			return k, err
		}
		if err := checkValueColumn(*rows, data.OpenKB(k.stage)); err != nil {
			return k, err
		}
		w.logUnlisted(*rows, data.OpenKB(k.stage))
	}
	return k, nil
}
