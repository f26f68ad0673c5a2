package ensemble

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

const stackStage = "stack"

// header is the stored description of a model. Beside it, its stage has an array SCORER.N for
// the learner of each scorer's Nth slot, so that a query decodes only those that it runs.
type header struct {
	Relations, Judged []string
	// JudgedSubjects are those that the stack has seen, by relation and in order.
	JudgedSubjects map[string][]string
	Seed           uint64
	Target         mapping.Target
	Mapping        mapping.Name
	ClipLow        int
	ClipHigh       int
	OnSample       bool
	// Gate names the columns that the plausibility gates read.
	Gate    []string
	Scorers map[string]storedScorer
}

type storedScorer struct {
	State state
	Slots []string
}

func learnerArray(scorer string, slot int) string { return fmt.Sprint(scorer, ".", slot) }

// Train runs every stage, cross-validates, fits the final stack and publishes the model with
// report.json. If draw is not nil, it writes report.html; package report has one.
func Train(settings Settings, observer pipeline.Observer, draw func(io.Writer, *Report) error) (report *Report, err error) {
	err = withTrainer(settings, observer, func(t *trainer) error {
		if err := t.prepare(scorers); err != nil {
			return err
		}
		v, err := t.validate()
		if err != nil {
			return err
		}
		report = v.report()
		final := t.fitter.unfitted()
		if len(t.groups) > 0 {
			if final, err = t.fitter.fit(t.groups); err != nil {
				return err
			}
			b := final[Ensemble].Blends[""]
			for m, name := range b.Members {
				report.Weights = append(report.Weights, Weight{name, b.Weights[m]})
			}
		}
		if err := t.storeStack(final); err != nil {
			return err
		}
		return t.publish(report, draw)
	})
	return report, err
}

func (t *trainer) storeStack(final stack) error {
	h := header{
		Judged: t.fitter.relations, Seed: t.settings.Seed, Target: t.settings.Target, Mapping: t.settings.Mapping,
		ClipLow: t.settings.Clip.Low, ClipHigh: t.settings.Clip.High, OnSample: t.onSample,
		JudgedSubjects: map[string][]string{}, Scorers: map[string]storedScorer{},
	}
	for _, r := range t.relations {
		h.Relations = append(h.Relations, r.Name)
	}
	for _, g := range t.groups {
		h.JudgedSubjects[g.relation] = append(h.JudgedSubjects[g.relation], g.subject)
	}
	h.Gate = t.extractors[0].gate.Columns
	learners := map[string]models.Model{}
	for name, f := range final {
		slots := slices.Sorted(maps.Keys(f.learned))
		h.Scorers[name] = storedScorer{f.state, slots}
		for i, slot := range slots {
			learners[learnerArray(name, i)] = f.learned[slot]
		}
	}
	_, err := t.Stage(stackStage, store.Key(h, learners), func(w *store.Writer) error {
		w.PutValue("header", h)
		for name, model := range learners {
			w.PutValue(name, model)
		}
		return nil
	})
	return err
}

// publish draws the reports first, so that a failure there leaves the old model in place.
func (t *trainer) publish(report *Report, draw func(io.Writer, *Report) error) error {
	pages := map[string]*bytes.Buffer{"report.json": {}}
	encoder := json.NewEncoder(pages["report.json"])
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(report); err != nil {
		return err
	}
	if draw != nil {
		pages["report.html"] = &bytes.Buffer{}
		if err := draw(pages["report.html"], report); err != nil {
			return err
		}
	}
	if err := t.Folder.Publish(); err != nil {
		return err
	}
	if draw == nil {
		_ = os.Remove(filepath.Join(t.settings.Model, "report.html")) // it is of the model before, if there is one
	}
	for name, page := range pages {
		err := store.WriteFile(filepath.Join(t.settings.Model, name), func(w io.Writer) error {
			_, err := page.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
