package ensemble

import (
	"cmp"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/models"
)

// A stack holds all that has been learned from one set of judgments, by scorer.
type stack map[string]*fitted

// fitted is a scorer that is ready to run.
type fitted struct {
	scorer scorer
	// learned is by relation, or under "" if one serves them all.
	learned map[string]models.Model
	state
}

// state is the part of a fitted scorer that is plain data.
type state struct {
	Columns []string
	Widths  []int
	// Blends is keyed as learned is.
	Blends      map[string]blend
	Calibration mapping.Calibration
	// Chosen is the best mapping for each target, if the scorer has none of its own.
	Chosen map[mapping.Target]mapping.Name
}

// A blend is a linear combination of scorers.
type blend struct {
	Members   []string
	Weights   []float64
	Intercept float64
}

// slot is the key under which a scorer keeps what it has learned for a relation.
func (s scorer) slot(relation string) string {
	if s.perRelation {
		return relation
	}
	return ""
}

// estimates holds a scorer's output for each value of each group.
type estimates [][]mapping.Estimate

// A run computes scorers' estimates for some groups, each scorer once.
type run struct {
	stack  stack
	layout layout
	groups []*group
	done   map[string]estimates
	// inputs are the last learner's. Most learners have the same.
	inputs struct {
		slot    string
		columns []string
		rows    [][]float64
	}
}

func (st stack) run(layout layout, groups []*group) *run {
	return &run{stack: st, layout: layout, groups: groups, done: map[string]estimates{}}
}

func (r *run) estimates(name string) estimates {
	if e, ok := r.done[name]; ok {
		return e
	}
	f := r.stack[name]
	var e estimates
	switch {
	case f.scorer.rule != nil:
		selected := r.layout.selection(f.Columns)
		for _, g := range r.groups {
			e = append(e, f.scorer.rule(selected.of(g.rows)))
		}
	case f.scorer.learner != nil:
		e = r.predict(f)
	default:
		e = r.combine(f)
	}
	if f.scorer.plausible {
		for i, g := range r.groups {
			scores := make([]float64, len(g.values))
			for place, estimate := range e[i] {
				only, doubt := g.adjustments(place, estimate.Score)
				scores[place] = estimate.Score + only + doubt
			}
			e[i] = mapping.Among(scores)
		}
	}
	r.done[name] = e
	return e
}

func inRange(score float64) float64 { return min(max(score, 0), data.MaxScore) }

// predict hands each model all its rows at once.
func (r *run) predict(f *fitted) estimates {
	e := make(estimates, len(r.groups))
	for slot, model := range f.learned {
		rows := r.rowsFor(f, slot)
		scores := make([]float64, len(rows))
		model.Predict(scores, rows)
		for i, score := range scores {
			scores[i] = inRange(score)
		}
		for i, g := range r.groups {
			if f.scorer.slot(g.relation) == slot {
				e[i], scores = mapping.Among(scores[:len(g.rows)]), scores[len(g.rows):]
			}
		}
	}
	return e
}

func (r *run) rowsFor(f *fitted, slot string) [][]float64 {
	if last := &r.inputs; last.slot != slot || !slices.Equal(last.columns, f.Columns) {
		var rows [][]float64
		for _, g := range r.groups {
			if f.scorer.slot(g.relation) == slot {
				rows = append(rows, g.rows...)
			}
		}
		last.slot, last.columns, last.rows = slot, f.Columns, r.layout.selection(f.Columns).of(rows)
	}
	return r.inputs.rows
}

func (r *run) combine(f *fitted) estimates {
	e := make(estimates, len(r.groups))
	for i, g := range r.groups {
		b, scores := f.Blends[f.scorer.slot(g.relation)], make([]float64, len(g.values))
		for m, name := range b.Members {
			if b.Weights[m] == 0 {
				continue
			}
			for place, estimate := range r.estimates(name)[i] {
				scores[place] += b.Weights[m] * estimate.Score
			}
		}
		for place, score := range scores {
			scores[place] = inRange(score + b.Intercept)
		}
		e[i] = mapping.Among(scores)
	}
	return e
}

// mapping is the scorer's own, except for what the caller has given.
func (f *fitted) mapping(name mapping.Name, clip mapping.Clip, target mapping.Target) mapping.Mapping {
	if name == "" {
		name, clip = cmp.Or(f.scorer.mapping, f.Chosen[target]), cmp.Or(clip, f.scorer.clip)
	}
	return mapping.Mapping{Name: name, Clip: clip, Calibration: f.Calibration, Target: target}
}
