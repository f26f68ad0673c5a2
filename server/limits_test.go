package server

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/triplescore/triplescore/internal/testkit"
)

// pipes is a listener in memory, so that a test's clock can jump.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if c, ok := <-p; ok {
		return c, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

func TestARequestThatStallsIsEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := New(t.Context(), Config{})
		testkit.Check(t, err)
		defer s.Close()
		ctx, stop := context.WithCancel(t.Context())
		listener, served := make(pipes), make(chan error)
		go func() { served <- s.Serve(ctx, listener) }()
		send := func(request string) (status int, took time.Duration) {
			client, server := net.Pipe()
			defer client.Close()
			listener <- server
			start := time.Now()
			fmt.Fprint(client, "POST /v1/score HTTP/1.1\r\nHost: localhost\r\n"+request)
			if response, err := http.ReadResponse(bufio.NewReader(client), nil); err == nil {
				status = response.StatusCode
				response.Body.Close()
			}
			return status, time.Since(start)
		}
		if status, took := send(""); status != 0 || took != maxHeaderTime {
			t.Errorf("headers without an end got %d after %v", status, took)
		}
		if status, took := send("Content-Length: 9\r\n\r\n{"); status != http.StatusRequestTimeout || took != maxTime {
			t.Errorf("a body without an end got %d after %v", status, took)
		}
		for range maxWorking {
			s.working <- struct{}{}
		}
		if status, took := send("Content-Length: 2\r\n\r\n{}"); status != http.StatusServiceUnavailable || took != maxTime {
			t.Errorf("a request to a busy server got %d after %v", status, took)
		}
		stop()
		testkit.Check(t, <-served)
	})
}
