// Package server is the HTTP API of a model, and the page that explores it and collects judgments.
package server

import (
	"cmp"
	"context"
	"errors"
	stdlog "log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
)

// Limits on a request.
const (
	maxBodyBytes   = 16 << 20
	maxTextBytes   = 1 << 20
	maxHeaderBytes = 64 << 10
	maxBatch       = 1000
	// maxTime is for reading a request, and again for answering it.
	maxTime       = 30 * time.Second
	maxHeaderTime = 10 * time.Second
	maxIdleTime   = 2 * time.Minute
	// maxWorking bounds the memory of the requests that are being scored. Others wait their turn.
	maxWorking = 32
)

// Config says what is served, and to whom.
type Config struct {
	// Settings name the Model, which is "" for the built-in one, and the Data folder, which is ""
	// for no judging. The rest is for training a model if there is none.
	Settings ensemble.Settings
	Options  ensemble.Options
	// Token, if not "", is asked of every request but the health check.
	Token    string
	Version  string
	Observer pipeline.Observer
}

// A Server is an http.Handler, which must be closed.
type Server struct {
	config  Config
	handler http.Handler
	models  *models
	// judging is nil without a data folder.
	judging *judging
	metrics *metrics.Set
	working chan struct{}

	// background counts the work that ends with ctx.
	background sync.WaitGroup
	ctx        context.Context
	stop       context.CancelFunc
}

// New loads the model and watches it for a new one. With a data folder and no model yet, it trains one.
func New(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{config: config, metrics: metrics.NewSet(), working: make(chan struct{}, maxWorking)}
	if config.Settings.Data != "" {
		s.judging = newJudging()
		if err := trainIfAbsent(ctx, config); err != nil {
			return nil, err
		}
	}
	if s.models, err = openModels(config, s.metrics); err != nil {
		return nil, err
	}
	s.ctx, s.stop = context.WithCancel(ctx)
	if s.handler, err = s.routes(); err != nil {
		s.Close()
		return nil, err
	}
	s.background.Go(func() { s.models.watch(s.ctx) })
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Close stops any training after its present stage, and closes the model.
func (s *Server) Close() {
	s.stop()
	s.background.Wait()
	s.models.close()
}

// ErrNoToken is the error of listening beyond this machine without a token.
var ErrNoToken = errors.New("an address that other machines can reach needs a token")

// Listen opens an address, which must be a loopback one unless there is a token.
func Listen(address, token string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	} else if token == "" && !resolved.IP.IsLoopback() {
		return nil, ErrNoToken
	}
	return net.Listen("tcp", resolved.String())
}

// Serve answers until the context ends, and then finishes the requests that are under way.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ErrorLog: stdlog.New(s.config.Observer.Log, "", 0), MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: maxHeaderTime, ReadTimeout: maxTime, WriteTimeout: 3 * maxTime, IdleTimeout: maxIdleTime,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.Background(), maxTime)
	defer cancel()
	return cmp.Or(server.Shutdown(patience), server.Close())
}
