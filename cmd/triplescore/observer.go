package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/progress"
)

const (
	// A task that ends sooner than this shows no bar.
	redrawEvery = 250 * time.Millisecond
	// Without a terminal, progress is a log line now and then.
	logEvery = 10 * time.Second
)

func newObserver(quiet, verbose bool) pipeline.Observer {
	terminal := isatty.IsTerminal(os.Stderr.Fd())
	level := zerolog.InfoLevel
	if quiet {
		level = zerolog.WarnLevel
	} else if verbose {
		level = zerolog.DebugLevel
	}
	console := zerolog.ConsoleWriter{Out: os.Stderr, NoColor: !terminal || os.Getenv("NO_COLOR") != "", TimeFormat: time.TimeOnly}
	guardLog(&console)
	o := pipeline.Observer{Log: zerolog.New(console).Level(level).With().Timestamp().Logger()}
	if !quiet {
		o.Meter = func(name string, total int64) progress.Task {
			t := &task{log: o.Log, name: name, total: total, start: time.Now(), stop: make(chan struct{})}
			if terminal {
				t.watcher.Go(t.drawBar)
			} else {
				t.watcher.Go(t.logProgress)
			}
			return t
		}
	}
	return o
}

// A task counts with one atomic addition, and leaves the showing to a goroutine.
type task struct {
	log     zerolog.Logger
	name    string
	total   int64
	start   time.Time
	done    atomic.Int64
	stop    chan struct{}
	watcher sync.WaitGroup
}

func (t *task) Add(units int64) { t.done.Add(units) }

func (t *task) Done() {
	close(t.stop)
	t.watcher.Wait()
	t.log.Debug().Str("task", t.name).Stringer("took", time.Since(t.start).Round(time.Millisecond)).Msg("done")
}

// wait reports whether the task is still running after a while.
func (t *task) wait(d time.Duration) bool {
	select {
	case <-t.stop:
		return false
	case <-time.After(d):
		return true
	}
}

func (t *task) logProgress() {
	for t.wait(logEvery) {
		t.log.Info().Msg(t.label() + ": " + t.status())
	}
}

func (t *task) drawBar() {
	if !t.wait(redrawEvery) {
		return
	}
	bars := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(30), mpb.WithRefreshRate(redrawEvery))
	bar := bars.AddBar(t.total+1,
		mpb.PrependDecorators(decor.Name(t.label())),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return t.status() })))
	for running := true; running; running = t.wait(redrawEvery) {
		bar.SetCurrent(min(t.done.Load(), t.total))
	}
	bar.Abort(true)
	bars.Wait()
}

func (t *task) label() string { return strings.TrimSuffix(t.name, " bytes") }

// status is the share done, the rate and the time left.
func (t *task) status() string {
	done := float64(t.done.Load())
	perSecond := done / time.Since(t.start).Seconds()
	rate, prefix := perSecond, 0
	for ; rate >= 1000 && prefix < 3; prefix++ {
		rate /= 1000
	}
	status := fmt.Sprintf("%.1f%s", rate, []string{"", "k", "M", "G"}[prefix])
	if t.label() != t.name {
		status += "B"
	}
	if done == 0 || t.total == 0 {
		return status + "/s"
	}
	left := time.Duration(max(float64(t.total)-done, 0) / perSecond * float64(time.Second))
	return fmt.Sprintf("%3.0f%%, %s/s, %s left", 100*done/float64(t.total), status, left.Round(time.Second))
}
