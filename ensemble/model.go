package ensemble

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
)

// ErrClosed is the error of a call on a Model that has been closed.
var ErrClosed = errors.New("the model is closed")

// A Model is a trained model, mapped into memory. It is safe for concurrent use, and stays as it
// was loaded when its folder is trained again.
type Model struct {
	// builtin is set for the model in the program, which has nothing else.
	builtin *builtin

	stored
	resources *knowledge.Resources

	// calls is held for reading by each call, so that Close waits for them.
	calls     sync.RWMutex
	published *store.Published

	cache      sync.Mutex
	relations  map[string]*knowledge.Relation
	predictors map[[2]string]*predictor
}

func newModel() *Model {
	return &Model{relations: map[string]*knowledge.Relation{}, predictors: map[[2]string]*predictor{}}
}

// Load maps the model in dir, or reads the pack of that name. Its cost does not depend on the size of the corpus.
func Load(dir string) (_ *Model, err error) {
	m := newModel()
	defer func() {
		if err != nil {
			m.Close()
		}
	}()
	defer store.Guard(&err)()
	if m.published, err = store.Open(dir); err != nil {
		return nil, err
	}
	if stage := store.Require(m.published, stackStage); m.published.Format == 1 {
		m.stored = migrateStack1(stage)
	} else {
		m.stored = openStack(stage)
	}
	m.resources = knowledge.OpenResources(m.published, m.header.Seed)
	return m, nil
}

// Close waits for the calls that are under way, and unmaps the model. Later calls return ErrClosed.
func (m *Model) Close() {
	m.calls.Lock()
	defer m.calls.Unlock()
	if m.published != nil {
		m.published.Close()
		m.published = nil
	}
}

// Relations names those that the model can score.
func (m *Model) Relations() []string { return slices.Clone(m.header.Relations) }

// Relation spells a relation as the model does. "" stands for the only one, and is a *RequestError if there are several.
func (m *Model) Relation(typed string) (string, error) {
	switch all := m.header.Relations; {
	case m.builtin != nil:
		return "", ErrBuiltin
	case typed != "":
		return m.relationName(typed)
	case len(all) > 1:
		return "", &RequestError{"there is no relation; name one of " + strings.Join(all, ", ")}
	default:
		return all[0], nil
	}
}

// read runs work, which may read the model's files. It must not be nested.
func (m *Model) read(work func() error) (err error) {
	m.calls.RLock()
	defer m.calls.RUnlock()
	if m.builtin != nil {
		return ErrBuiltin
	} else if m.published == nil {
		return ErrClosed
	}
	defer store.Guard(&err)()
	// Zeros from a file that was cut short can also derail work, so this comes first among its faults.
	defer m.published.CheckEnds()
	return work()
}

// with is read for one relation.
func (m *Model) with(relation string, work func(*knowledge.Relation) error) error {
	return m.read(func() error {
		r, err := m.relation(relation)
		if err != nil {
			return err
		}
		return work(r)
	})
}

func (m *Model) relationName(typed string) (string, error) {
	i := slices.Index(m.header.Relations, typed)
	if i < 0 {
		i = slices.IndexFunc(m.header.Relations, func(name string) bool { return data.Fold(name) == data.Fold(typed) })
	}
	if i < 0 {
		return "", &UnknownRelationError{typed, m.Relations()}
	}
	return m.header.Relations[i], nil
}

func (m *Model) relation(typed string) (*knowledge.Relation, error) {
	name, err := m.relationName(typed)
	if err != nil {
		return nil, err
	}
	m.cache.Lock()
	defer m.cache.Unlock()
	if m.relations[name] == nil {
		m.relations[name] = knowledge.LoadRelation(m.resources, name)
	}
	return m.relations[name], nil
}

// Neighbors lists the nearest words and entities in the trained embedding or, if glove is set,
// the nearest words among the GloVe vectors: the two sides of Table 1 in Chen et al. (2017).
func (m *Model) Neighbors(query string, count int, glove bool) (neighbors []embedding.Neighbor, err error) {
	err = m.read(func() error {
		space := m.resources.Embedding
		if glove {
			space = m.resources.Words
		}
		if space == nil {
			return ErrNoVectors
		}
		neighbors, err = embedding.Neighbors(space, m.resources.Index, query, count)
		return err
	})
	return neighbors, err
}
