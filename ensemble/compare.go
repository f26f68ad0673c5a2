package ensemble

import (
	"context"
	"errors"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/papers"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features/knowledge"
)

// Compare measures the model's scorers, and runs, on judgments that it should not have seen.
// The options are for the scorers that are no baselines.
func (m *Model) Compare(ctx context.Context, truth, runs []measures.File, names []string, options Options, observer pipeline.Observer) (*eval.Comparison, error) {
	for _, t := range truth {
		switch seen, err := m.seenRows(t); {
		case t.HasVotes():
			return nil, t.NeedsScores()
		case err != nil:
			return nil, err
		case 2*len(seen) > len(t.Rows):
			return nil, data.Position{File: t.Path}.Errorf("the model was trained on these judgments, so its figures on them mean nothing; cross-validate instead")
		case len(seen) > 0:
			observer.Log.Warn().Str("file", t.Path).Int("triples", len(seen)).Msg("the model was trained on some of these subjects, which flatters it")
		}
	}
	c := &eval.Comparison{}
	for _, name := range eval.WithBaselines(names) {
		own, isBaseline := options, slices.Contains(eval.Baselines(), name)
		if isBaseline {
			own = Options{}
		}
		own.Scorer = name
		subjects, err := m.measure(ctx, truth, own)
		if _, missing := errors.AsType[*catalog.MissingError](err); missing && isBaseline {
			continue
		} else if err != nil {
			return nil, err
		}
		c.Add(name, subjects)
	}
	return c, c.Finish(truth, runs, m.header.Seed)
}

func (m *Model) measure(ctx context.Context, truth []measures.File, options Options) (subjects []measures.Subject, err error) {
	for _, t := range truth {
		predictions, err := m.PredictRows(ctx, t.Relation, t.Rows, options)
		if err != nil {
			return nil, err
		}
		scores := make([]int, len(predictions))
		for i, p := range predictions {
			scores[i] = p.Score
		}
		subjects = append(subjects, measures.BySubject(t.Rows, scores, measures.Delta)...)
	}
	return subjects, nil
}

// seenRows returns the rows whose subject the stack was fitted on.
func (m *Model) seenRows(truth measures.File) (seen []data.Row, err error) {
	err = m.with(truth.Relation, func(r *knowledge.Relation) error {
		rows, err := pipeline.NewResolver(r, nil).Rows(truth.Rows)
		subjects := m.judgedSubjects()[r.Name]
		for i, row := range rows {
			if _, found := slices.BinarySearch(subjects, row.Subject); found {
				seen = append(seen, truth.Rows[i])
			}
		}
		return err
	})
	return seen, err
}

// A run is taken for a model's own if it repeats this share of its scores on at least so many
// triples. Out of fold, a scorer repeats about 0.7 of them; trained again, about 0.97.
const ownRunShare, ownRunTriples = 0.9, 20

// CheckRuns refuses a run that is this model's output on judgments that it was trained on.
func (m *Model) CheckRuns(ctx context.Context, truth, runs []measures.File) error {
	var seen []measures.File
	for _, t := range truth {
		if _, err := m.relationName(t.Relation); err != nil {
			continue
		}
		rows, err := m.seenRows(t)
		if err != nil {
			return err
		} else if 2*len(rows) > len(t.Rows) && len(rows) >= ownRunTriples {
			seen = append(seen, measures.File{Path: t.Path, Relation: t.Relation, Rows: rows})
		}
	}
	for _, t := range seen {
		for _, options := range m.supervisedSystems(t.Relation) {
			own, err := m.PredictRows(ctx, t.Relation, t.Rows, options)
			if err != nil {
				return err
			}
			for i, p := range own {
				t.Rows[i].Score = p.Score
			}
			for _, run := range runs {
				if subjects, err := measures.Evaluate([]measures.File{t}, []measures.File{run}, 0); err == nil && measures.Pool(subjects).ACC >= ownRunShare {
					return data.Position{File: run.Path}.Errorf("this is the output of a model that was trained on the judgments of %s, so its figures on them mean nothing; measure it on judgments that were held out", t.Path)
				}
			}
		}
	}
	return nil
}

// supervisedSystems lists the scorers that learned from a relation's judgments, and the default one under each mapping.
func (m *Model) supervisedSystems(relation string) (systems []Options) {
	relation, _ = m.relationName(relation)
	for _, name := range mapping.Names {
		systems = append(systems, Options{Mapping: name}, Options{Mapping: name, Clip: papers.TwoToFive})
	}
	for _, target := range mapping.Targets {
		systems = append(systems, Options{Target: target})
	}
	for _, d := range catalog.Current().Scorers {
		if d.Learns != stack.Unsupervised && d.Kind != stack.Baseline && m.header.Scorers[d.Name].PartFor(relation) >= 0 {
			systems = append(systems, Options{Scorer: d.Name})
		}
	}
	return systems
}
