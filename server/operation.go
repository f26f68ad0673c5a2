package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/VictoriaMetrics/metrics"

	"github.com/triplescore/triplescore/data"
)

// An operation is one method and path of the API. Its description and its handler have the same source.
type operation struct {
	method, path, id, summary string
	parameters                []parameter
	// body is nil if it takes none.
	body, answer reflect.Type
	run          func(c *call, body []byte) (answer any, err error)
}

type parameter struct {
	name, description string
	kind              reflect.Type
	required          bool
}

func optional[T any](name, description string) parameter {
	return parameter{name, description, reflect.TypeFor[T](), false}
}

func required(name, description string) parameter {
	return parameter{name, description, reflect.TypeFor[string](), true}
}

// A call is a request that is being answered.
type call struct {
	*Server
	ctx   context.Context
	model *served
	query url.Values
}

func get[Answer any](path, id, summary string, run func(*call) (Answer, error), parameters ...parameter) operation {
	return operation{http.MethodGet, path, id, summary, parameters, nil, reflect.TypeFor[Answer](), func(c *call, _ []byte) (any, error) { return run(c) }}
}

func post[Body, Answer any](path, id, summary string, run func(*call, Body) (Answer, error)) operation {
	return operation{http.MethodPost, path, id, summary, nil, reflect.TypeFor[Body](), reflect.TypeFor[Answer](), func(c *call, content []byte) (any, error) {
		var body Body
		if !utf8.Valid(content) {
			return nil, refuse(http.StatusBadRequest, "the body is not UTF-8")
		} else if err := json.Unmarshal(content, &body); err != nil && len(content) > 0 {
			return nil, refuse(http.StatusBadRequest, "the body is not the JSON that /openapi.json describes: %.200s", err)
		}
		return run(c, body)
	}}
}

// number reads a parameter that is from 0 to most.
func (c *call) number(name string, absent, most int) (int, error) {
	if !c.query.Has(name) {
		return absent, nil
	}
	n, err := strconv.Atoi(c.query.Get(name))
	if err != nil || n < 0 || n > most {
		return 0, refuse(http.StatusBadRequest, "%s must be a number from 0 to %d", name, most)
	}
	return n, nil
}

var durationBuckets = []float64{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, 10, 30}

func (s *Server) handle(op operation) http.HandlerFunc {
	durations := s.metrics.NewPrometheusHistogramExt(fmt.Sprintf("triplescore_request_duration_seconds{operation=%q}", op.id), durationBuckets)
	counter := func(status int) *metrics.Counter {
		return s.metrics.GetOrCreateCounter(fmt.Sprintf(`triplescore_requests_total{operation=%q,status="%d"}`, op.id, status))
	}
	answered := counter(http.StatusOK)
	return func(w http.ResponseWriter, r *http.Request) {
		defer durations.UpdateDuration(time.Now())
		answer, err := s.answer(op, w, r)
		if err == nil {
			answered.Inc()
			writeJSON(w, http.StatusOK, answer)
			return
		}
		f := failureOf(err)
		if counter(f.status).Inc(); f.status == http.StatusInternalServerError {
			s.config.Observer.Log.Error().Err(err).Str("path", op.path).Msg("a request failed")
		}
		writeError(w, f)
	}
}

func (s *Server) answer(op operation, w http.ResponseWriter, r *http.Request) (answer any, err error) {
	c := &call{Server: s, query: r.URL.Query()}
	for _, p := range op.parameters {
		if given := c.query.Get(p.name); p.required && data.Tidy(given) == "" {
			return nil, refuse(http.StatusBadRequest, "the parameter %s is missing", p.name)
		} else if len(given) > data.MaxNameBytes {
			return nil, refuse(http.StatusBadRequest, "the parameter %s is longer than the limit of %d bytes", p.name, data.MaxNameBytes)
		}
	}
	body, err := readBody(w, r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), maxTime)
	defer cancel()
	select {
	case s.working <- struct{}{}:
		defer func() { <-s.working }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	err = s.models.use(func(m *served) error {
		c.ctx, c.model = ctx, m
		answer, err = op.run(c, body)
		return err
	})
	return answer, err
}

func readBody(w http.ResponseWriter, r *http.Request) (body []byte, err error) {
	if r.ContentLength <= maxBodyBytes {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	}
	switch {
	case r.ContentLength > maxBodyBytes, is[*http.MaxBytesError](err):
		return nil, refuse(http.StatusRequestEntityTooLarge, "the body is longer than the limit of %d MiB", maxBodyBytes>>20)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "the body did not arrive within the limit of %v", maxTime)
	case err != nil:
		return nil, refuse(http.StatusBadRequest, "the body is cut short")
	}
	return body, nil
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}
