package ensemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// A Model is a trained model, mapped into memory. Its methods are safe for concurrent use,
// except Close. It stays as it was loaded when its folder is trained again.
type Model struct {
	published *store.Published
	sources   *features.Sources
	stage     *store.Stage
	header    header

	mutex      sync.Mutex
	relations  map[string]*features.Relation
	predictors map[[2]string]*predictor
}

// Load maps the model in dir. Its cost does not depend on the size of the corpus.
func Load(dir string) (_ *Model, err error) {
	m := &Model{relations: map[string]*features.Relation{}, predictors: map[[2]string]*predictor{}}
	if m.published, err = store.Open(dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			m.Close()
		}
	}()
	defer store.Recover(&err)
	if m.stage, err = m.published.Stage(stackStage, "", nil); err != nil {
		return nil, err
	}
	m.stage.Value("header", &m.header)
	if m.sources, err = pipeline.OpenSources(m.published); err != nil {
		return nil, err
	}
	m.sources.Seed = m.header.Seed
	return m, nil
}

// Close unmaps the model. No call may be under way, and none may follow.
func (m *Model) Close() { m.published.Close() }

// Relations names those that the model can score.
func (m *Model) Relations() []string { return slices.Clone(m.header.Relations) }

// OnSample reports whether the model was trained on the embedded sample.
func (m *Model) OnSample() bool { return m.header.OnSample }

// Options choose how to score. The zero Options are the model's defaults.
type Options struct {
	// Scorer defaults to Ensemble or, for a relation without judgments, LabelFree.
	Scorer string
	// Mapping and Clip default to the scorer's own.
	Mapping mapping.Name
	Clip    mapping.Clip
	Target  mapping.Target
	// Articles holds text by title, for subjects whose article the model has not seen.
	Articles map[string]string
}

// Validate names the first option that is wrong for any model.
func (o Options) Validate() error {
	return cmp.Or(ValidateScorers(cmp.Or(o.Scorer, Ensemble)), o.Mapping.Validate(), o.Target.Validate())
}

func (m *Model) relation(typed string) (*features.Relation, error) {
	i := slices.Index(m.header.Relations, typed)
	if i < 0 {
		i = slices.IndexFunc(m.header.Relations, func(name string) bool { return data.Fold(name) == data.Fold(typed) })
	}
	if i < 0 {
		return nil, fmt.Errorf("the model has no relation %q; it has %s", typed, strings.Join(m.header.Relations, ", "))
	}
	name := m.header.Relations[i]
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.relations[name] == nil {
		r, err := pipeline.OpenRelation(m.sources, name)
		if err != nil {
			return nil, err
		}
		m.relations[name] = r
	}
	return m.relations[name], nil
}

// A predictor runs one scorer on one relation, and computes no feature that it does not read.
type predictor struct {
	*extractor
	scorer string
	stack  stack
}

func (m *Model) predictor(relation string, o Options) (*predictor, mapping.Mapping, error) {
	if err := o.Validate(); err != nil {
		return nil, mapping.Mapping{}, err
	}
	r, err := m.relation(relation)
	if err != nil {
		return nil, mapping.Mapping{}, err
	}
	name := cmp.Or(o.Scorer, Ensemble)
	if name == Ensemble {
		if o.Mapping == "" && o.Target == "" {
			o.Mapping = m.header.Mapping
		}
		o.Clip = cmp.Or(o.Clip, mapping.Clip{Low: m.header.ClipLow, High: m.header.ClipHigh})
		if !slices.Contains(m.header.Judged, r.Name) {
			name = LabelFree
		}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	key := [2]string{r.Name, name}
	if m.predictors[key] == nil {
		if m.predictors[key], err = m.newPredictor(r, name); err != nil {
			return nil, mapping.Mapping{}, err
		}
	}
	p := m.predictors[key]
	return p, p.stack[name].mapping(o.Mapping, o.Clip, cmp.Or(o.Target, m.header.Target)), nil
}

func (m *Model) newPredictor(r *features.Relation, name string) (p *predictor, err error) {
	p = &predictor{scorer: name, stack: stack{}}
	if err := m.load(p.stack, r.Name, name); err != nil {
		return nil, err
	}
	var needed []string
	plausible := p.stack[name].scorer.plausible
	if plausible {
		needed = slices.Clone(m.header.Gate)
	}
	for _, f := range p.stack {
		needed = append(needed, f.Columns...)
	}
	families := familiesOf(needed, allFamilies(m.header.Judged, m.header.Seed))
	if p.extractor, err = newExtractor(r, families); err == nil && plausible {
		err = p.openGate()
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// load adds a scorer to a stack, with those of its members that have any weight.
func (m *Model) load(st stack, relation, name string) error {
	s, _ := catalog(scorers).find(name)
	stored, ok := m.header.Scorers[name]
	if !ok {
		return lacksInput(name)
	} else if s.needsJudgments() && !slices.Contains(m.header.Judged, relation) {
		return fmt.Errorf("the scorer %s needs judgments, and %s was trained without enough; try %s", name, relation, LabelFree)
	}
	f, slot := &fitted{scorer: s, state: stored.State}, s.slot(relation)
	st[name] = f
	if s.learner != nil {
		model := s.learner(shape{f.Widths, m.header.Seed}).Empty()
		m.stage.Value(learnerArray(name, slices.Index(stored.Slots, slot)), model)
		f.learned = map[string]models.Model{slot: model}
	}
	for i, member := range f.Blends[slot].Members {
		if f.Blends[slot].Weights[i] != 0 {
			if err := m.load(st, relation, member); err != nil {
				return err
			}
		}
	}
	return nil
}
