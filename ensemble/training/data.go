// Package training takes a data folder to the point where a stack can be fitted: it chooses the
// scorers, builds the stages that they read, and extracts the judged triples.
package training

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/group"
)

// A relation needs this many scores for an ensemble that can be trusted.
const (
	MinJudgedTriples  = 50
	MinJudgedSubjects = 15
)

// innerSubjects are enough for the few weights of a combiner and a calibration.
const innerSubjects = 400

// Data is a data folder whose stages are there, with its judged triples' signals.
type Data struct {
	*pipeline.Workspace
	Settings  Settings
	Relations []pipeline.Relation
	// Judged names the relations that have enough scores for the ensemble.
	Judged []string
	Notes  []string

	// The rest is set by Prepare.
	Plan       catalog.Plan
	Fitter     stack.Fitter
	Extractors []*extract.Extractor
	// Groups have scores or votes. Those of a subject that have scores follow each other.
	Groups []*extract.Group
}

// With runs the stages that every scorer needs, and calls work while it holds the model folder's lock.
func With(ctx context.Context, settings Settings, observer pipeline.Observer, work func(*Data) error) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	return pipeline.With(ctx, settings.Settings, observer, func(w *pipeline.Workspace) (err error) {
		d := &Data{Workspace: w, Settings: settings}
		if d.Relations, err = w.Relations(); err != nil {
			return err
		}
		if w.OnSample {
			d.note("This is the embedded sample. Its scores are model-labelled, so figures on it say nothing about accuracy.")
		}
		if err := d.chooseJudged(); err != nil {
			return err
		}
		return work(d)
	})
}

func (d *Data) note(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// CountSubjects counts the different subjects of some rows.
func CountSubjects(rows []data.Row) int {
	return len(group.Numbers(rows, func(row data.Row) string { return row.Subject }))
}

func (d *Data) chooseJudged() error {
	for _, r := range d.Relations {
		triples, subjects, voted := len(r.Judgments), CountSubjects(r.Judgments), CountSubjects(Votes(r))
		switch {
		case voted == 0:
			d.note("%s has no judgments: it is scored by %s, and has no cross-validation figures.", r.Name, catalog.LabelFree)
		case triples >= MinJudgedTriples && subjects >= MinJudgedSubjects:
			if d.Judged = append(d.Judged, r.Name); subjects < d.Settings.Folds {
				return fmt.Errorf("%s has %d judged subjects, too few for %d folds; use fewer folds", r.Name, subjects, d.Settings.Folds)
			}
		case triples > 0:
			d.note("%s has too few judgments for the ensemble (%d triples of %d subjects; it takes %d of %d): they count as votes, and it is scored by %s.",
				r.Name, triples, subjects, MinJudgedTriples, MinJudgedSubjects, catalog.Ranker)
		}
		if voted > 0 && voted < d.Settings.Folds {
			d.note("%s has too few judged subjects for %d folds, so its scorer, %s, has no cross-validation figures.", r.Name, d.Settings.Folds, d.DefaultScorer(r))
		}
		if labelled := voted - len(ByPeople(r)); labelled > 0 {
			d.note("%s has model-labelled votes on %d subjects.", r.Name, labelled)
		}
	}
	return nil
}

// DefaultScorer names the one that scores a relation unless another is asked for.
func (d *Data) DefaultScorer(r pipeline.Relation) string {
	switch {
	case slices.Contains(d.Judged, r.Name):
		return catalog.Ensemble
	case HasVotes(r):
		return catalog.Ranker
	}
	return catalog.LabelFree
}

// Usual names the scorers of a training: all if the ensemble is among them, and else just the
// baselines, the defaults and those that the settings add.
func (d *Data) Usual() []string {
	all := catalog.Current()
	if d.Judged != nil {
		return all.ScorerNames()
	}
	return slices.Concat(all.ScorerNames(stack.Baseline), []string{catalog.LabelFree, catalog.Ranker}, d.Settings.Scorers)
}

// Prepare builds what the named scorers of a catalog read, and extracts the judged triples.
// It fails if one of those that are required cannot be had.
func (d *Data) Prepare(from catalog.Catalog, scorers, required []string) error {
	graph, err := d.Graph()
	if err != nil {
		return err
	}
	s := d.Settings
	d.Plan = from.Plan(catalog.Request{
		Scorers: scorers, With: s.With, Without: s.Without, Average: s.Combiner == Average,
		Judged: d.Judged, HasVotes: slices.ContainsFunc(d.Relations, HasVotes), Facts: graph.Summary.Facts > 0,
	})
	var factless []string
	for _, name := range from.ScorerNames() {
		if missing := d.Plan.Dropped[name]; missing != nil && slices.Contains(required, name) {
			return missing
		} else if missing != nil && missing.Lack == catalog.NoFacts {
			factless = append(factless, name)
		}
	}
	if factless != nil {
		d.note("There are no facts, so these scorers drop out: %s.", strings.Join(factless, ", "))
	}
	opened, err := d.Provide(d.Relations, knowledge.Needs(d.Plan.Families...))
	if err != nil {
		return err
	}
	for i, r := range d.Relations {
		if err := d.extract(r, opened[i]); err != nil {
			return err
		}
	}
	d.Fitter = stack.Fitter{Definitions: d.Plan.Scorers, Schema: d.Extractors[0].Schema, Hidden: s.Without, Seed: s.Seed, InnerSubjects: innerSubjects}
	return nil
}

func (d *Data) extract(r pipeline.Relation, opened *knowledge.Relation) error {
	for _, family := range d.Plan.Families {
		if err := family.Fit(opened, d.Workspace); err != nil {
			return err
		}
	}
	e, err := extract.New(opened, d.Plan.Families, catalog.Names(d.Plan.Families))
	if err != nil {
		return err
	}
	var scored []*extract.Group
	if slices.Contains(d.Judged, r.Name) {
		if scored, err = e.Scored(r.Judgments); err != nil {
			return err
		}
	}
	voted, err := e.Voted(Votes(r), scored)
	d.Extractors, d.Groups = append(d.Extractors, e), slices.Concat(d.Groups, scored, voted)
	return err
}
