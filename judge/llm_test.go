package judge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/testkit"
)

const key = "sk-not-for-logs"

// mock answers the nth request, from 1, with a status and a reply, or a body if the status is not 200.
func mock(t *testing.T, answer func(n int, r completionRequest) (int, string)) (LLM, *atomic.Int64) {
	requests := new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request completionRequest
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+key || request.Model != "tiny" {
			t.Errorf("got %s with %v and %+v (%v)", r.URL, r.Header, request, err)
		}
		status, text := answer(int(requests.Add(1)), request)
		if status == 0 {
			panic(http.ErrAbortHandler)
		} else if status == http.StatusOK && text != "<html>" {
			text = fmt.Sprintf(`{"choices": [{"message": {"content": %q}}]}`, text)
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		fmt.Fprint(w, text)
	}))
	t.Cleanup(server.Close)
	return LLM{URL: server.URL, Model: "tiny", Key: key, FirstWait: time.Microsecond}, requests
}

const poet = `{"main": ["Poet"]}`

func TestAskShufflesAndYields(t *testing.T) {
	q := open(t)
	subjects := subjectsAfter(t, q, "")
	_, err := q.Vote(subjects[0], []string{"Cook"})
	testkit.Check(t, err)
	llm, _ := mock(t, func(_ int, r completionRequest) (int, string) {
		_, list, _ := strings.Cut(r.Messages[0].Content, "\n- ")
		first, _, _ := strings.Cut(list, "\n")
		return 200, first
	})
	tally, err := q.Ask(t.Context(), llm, 100, pipeline.Observer{})
	testkit.Check(t, err)
	votes := testkit.Read(t, q.settings.Data, "job.llm.votes")
	for _, value := range []string{"Poet", "Painter", "Cook"} {
		if !strings.Contains(votes, value) || strings.Contains(votes, subjects[0]) || tally.ModelLabelled != worthJudging-1 {
			t.Fatalf("a model that picks the first value gave %+v:\n%s", tally, votes)
		}
	}
	if left := subjectsAfter(t, q, ""); !slices.Equal(left, subjects[1:]) {
		t.Errorf("people are left with %v", left)
	}
}

func TestAskRidesOutFaults(t *testing.T) {
	q := open(t)
	type reply struct {
		status int
		text   string
	}
	script := []reply{
		{500, "bad key " + key}, {429, ""}, {0, ""}, {200, "<html>"}, {200, poet},
		{200, `{"main": ["Astronaut"]}`}, {200, ""}, {200, key},
		{400, "no response_format here"}, {200, "I cannot say"}, {200, poet},
	}
	llm, requests := mock(t, func(n int, r completionRequest) (int, string) {
		if (r.ResponseFormat == nil) != (n > 9) {
			t.Errorf("request %d has the format %s", n, r.ResponseFormat)
		}
		return script[n-1].status, script[n-1].text
	})
	var log bytes.Buffer
	tally, err := q.Ask(t.Context(), llm, 2, pipeline.Observer{Log: zerolog.New(&log)})
	testkit.Check(t, err)
	if tally.ModelLabelled != 2 || tally.Unusable != 1 || int(requests.Load()) != len(script) || strings.Contains(log.String(), key) || !strings.Contains(log.String(), "bad key [key]") {
		t.Errorf("got %+v after %d requests, and the log\n%s", tally, requests.Load(), &log)
	}
}

func TestAskGivesUp(t *testing.T) {
	q := open(t)
	for _, c := range []struct {
		status, requests int
		says             string
	}{{401, 1, "the key"}, {307, 1, "the address"}, {503, maxTries, "503"}, {200, maxUnusable * maxShuffles, "in a row"}, {400, 2 * maxUnusable, "refused"}} {
		llm, requests := mock(t, func(int, completionRequest) (int, string) { return c.status, key })
		_, err := q.Ask(t.Context(), llm, 10, pipeline.Observer{})
		if testkit.Fails(t, err, c.says); int(requests.Load()) != c.requests || strings.Contains(err.Error(), key) {
			t.Errorf("status %d: got %v after %d requests, want %d", c.status, err, requests.Load(), c.requests)
		}
	}
}

func TestAskResumes(t *testing.T) {
	q := open(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	llm, requests := mock(t, func(n int, _ completionRequest) (int, string) {
		if n == 4 {
			interrupt()
			return 503, ""
		}
		return 200, poet
	})
	for i, want := range []int{3, 7, 14} {
		_, err := q.Ask(ctx, llm, 7, pipeline.Observer{})
		if rows := strings.Count(testkit.Read(t, q.settings.Data, "job.llm.votes"), "\n"); rows != want || int(requests.Load()) != want+1 || (err != nil) != (i == 0) {
			t.Fatalf("run %d: %d votes after %d requests (%v), want %d", i, rows, requests.Load(), err, want)
		}
		ctx = t.Context()
	}
}

func TestParseReply(t *testing.T) {
	for reply, want := range map[string][]string{
		"```json\n{\"main\": [\"poet\", \"U.S.\"]}\n```":      {"Poet", "U.S."},
		`<think>{"main": ["U.S."]}?</think> {"main": "Poet"}`: {"Poet"},
		"**Poet**.\n": {"Poet"}, "U.S.": {"U.S."},
		`{"main": []}`: nil, `{"main": ["Poet", "King"]}`: nil, `{"main": [1]}`: nil, `{"main": null}`: nil, `{"main": ["Poet"`: nil, "Not Poet": nil,
	} {
		if got, ok := parseReply(reply, []string{"Poet", "U.S."}); !slices.Equal(got, want) || ok != (want != nil) {
			t.Errorf("%q gives %q, want %q", reply, got, want)
		}
	}
}
