package server

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/report"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

func trainIfAbsent(ctx context.Context, config Config) error {
	if _, err := os.Stat(store.ManifestPath(config.Settings.Model)); !errors.Is(err, fs.ErrNotExist) {
		return nil //nolint:nilerr // loading it gives the better message
	}
	config.Observer.Log.Info().Str("model", config.Settings.Model).Msg("training, since there is no model yet")
	_, err := ensemble.TrainContext(ctx, config.Settings, config.Observer, report.Write)
	return err
}

type trainingStatus struct {
	Running bool    `json:"running"`
	Task    string  `json:"task,omitempty" jsonschema:"what is being done"`
	Share   float64 `json:"share,omitempty" jsonschema:"how much of the task is done, from 0 to 1"`
	Seconds float64 `json:"seconds"`
	Error   string  `json:"error,omitempty"`
	// Accuracy is set once a training has ended well.
	Accuracy []accuracy `json:"accuracy,omitempty"`
}

// accuracy is a relation's, out of fold. A figure is absent if too few subjects were judged for it.
type accuracy struct {
	Relation string            `json:"relation"`
	Unjudged *eval.OrderResult `json:"unjudged,omitempty" jsonschema:"of the scorer that sees no judgments, on the same subjects as after"`
	Before   *eval.OrderResult `json:"before,omitempty" jsonschema:"of the previous model, on the subjects that were judged then"`
	After    *eval.OrderResult `json:"after,omitempty"`
}

// A trainer runs one training at a time.
type trainer struct {
	sync.Mutex
	status  trainingStatus
	started time.Time
	task    atomic.Pointer[task]
}

type task struct {
	name  string
	total int64
	done  atomic.Int64
}

func (t *task) Add(units int64) { t.done.Add(units) }
func (t *task) Done()           { t.done.Store(t.total) }

func (t *trainer) meter(name string, total int64) progress.Task {
	started := &task{name: name, total: total}
	t.task.Store(started)
	return started
}

func (c *call) training() (trainingStatus, error) {
	if c.judging == nil {
		return trainingStatus{}, errNoJudging
	}
	t := &c.judging.trainer
	t.Lock()
	defer t.Unlock()
	status := t.status
	if status.Running {
		task := t.task.Load()
		status.Task, status.Share = task.name, min(float64(task.done.Load())/float64(max(task.total, 1)), 1)
		status.Seconds = time.Since(t.started).Seconds()
	}
	return status, nil
}

func (c *call) startTraining(struct{}) (trainingStatus, error) {
	if c.judging == nil {
		return trainingStatus{}, errNoJudging
	}
	settings, err := c.model.TrainedWith(c.config.Settings)
	if err != nil {
		return trainingStatus{}, err
	}
	t := &c.judging.trainer
	t.Lock()
	if !t.status.Running {
		t.status, t.started = trainingStatus{Running: true}, time.Now()
		t.meter("read the data", 0)
		c.background.Go(func() { c.train(settings) })
	}
	t.Unlock()
	return c.training()
}

func (s *Server) train(settings ensemble.Settings) {
	t, observer := &s.judging.trainer, s.config.Observer
	observer.Meter = t.meter
	var before ensemble.Report
	if content, err := os.ReadFile(s.reportFile(".json")); err == nil {
		_ = json.Unmarshal(content, &before) // without it, there is no figure from before
	}
	after, err := ensemble.TrainContext(s.ctx, settings, observer, report.Write)
	if err == nil {
		err = s.models.refresh()
	}
	t.Lock()
	defer t.Unlock()
	if t.status = (trainingStatus{Seconds: time.Since(t.started).Seconds()}); err != nil {
		t.status.Error = err.Error()
		observer.Log.Warn().Err(err).Msg("the training failed, and the old model stays")
		return
	}
	for _, r := range after.Relations {
		isDefault := func(o eval.OrderResult) bool { return o.Default }
		isLabelFree := func(o eval.OrderResult) bool { return o.Scorer == catalog.LabelFree }
		t.status.Accuracy = append(t.status.Accuracy, accuracy{r.Name, orderIn(after, r.Name, isLabelFree), orderIn(&before, r.Name, isDefault), orderIn(after, r.Name, isDefault)})
	}
}

func orderIn(r *ensemble.Report, relation string, wanted func(eval.OrderResult) bool) *eval.OrderResult {
	for _, o := range r.Order {
		if o.Relation == relation && wanted(o) {
			return &o
		}
	}
	return nil
}
