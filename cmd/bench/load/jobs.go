package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/triplescore/triplescore/ensemble"
)

const (
	steadyRate = 1000
	batchSize  = 100
	votes      = 30
)

func (t *target) anySubject() ensemble.Request { return t.known[rand.IntN(len(t.known))] }

func (t *target) scoreKnown(int) error { return t.call("/v1/score", t.anySubject(), nil) }

// scoreNew asks for a value that no request has had, so that no stored score can answer.
func (t *target) scoreNew(int) error {
	r := t.anySubject()
	r.Values = []string{fmt.Sprintf("keeper of %x", rand.Uint64())}
	return t.call("/v1/score", r, nil)
}

func (t *target) explain(int) error {
	r := t.anySubject()
	r.Explain = true
	return t.call("/v1/score", r, nil)
}

func (t *target) scoreBatch(int) error {
	var batch struct {
		Requests [batchSize]ensemble.Request `json:"requests"`
	}
	for i := range batch.Requests {
		batch.Requests[i] = t.anySubject()
	}
	return t.call("/v1/batch", batch, nil)
}

type kind struct {
	name     string
	subjects int
	send     func(int) error
}

func (t *target) kinds() []kind {
	return []kind{{"a subject's values", 1, t.scoreKnown}, {"a new value", 1, t.scoreNew}, {"with explanations", 1, t.explain}, {"batches", batchSize, t.scoreBatch}}
}

func (t *target) rate() error {
	for _, k := range t.kinds() {
		start := time.Now()
		sent, err := flood(func(int) bool { return time.Since(start) < t.duration }, k.send)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %.0f subjects a second\n", k.name, float64(sent*k.subjects)/time.Since(start).Seconds())
	}
	return nil
}

func (t *target) latency() error {
	for _, k := range t.kinds()[:3] {
		times, err := pace(steadyRate, t.duration, k.send)
		if err != nil {
			return err
		}
		fmt.Printf("%s, at %d a second: %s\n", k.name, steadyRate, percentiles(times))
	}
	return nil
}

// search types names letter by letter, and ends each with a slip that matches nothing.
func (t *target) search() error {
	var times []time.Duration
	for range 50 {
		letters := []rune(t.anySubject().Subject + "qx")
		for last := range letters {
			start := time.Now()
			if err := t.call("/v1/search?q="+url.QueryEscape(string(letters[:last+1])), nil, nil); err != nil {
				return err
			}
			times = append(times, time.Since(start))
		}
	}
	fmt.Printf("%d searches: %s\n", len(times), percentiles(times))
	return nil
}

var anonymousMemory = regexp.MustCompile(`RssAnon:\s*(\d+)\d{3} kB`)

// memory leaves out the mapped model, whose pages the system may drop at any time.
func (t *target) memory() error {
	var sizes []string
	for range 10 {
		_, sendErr := flood(func(n int) bool { return n <= t.requests/10 }, t.scoreNew)
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", t.pid))
		if err = cmp.Or(sendErr, err); err != nil {
			return err
		}
		sizes = append(sizes, string(anonymousMemory.FindSubmatch(status)[1]))
	}
	fmt.Printf("MB of memory after each tenth of %d requests with new values: %s\n", t.requests, strings.Join(sizes, " "))
	return nil
}

// retrain votes for first values, which are no judgments. It trains once alone, and once under load.
func (t *target) retrain() error {
	alone, err := t.voteAndTrain()
	if err != nil {
		return err
	}
	var loaded float64
	var trained atomic.Bool
	go func() {
		defer trained.Store(true)
		loaded, err = t.voteAndTrain()
	}()
	sent, loadErr := flood(func(int) bool { return !trained.Load() }, t.scoreKnown)
	if loadErr != nil {
		return loadErr
	} else if err == nil {
		fmt.Printf("a retraining after %d votes, with the swap: %.2f s; under full load %.2f s, with %d requests and no failure\n", votes, alone, loaded, sent)
	}
	return err
}

func (t *target) voteAndTrain() (seconds float64, err error) {
	relation := t.known[0].Relation
	for range votes {
		var asked struct{ Next *ensemble.Description }
		if err := t.call("/v1/judge/next", map[string]string{"relation": relation}, &asked); err != nil || asked.Next == nil {
			return 0, cmp.Or(err, fmt.Errorf("too few subjects of %s are left to judge", relation))
		}
		if err := t.call("/v1/judge/vote", map[string]any{"relation": relation, "subject": asked.Next.Subject, "main": asked.Next.Values[:1]}, nil); err != nil {
			return 0, err
		}
	}
	var status struct {
		Running bool
		Seconds float64
	}
	for err = t.call("/v1/train", struct{}{}, &status); err == nil && status.Running; err = t.call("/v1/train", nil, &status) {
		time.Sleep(50 * time.Millisecond)
	}
	return status.Seconds, err
}
