package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/triplescore/triplescore/internal/parallel"
)

const connections = 8

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}, Timeout: time.Minute}

// call posts a body that is not nil. An error within a batch is an error too.
func (t *target) call(path string, body, answer any) (err error) {
	var response *http.Response
	if body == nil {
		response, err = client.Get(t.url + path)
	} else {
		content, _ := json.Marshal(body)
		response, err = client.Post(t.url+path, "application/json", bytes.NewReader(content))
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK || bytes.Contains(content, []byte(`"error":`)) {
		return fmt.Errorf("%s: %s %.300s", path, response.Status, content)
	} else if err != nil || answer == nil {
		return err
	}
	return json.Unmarshal(content, answer)
}

// flood sends on each connection as soon as it has its answer, while more says so. It stops at the first error.
func flood(more func(n int) bool, send func(n int) error) (sent int, err error) {
	var started, done atomic.Int64
	var failure atomic.Pointer[error]
	parallel.Run(connections, func(int) {
		for n := int(started.Add(1)); more(n) && failure.Load() == nil; n = int(started.Add(1)) {
			if err := send(n); err != nil {
				failure.Store(&err)
			}
			done.Add(1)
		}
	})
	if failed := failure.Load(); failed != nil {
		err = *failed
	}
	return int(done.Load()), err
}

// pace sends at a steady rate, whether or not earlier requests are answered. A request's time counts
// from when it was due, so that a stall of either side shows.
func pace(perSecond int, length time.Duration, send func(n int) error) (times []time.Duration, err error) {
	times = make([]time.Duration, int(length.Seconds()*float64(perSecond)))
	errs, start := make([]error, len(times)), time.Now()
	var pending sync.WaitGroup
	for n := range times {
		due := start.Add(time.Duration(n) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))
		pending.Go(func() { errs[n], times[n] = send(n), time.Since(due) })
	}
	pending.Wait()
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		err = errs[i]
	}
	return times, err
}

func percentiles(times []time.Duration) string {
	slices.Sort(times)
	at := func(share float64) float64 { return times[int(share*float64(len(times)-1))].Seconds() * 1000 }
	return fmt.Sprintf("median %.1f ms, p99 %.1f ms, most %.1f ms", at(0.5), at(0.99), at(1))
}
