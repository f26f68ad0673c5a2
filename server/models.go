package server

import (
	"context"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/VictoriaMetrics/metrics"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/judge"
)

const watchEvery = 500 * time.Millisecond

// A served model has beside it what is derived from it. A request uses one from start to end.
type served struct {
	*ensemble.Model
	id     string
	loaded time.Time
	names  func() (*names, error)
	// rankings holds the top subjects of the values that were last asked for.
	rankings *lru.Cache[ensemble.Filter, *rankingJob]
	// rankers bounds the rankings under way, since they outlive their requests.
	rankers chan struct{}
	// queues is empty without a data folder.
	queues []*judge.Queue

	// users is held for reading by each request, and for writing, for good, once another model is served.
	users sync.RWMutex
}

// models holds the one that is served, and puts a newly trained one in its place.
type models struct {
	config  Config
	current atomic.Pointer[served]

	swaps, failures *metrics.Counter
	loading         sync.Mutex
	// seen describes the model's files as they were before the last attempt to load them.
	seen    []os.FileInfo
	closing sync.WaitGroup
}

func openModels(config Config, set *metrics.Set) (*models, error) {
	m := &models{config: config, swaps: set.NewCounter("triplescore_model_swaps_total"), failures: set.NewCounter("triplescore_model_load_failures_total")}
	m.seen = m.stat()
	first, err := m.load()
	m.current.Store(first)
	return m, err
}

func (m *models) load() (_ *served, err error) {
	s, settings := &served{Model: ensemble.Builtin(), loaded: time.Now(), rankers: make(chan struct{}, parallel.Threads())}, m.config.Settings
	if settings.Model != "" {
		if s.Model, err = ensemble.Load(settings.Model); err != nil {
			return nil, err
		}
	}
	s.id, s.names = s.ID(), sync.OnceValues(func() (*names, error) { return indexNames(s.Model) })
	if s.rankings, err = lru.New[ensemble.Filter, *rankingJob](cachedRankings); err == nil {
		err = m.prepare(s)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// prepare runs each relation's scorer once, so that no request waits for it to load or finds it broken.
func (m *models) prepare(s *served) error {
	relations := s.Relations()
	if len(relations) == 0 {
		relations = []string{""}
	}
	for _, relation := range relations {
		if _, err := s.Score(ensemble.Request{Relation: relation, Text: "A text.", Values: []string{"text"}}, m.config.Options); err != nil {
			return err
		}
	}
	if m.config.Settings.Data == "" {
		return nil
	}
	settings, err := s.TrainedWith(m.config.Settings)
	for i := 0; i < len(relations) && err == nil; i++ {
		var q *judge.Queue
		q, err = judge.Open(s.Model, settings, relations[i])
		s.queues = append(s.queues, q)
	}
	return err
}

// use keeps the present model open for the length of work.
func (m *models) use(work func(*served) error) error {
	for {
		// The lock of a model is refused only once its successor is there.
		if s := m.current.Load(); s.users.TryRLock() {
			defer s.users.RUnlock()
			return work(s)
		}
	}
}

func (m *models) stat() (files []os.FileInfo) {
	for _, path := range []string{m.config.Settings.Model, store.ManifestPath(m.config.Settings.Model)} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			files = append(files, info)
		}
	}
	return files
}

func unchanged(a, b os.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// refresh takes up a new model, if there is one. On an error the old one stays.
func (m *models) refresh() error {
	m.loading.Lock()
	defer m.loading.Unlock()
	now := m.stat()
	if slices.EqualFunc(now, m.seen, unchanged) {
		return nil
	}
	m.seen = now
	next, err := m.load()
	if err != nil {
		m.failures.Inc()
		return err
	}
	old := m.current.Swap(next)
	m.swaps.Inc()
	m.config.Observer.Log.Info().Str("model", m.config.Settings.Model).Msg("serving the new model")
	m.closing.Go(func() {
		old.users.Lock()
		old.Close()
	})
	return nil
}

func (m *models) watch(ctx context.Context) {
	for m.config.Settings.Model != "" {
		// The first search need not wait for the index. A search reports any error.
		_ = m.use(func(s *served) error { _, err := s.names(); return err })
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchEvery):
		}
		if err := m.refresh(); err != nil {
			m.config.Observer.Log.Warn().Err(err).Msg("the old model stays, since the new one cannot be served")
		}
	}
}

func (m *models) close() {
	m.closing.Wait()
	m.current.Load().Close()
}
