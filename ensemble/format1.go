package ensemble

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/internal/store"
)

// header1 is the header of format 1. That format has no judgments, so its stack cannot be fitted
// again: it is read as it is, and gives its subjects the scores that it always gave.
type header1 struct {
	Relations, Judged []string
	JudgedSubjects    map[string][]string
	Seed              uint64
	Target            mapping.Target
	Mapping           mapping.Name
	ClipLow, ClipHigh int
	Scorers           map[string]scorer1
}

type scorer1 struct {
	State struct {
		Columns []string
		Widths  []int
		// Blends are by relation, or under "" if one serves all. Slots names the learners likewise.
		Blends      map[string]stack.Blend
		Calibration mapping.Calibration
		// Chosen is the mapping that cross-validation chose for each target.
		Chosen map[mapping.Target]mapping.Name
	}
	Slots []string
}

func migrateStack1(stage *store.Stage) stored {
	var old header1
	stage.Value("header", &old)
	s := stored{
		header: header{
			Relations: old.Relations, Judged: old.Judged, Defaults: map[string]string{}, Seed: old.Seed, Target: old.Target,
			Mapping: old.Mapping,
			Clip:    [2]int{old.ClipLow, old.ClipHigh}, Scorers: map[string]stack.State{},
		},
		definition:     old.definition,
		judgedSubjects: func() map[string][]string { return old.JudgedSubjects },
		decode: func(scorer string, part int, into any) {
			if blend, ok := into.(*stack.Blend); ok {
				*blend = old.Scorers[scorer].State.Blends[old.Scorers[scorer].slots()[part]]
			} else {
				stage.Value(parametersArray(scorer, part), into)
			}
		},
	}
	for _, relation := range old.Relations {
		if s.header.Defaults[relation] = catalog.LabelFree; slices.Contains(old.Judged, relation) {
			s.header.Defaults[relation] = catalog.Ensemble
		}
	}
	for name, scorer := range old.Scorers {
		if d, err := old.definition(name); err == nil {
			s.header.Scorers[name] = scorer.migrate(d, old.Judged)
		}
	}
	return s
}

func (h header1) definition(name string) (stack.Definition, error) {
	if name == catalog.LabelFree {
		return catalog.EqualVotes(name), nil
	}
	d, err := catalog.Current().Scorer(name)
	d.Mapping = cmp.Or(h.Scorers[name].State.Chosen[h.Target], d.Mapping)
	return d, err
}

func (s scorer1) slots() []string {
	return slices.AppendSeq(slices.Clone(s.Slots), slices.Values(slices.Sorted(maps.Keys(s.State.Blends))))
}

// renamed1 has the signals that have moved to another family.
var renamed1 = strings.NewReplacer("identity.value", "hash.value", "identity.draw", "hash.draw")

func (s scorer1) migrate(d stack.Definition, judged []string) stack.State {
	state := stack.State{Widths: s.State.Widths, Calibration: s.State.Calibration}
	for _, column := range s.State.Columns {
		if column != "" { // an optional signal that was absent
			state.Columns = append(state.Columns, renamed1.Replace(column))
		}
	}
	if _, isRule := d.Scorer.(stack.Rule); isRule {
		state.Columns = d.Inputs
	}
	if d.Learns == stack.Unsupervised {
		state.Parts = []stack.Part{{}}
	}
	for _, slot := range s.slots() {
		blend := s.State.Blends[slot]
		part := stack.Part{Relations: judged, Members: blend.Used()}
		if slot != "" {
			part.Relations = []string{slot}
		}
		state.Parts = append(state.Parts, part)
	}
	return state
}
