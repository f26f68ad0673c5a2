package stack

import (
	"slices"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/features"
)

// A Run computes scorers' estimates for some groups, each scorer once. It belongs to one goroutine.
type Run struct {
	*Runner
	groups []*Group
	done   map[string]Estimates
	// last is the latest table without members, and lastNumbers its groups. Most learners read the same.
	last        Table
	lastNumbers []int
}

// Run starts on groups whose rows are laid out as the schema says.
func (r *Runner) Run(groups ...*Group) *Run {
	return &Run{Runner: r, groups: groups, done: map[string]Estimates{}}
}

// Estimates has none for the groups of a relation that the scorer does not serve.
func (r *Run) Estimates(name string) Estimates {
	if e, ok := r.done[name]; ok {
		return e
	}
	f, all := r.stack[name], make(Estimates, len(r.groups))
	for p, part := range f.Parts {
		r.score(all, f, f.Models[p], part.Members, r.where(func(_ int, g *Group) bool { return part.serves(g.Relation) }))
	}
	r.done[name] = all
	return all
}

func (r *Run) where(keep func(number int, g *Group) bool) (numbers []int) {
	for i, g := range r.groups {
		if keep(i, g) {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// score writes a model's adjusted estimates for the groups with these numbers.
func (r *Run) score(dst Estimates, f *Fitted, model Model, members []string, numbers []int) {
	if numbers == nil {
		return
	}
	for i, e := range model.Score(r.table(f, members, numbers)) {
		if dst[numbers[i]] = e; f.Adjustments == nil {
			continue
		}
		scores := make([]float64, len(e))
		for place, row := range r.groups[numbers[i]].Rows {
			scores[place] = r.adjust(f, row, e[place].Score, func(string, float64) {})
		}
		dst[numbers[i]] = mapping.Among(scores)
	}
}

func (r *Run) adjust(f *Fitted, row []float64, score float64, visit func(name string, points float64)) float64 {
	for k, a := range f.Adjustments {
		points := a.Points(r.adjustments[f.Name][k].Of([][]float64{row})[0], score)
		visit(a.Name, points)
		score += points
	}
	return score
}

func (r *Run) table(f *Fitted, members []string, numbers []int) Table {
	if members == nil && slices.Equal(r.last.Columns, f.Columns) && slices.Equal(r.lastNumbers, numbers) {
		return r.last
	}
	t, count := Table{Columns: slices.Concat(f.Columns, members), Groups: make([]Group, len(numbers))}, 0
	for _, number := range numbers {
		count += len(r.groups[number].Rows)
	}
	t.Rows = features.NewRows(count, len(t.Columns))
	rest, inputs := t.Rows, r.inputs[f.Name]
	for i, number := range numbers {
		g := *r.groups[number]
		for place, row := range g.Rows {
			inputs.Copy(rest[place], row)
		}
		for m, member := range members {
			for place, e := range r.Estimates(member)[number] {
				rest[place][len(inputs)+m] = e.Score
			}
		}
		g.Rows, rest = rest[:len(g.Rows)], rest[len(g.Rows):]
		t.Groups[i] = g
	}
	// A scorer that samples has columns of its own, which must not push out the table that the others share.
	if members == nil && f.MaxGroups == 0 {
		r.last, r.lastNumbers = t, numbers
	}
	return t
}

// Shares splits the score of one value of a group. They add up to it.
func (r *Run) Shares(name string, group, place int) []Share {
	f, g := r.stack[name], r.groups[group]
	p := f.PartFor(g.Relation)
	t := r.table(f, f.Parts[p].Members, []int{group})
	score := f.Models[p].Score(t)[0][place].Score
	shares := []Share{Weighted(name, 1, score)}
	if explainer, ok := f.Models[p].(Explainer); ok {
		shares = explainer.Shares(t, place)
	}
	rest := score
	for _, s := range shares {
		rest -= s.Points
	}
	shares = appendPoints(shares, "kept within 0..7", rest)
	r.adjust(f, g.Rows[place], score, func(name string, points float64) { shares = appendPoints(shares, name, points) })
	return shares
}
