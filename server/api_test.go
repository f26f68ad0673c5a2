package server

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/testkit"
)

const poetRequest = `{"text": "Ann Roe was a poet. She was a teacher for a year.", "values": ["teacher", "poet"]}`

func TestBuiltinModel(t *testing.T) {
	f := start(t, Config{})
	if a := ask[ensemble.Answer](f, "/v1/score", json.RawMessage(poetRequest)); a.Subject != "Ann Roe" || a.Scores[0].Value != "teacher" || a.Scores[0].Raw >= a.Scores[1].Raw {
		t.Errorf("got %+v, want teacher first and poet higher", a)
	}
	f.expect(200, "/v1/batch", `{"requests": [{"values": ["a"]}, `+poetRequest+`]}`, `[{"error":"there is no text`, `{"subject":"Ann Roe"`)
	f.expect(200, "/v1/search?q=a", "", `{"matches":[]}`)
	f.expect(404, "/v1/values?subject=Ann", "", "built-in")
	f.expect(404, "/v1/train", "{}", "without a data folder")
	f.expect(404, "/report", "", "no report")
	f.expect(200, "/metrics", "", `triplescore_requests_total{operation="values",status="404"} 1`+"\n", "triplescore_subjects_scored_total 2\n",
		`triplescore_request_duration_seconds_count{operation="score"} 1`+"\n")
}

func TestABatchMarksAnUnseenSubject(t *testing.T) {
	f := start(t, Config{Settings: unjudged(t), Options: ensemble.Options{AllowUnseen: true}})
	f.expect(200, "/v1/batch", `{"requests": [{"relation": "profession", "subject": "Zed Poe", "values": ["Poet"]}]}`, `"unseen":true`)
}

func TestBadRequests(t *testing.T) {
	f := start(t, Config{Settings: unjudged(t)})
	for _, c := range []struct {
		status           int
		path, body, says string
	}{
		{400, "/v1/score", `{"text": `, "not the JSON"},
		{400, "/v1/score", `{"values": "poet"}`, "not the JSON"},
		{400, "/v1/score", "{\"text\": \"\xff\"}", "UTF-8"},
		{400, "/v1/score", poetRequest, "no relation"},
		{400, "/v1/score", `{"relation": "profession", "text": "a", "values": [" "]}`, "value is empty"},
		{404, "/v1/score", `{"relation": "hobby", "subject": "a"}`, "has nationality, profession"},
		{404, "/v1/score", `{"relation": "profession", "subject": "Albert Einstien"}`, `unknown subject \"Albert Einstien\""}`},
		{404, "/v1/values?relation=profession&subject=Albert+Einstien", "", `"like":["Albert Einstein"]`},
		{413, "/v1/score", `{"text": "` + strings.Repeat("a", maxTextBytes+1) + `"}`, "limit of 1 MiB"},
		{413, "/v1/batch", `{"requests": [` + strings.Repeat("{},", maxBatch) + `{}]}`, "limit of 1000"},
		{400, "/v1/batch", poetRequest, "no requests"},
		{405, "/v1/score", "", "takes POST"},
		{404, "/v2/score", "", "openapi.json"},
		{400, "/v1/values?relation=profession", "", "subject is missing"},
		{400, "/v1/explain?relation=profession&subject=Albert+Einstein&value=", "", "value is empty"},
		{400, "/v1/search?q=a&limit=-1", "", "from 0 to 1000"},
		{404, "/v1/subjects?relation=profession&value=Pooet", "", `"like":["Poet"]`},
		{400, "/v1/judge/vote", `{"relation": "profession", "subject": "Albert Einstein", "main": ["Rapper"]}`, "not among"},
		{400, "/v1/judge/vote", `{"relation": "profession", "subject": "Albert Einstein"}`, "no main value"},
		{404, "/v1/judge/undo", `{"receipt": "x"}`, "undone already"},
	} {
		f.expect(c.status, c.path, c.body, `{"error":`, c.says)
	}
	for _, length := range []int64{-1, maxBodyBytes + 1} {
		r, w := httptest.NewRequest("POST", "http://localhost/v1/batch", strings.NewReader(strings.Repeat(" ", maxBodyBytes+1))), httptest.NewRecorder()
		r.ContentLength = length
		if f.ServeHTTP(w, r); w.Code != 413 {
			t.Errorf("a long body of stated length %d got %d", length, w.Code)
		}
	}
}

func TestBrowsing(t *testing.T) {
	f := start(t, Config{Settings: unjudged(t)})
	if m := ask[matches](f, "/v1/search?q=EINST", nil).Matches; len(m) != 1 || m[0].Name != "Albert Einstein" || len(m[0].Relations) != 2 {
		t.Errorf("got %+v, want Einstein once, with both relations", m)
	}
	if v := ask[subjectValues](f, "/v1/values?relation=profession&subject=albert_einstein", nil); !strings.HasPrefix(v.Lead, "Albert Einstein") || v.Scores[0].Raw <= v.Scores[len(v.Scores)-1].Raw {
		t.Errorf("got %+v, want his lead, and the best value first", v)
	}
	all, part := ask[ranking](f, "/v1/subjects?relation=profession&value=poet", nil), ask[ranking](f, "/v1/subjects?relation=profession&value=Poet&offset=1&limit=2", nil)
	if want := strings.Count(testkit.Read(t, f.config.Settings.Data, "profession.kb"), "\tPoet\n"); all.Total != want || all.Value != "Poet" || !slices.Equal(part.Subjects, all.Subjects[1:3]) {
		t.Errorf("got %+v and the page %+v, of %d poets", all, part, want)
	}
	f.expect(200, "/v1/subjects?relation=profession&value=Poet&offset=999", "", `"subjects":[]`)
	f.expect(200, "/report", "", "<title>")
}

func TestAnswersAreAsDescribed(t *testing.T) {
	f := start(t, Config{Settings: unjudged(t)})
	const einstein = `"relation": "profession", "subject": "Albert Einstein"`
	calls := [][2]string{
		{"/v1/score", `{` + einstein + `, "explain": true}`}, {"/v1/batch", `{"requests": [{}, {` + einstein + `}]}`},
		{"/v1/values?relation=profession&subject=Albert+Einstein"}, {"/v1/explain?relation=profession&subject=Albert+Einstein&value=Pooet"},
		{"/v1/subjects?relation=profession&value=Poet"}, {"/v1/search?q=po"}, {"/v1/model"}, {"/v1/judge/next", `{"relation": "profession"}`},
		{"/v1/judge/vote", `{` + einstein + `, "main": ["Physicist"]}`}, {"/v1/train", "{}"}, {"/v1/train"}, {"/healthz"},
	}
	d := ask[openAPI](f, "/openapi.json", nil)
	check := func(body openBody, content []byte) {
		schema := *body.Content["application/json"].Schema
		schema.Defs = d.Components.Schemas
		text, _ := json.Marshal(schema)
		var whole jsonschema.Schema
		var instance any
		testkit.Check(t, errors.Join(json.Unmarshal([]byte(strings.ReplaceAll(string(text), "components/schemas", "$defs")), &whole), json.Unmarshal(content, &instance)))
		resolved, err := whole.Resolve(nil)
		testkit.Check(t, err)
		testkit.Check(t, resolved.Validate(instance))
	}
	for _, c := range calls {
		path, _, _ := strings.Cut(c[0], "?")
		op := d.Paths[path]["get"]
		if c[1] != "" {
			op = d.Paths[path]["post"]
			check(*op.Body, []byte(c[1]))
		}
		check(op.Responses["200"], f.expect(200, c[0], c[1]))
	}
	check(d.Paths["/v1/search"]["get"].Responses["default"], f.expect(400, "/v1/search", ""))
}

// These requests are handed to the handler, and go over no network.
func TestGuard(t *testing.T) {
	open, closed := start(t, Config{}), start(t, Config{Token: "secret"})
	type header = map[string]string
	for _, c := range []struct {
		server  fixture
		request string
		header  header
		want    int
	}{
		{open, "GET http://localhost:7707/v1/model", nil, 200},
		{open, "GET http://[::1]:7707/v1/model", nil, 200},
		{open, "GET http://site.example:7707/v1/model", header{"Sec-Fetch-Site": "same-origin"}, 403},
		{open, "GET http://localhost.site.example/", nil, 403},
		{open, "POST http://127.0.0.1:7707/v1/score", header{"Origin": "http://127.0.0.1:7707"}, 200},
		{open, "POST http://127.0.0.1:7707/v1/score", header{"Origin": "http://127.0.0.1:8080"}, 403},
		{open, "POST http://127.0.0.1:7707/v1/score", header{"Origin": "null"}, 403},
		{open, "GET http://127.0.0.1:7707/v1/model", header{"Origin": "https://site.example"}, 403},
		{open, "GET http://127.0.0.1:7707/v1/model", header{"Sec-Fetch-Site": "same-site"}, 403},
		{open, "GET http://127.0.0.1:7707/", header{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200},
		{open, "GET http://127.0.0.1:7707/", header{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403},
		{closed, "GET http://scores.example/healthz", nil, 200},
		{closed, "GET http://localhost/metrics", nil, 401},
		{closed, "GET http://scores.example/", nil, 401},
		{closed, "POST http://scores.example/v1/score", header{"Authorization": "Bearer secre"}, 401},
		{closed, "POST http://scores.example/v1/score", header{"Authorization": "Bearer secret"}, 200},
		{closed, "POST http://scores.example/v1/score", header{"Authorization": "Basic YW5uOnNlY3JldA=="}, 200},
		{closed, "POST http://scores.example/v1/score", header{"Authorization": "Basic YW5uOnNlY3JldA==", "Origin": "https://site.example"}, 403},
	} {
		method, target, _ := strings.Cut(c.request, " ")
		r, w := httptest.NewRequest(method, target, strings.NewReader(poetRequest)), httptest.NewRecorder()
		for name, value := range c.header {
			r.Header.Set(name, value)
		}
		if c.server.ServeHTTP(w, r); w.Code != c.want || w.Header().Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s with %v: got %d %s, want %d", c.request, c.header, w.Code, http.StatusText(w.Code), c.want)
		}
	}
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := Listen(address, ""); !errors.Is(err, ErrNoToken) {
			t.Errorf("listening on %s without a token: got %v", address, err)
		}
	}
}
