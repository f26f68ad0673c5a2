package ensemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/sample"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
)

// A relation needs this many judgments for a combiner that can be trusted.
const (
	MinJudgedTriples  = 50
	MinJudgedSubjects = 15
)

// A trainer is a data folder whose stages are all there, with its judged triples' features.
type trainer struct {
	*pipeline.Workspace
	settings   Settings
	onSample   bool
	relations  []pipeline.Relation
	extractors []*extractor
	fitter     fitter
	// groups are in order of relation and subject.
	groups []*group
	notes  []string
}

// withTrainer calls work while it holds the model folder's lock.
func withTrainer(settings Settings, observer pipeline.Observer, work func(*trainer) error) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	return pipeline.With(settings.Settings, observer, func(w *pipeline.Workspace) (err error) {
		t := &trainer{Workspace: w, settings: settings, onSample: sample.Is(settings.Data)}
		if t.relations, err = w.Relations(); err != nil {
			return err
		}
		if t.onSample {
			t.note("This is the embedded sample. Its scores are model-labelled, so figures on it say nothing about accuracy.")
		}
		return work(t)
	})
}

func (t *trainer) note(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

func countSubjects(rows []data.Row) int {
	subjects := map[string]bool{}
	for _, row := range rows {
		subjects[row.Subject] = true
	}
	return len(subjects)
}

// chooseJudged picks the relations that have enough judgments.
func (t *trainer) chooseJudged() (judged []string, err error) {
	for _, r := range t.relations {
		switch triples, subjects := len(r.Judgments), countSubjects(r.Judgments); {
		case triples == 0:
			t.note("%s has no judgments: it is scored by %s, and has no cross-validation figures.", r.Name, LabelFree)
		case triples < MinJudgedTriples || subjects < MinJudgedSubjects:
			t.note("%s has too few judgments to fit the combiner (%d triples of %d subjects; it takes %d of %d): it is scored by %s, and has no cross-validation figures.",
				r.Name, triples, subjects, MinJudgedTriples, MinJudgedSubjects, LabelFree)
		case subjects < t.settings.Folds:
			return nil, fmt.Errorf("%s has %d judged subjects, too few for %d folds; lower --folds", r.Name, subjects, t.settings.Folds)
		default:
			judged = append(judged, r.Name)
		}
	}
	return judged, nil
}

// prepare opens the feature families that the scorers need, and extracts the judged triples.
func (t *trainer) prepare(wanted catalog, more ...features.Family) error {
	judged, err := t.chooseJudged()
	if err != nil {
		return err
	}
	families := append(allFamilies(judged, t.settings.Seed), more...)
	families = slices.DeleteFunc(families, func(f features.Family) bool {
		return slices.Contains(OptionalFamilies(), f.Name) && !slices.Contains(t.settings.With, f.Name)
	})
	wanted, _ = wanted.usable(families)
	families = slices.DeleteFunc(families, func(f features.Family) bool { return f.NeedsFacts && t.relations[0].Graph.Summary.Facts == 0 })
	usable, dropped := wanted.usable(families)
	if dropped != nil {
		t.note("There are no facts, so these scorers drop out: %s.", strings.Join(dropped, ", "))
	}
	if t.settings.Combiner == Average {
		usable = usable.averaged()
	}
	for _, r := range t.relations {
		e, err := newExtractor(r.Relation, families)
		if err == nil {
			err = e.openGate()
		}
		if err != nil {
			return err
		}
		t.extractors = append(t.extractors, e)
		if slices.Contains(judged, r.Name) {
			groups, err := e.judgedGroups(r.Judgments)
			if err != nil {
				return err
			}
			t.groups = append(t.groups, groups...)
		}
	}
	e := t.extractors[0]
	t.fitter = fitter{usable, judged, e.set.Columns, e.layout, t.settings.Without, t.settings.Seed}
	return nil
}

// judgedGroups sorts the judgments, so that their order in the file changes nothing.
func (e *extractor) judgedGroups(judgments []data.Row) ([]*group, error) {
	slices.SortFunc(judgments, func(a, b data.Row) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Value, b.Value))
	})
	subjects, err := bySubject(judgments)
	groups := make([][]*group, len(subjects))
	parallel.For(len(subjects), func(i int) {
		groups[i] = slices.Collect(e.groups(e.relation.Subject(judgments[subjects[i][0]].Subject), judgments, subjects[i]))
	})
	return slices.Concat(groups...), err
}
