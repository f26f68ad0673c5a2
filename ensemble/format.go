package ensemble

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
)

// stackStage holds all that has seen a judgment. Its arrays, each a value in CBOR:
//
//	header     a header
//	SCORER.N   the parameters of a scorer's Nth part, so that a query decodes only those that it runs
//	judgments  the judgments of each relation, from which a later release can fit the stack again
//	settings   the Settings of the training, without its two folders
const stackStage = "stack"

// header is the stored description of a model.
type header struct {
	Relations []string
	// Judged are those that the ensemble was fitted on.
	Judged []string
	// Defaults names each relation's default scorer.
	Defaults map[string]string
	Seed     uint64
	Target   mapping.Target
	Mapping  mapping.Name
	Clip     [2]int
	Scorers  map[string]stack.State
	// Missing says why the scorers that were chosen, but are absent, could not be trained.
	Missing map[string]*catalog.MissingError
	// Packed says that the model has no text, facts, subjects or judgments.
	Packed bool `cbor:",omitempty"`
}

// judgments are one relation's, under the names that the model uses.
type judgments struct{ Scores, Votes, ModelVotes []judgment }

type judgment struct {
	_              struct{} `cbor:",toarray"`
	Subject, Value string
	Number         float64
}

func judgmentsOf(r pipeline.Relation) judgments {
	convert := func(rows []data.Row) (list []judgment) {
		for _, row := range rows {
			list = append(list, judgment{Subject: row.Subject, Value: row.Value, Number: float64(row.Score) + row.Votes})
		}
		slices.SortFunc(list, func(a, b judgment) int {
			return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Value, b.Value))
		})
		return list
	}
	return judgments{convert(r.Judgments), convert(r.Votes), convert(r.ModelVotes)}
}

func parametersArray(scorer string, part int) string { return fmt.Sprint(scorer, ".", part) }

// portable leaves out the folders, which may be moved, and makes the other paths absolute.
func portable(s Settings) Settings {
	s.Data, s.Model, s.Sample = "", "", false
	for _, path := range s.Files.Each() {
		if absolute, err := filepath.Abs(*path); *path != "" && err == nil {
			*path = absolute
		}
	}
	return s
}

func storeStack(d *training.Data, fitted stack.Stack) error {
	s := d.Settings
	h := header{
		Judged: d.Judged, Defaults: map[string]string{}, Seed: s.Seed, Target: s.Target, Mapping: s.Mapping,
		Clip: [2]int{s.Clip.Low, s.Clip.High}, Missing: d.Plan.Dropped,
	}
	judged := map[string]judgments{}
	for _, r := range d.Relations {
		h.Relations, h.Defaults[r.Name], judged[r.Name] = append(h.Relations, r.Name), d.DefaultScorer(r), judgmentsOf(r)
	}
	return putStack(d, h, fitted, map[string]any{"judgments": judged, "settings": portable(s)})
}

// putStack builds the stage from a stack and further arrays.
func putStack(builder knowledge.Builder, h header, fitted stack.Stack, arrays map[string]any) error {
	h.Scorers, arrays["header"] = map[string]stack.State{}, &h
	for name, f := range fitted {
		h.Scorers[name] = f.State
		for part, model := range f.Models {
			if parameters := model.Parameters(); parameters != nil {
				arrays[parametersArray(name, part)] = parameters
			}
		}
	}
	_, err := builder.Build(store.Spec{Name: stackStage, Settings: arrays}, func(w *store.Writer) error {
		for name, value := range arrays {
			w.PutValue(name, value)
		}
		return nil
	})
	return err
}

// A stored stack is read through these, whatever its format.
type stored struct {
	header header
	// definition is what a stored scorer's name stands for.
	definition func(name string) (stack.Definition, error)
	// decode fills the parameters of a scorer's part.
	decode func(scorer string, part int, into any)
	// judgedSubjects are those that the stack has seen, by relation and in order.
	judgedSubjects func() map[string][]string
	// settings is nil if they are not stored.
	settings func() Settings
	// judgments is nil in format 1.
	judgments func() map[string]judgments
}

func openStack(stage *store.Stage) stored {
	judged := func() (all map[string]judgments) {
		stage.Value("judgments", &all)
		return all
	}
	s := stored{
		judgments:  judged,
		definition: catalog.Current().Scorer,
		decode:     func(scorer string, part int, into any) { stage.Value(parametersArray(scorer, part), into) },
		settings: func() (s Settings) {
			stage.Value("settings", &s)
			return s
		},
		judgedSubjects: func() map[string][]string {
			subjects := map[string][]string{}
			for relation, j := range judged() {
				for _, one := range slices.Concat(j.Scores, j.Votes, j.ModelVotes) {
					subjects[relation] = append(subjects[relation], one.Subject)
				}
				slices.Sort(subjects[relation])
			}
			return subjects
		},
	}
	if stage.Value("header", &s.header); s.header.Packed {
		s.definition = s.header.packedDefinition
	}
	return s
}

// load adds a scorer to a stack, with the model and the members that serve one relation.
func (s stored) load(st stack.Stack, relation, name string) error {
	d, err := s.definition(name)
	if err != nil {
		return err
	}
	state, ok := s.header.Scorers[name]
	part := state.PartFor(relation)
	switch {
	case s.header.Missing[name] != nil:
		return s.header.Missing[name]
	case part < 0 && d.Learns != stack.Unsupervised:
		return &catalog.MissingError{Scorer: name, Lack: catalog.NoJudgments}
	case !ok:
		return &catalog.MissingError{Scorer: name, Lack: catalog.NotChosen}
	}
	model := d.Scorer.Empty(stack.Shape{Widths: state.Widths, Seed: s.header.Seed})
	if parameters := model.Parameters(); parameters != nil {
		s.decode(name, part, parameters)
	}
	state.Parts = state.Parts[part : part+1]
	st[name] = &stack.Fitted{Definition: d, State: state, Models: []stack.Model{model}}
	for _, member := range state.Parts[0].Members {
		if err := s.load(st, relation, member); err != nil {
			return err
		}
	}
	return nil
}
