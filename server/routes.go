package server

import (
	"embed"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/VictoriaMetrics/metrics"
)

//go:embed page
var pageFiles embed.FS

const (
	healthPath = "/healthz"
	reportPath = "/report"
	// reportPolicy allows the report its inline styles, and no script.
	reportPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)

func operations() []operation {
	relation := optional[string]("relation", "may be left out if the model has only one")
	subject := required("subject", "a name in any spelling, or an id")
	limit := optional[int]("limit", "the most results")
	return []operation{
		post("/v1/score", "score", "Score one subject's values", (*call).score),
		post("/v1/batch", "batch", "Score several subjects; a bad request gets an error in place of its answer", (*call).batch),
		get("/v1/values", "values", "List a subject's values, the best first", (*call).values, subject, relation),
		get("/v1/subjects", "subjects", "List a value's subjects, the best first", (*call).subjects,
			required("value", "a name in any spelling, or an id"), relation, limit, optional[int]("offset", "the number of results to pass over")),
		get("/v1/explain", "explain", "Give the evidence for a subject's scores, the best first", (*call).explain,
			subject, relation, optional[[]string]("value", "the values to explain, in place of those that the subject holds")),
		get("/v1/search", "search", "Find subjects and values by the starts of their words", (*call).search, required("q", "what was typed"), limit),
		get("/v1/model", "model", "Describe the model that is served", (*call).describeModel),
		post("/v1/judge/next", "next", "Take the next subject to judge", (*call).next),
		post("/v1/judge/vote", "vote", "Write a subject's main values to the votes file", (*call).vote),
		post("/v1/judge/undo", "undo", "Take a vote out of the file again", (*call).undo),
		post("/v1/train", "train", "Start to train the model again, unless that is under way", (*call).startTraining),
		get("/v1/train", "training", "Say how the last training is going, or went", (*call).training),
	}
}

func (s *Server) routes() (http.Handler, error) {
	mux := http.NewServeMux()
	for _, op := range operations() {
		mux.Handle(op.method+" "+op.path, s.handle(op))
	}
	description, err := describeAPI(operations(), s.config.Version)
	if err != nil {
		return nil, err
	}
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, description) })
	mux.HandleFunc("GET "+healthPath, func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, health{"ok"}) })
	metrics.ExposeMetadata(true)
	mux.HandleFunc("GET /metrics", s.writeMetrics)
	mux.HandleFunc("GET "+reportPath, s.writeReport)
	page, err := fs.Sub(pageFiles, "page")
	if err != nil {
		return nil, err
	}
	mux.Handle("GET /{$}", http.FileServerFS(page))
	mux.Handle("GET /page/{file}", http.FileServerFS(pageFiles))
	mux.HandleFunc("/", refuseUnknown)
	return guard(s.config.Token, mux), nil
}

type health struct {
	Status string `json:"status"`
}

func refuseUnknown(w http.ResponseWriter, r *http.Request) {
	f := refuse(http.StatusNotFound, "there is nothing at this path; /openapi.json lists those that there are")
	for _, op := range operations() {
		if op.path == r.URL.Path {
			w.Header().Add("Allow", op.method)
			f = refuse(http.StatusMethodNotAllowed, "%s takes %s, not %s", op.path, op.method, r.Method)
		}
	}
	writeError(w, f)
}

func (s *Server) writeMetrics(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	s.metrics.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
}

func (s *Server) reportFile(extension string) string {
	return filepath.Join(s.config.Settings.Model, "report"+extension)
}

func (s *Server) hasReport() bool {
	_, err := os.Stat(s.reportFile(".html"))
	return s.config.Settings.Model != "" && err == nil
}

func (s *Server) writeReport(w http.ResponseWriter, r *http.Request) {
	if !s.hasReport() {
		writeError(w, refuse(http.StatusNotFound, "this model has no report"))
		return
	}
	w.Header().Set("Content-Security-Policy", reportPolicy)
	http.ServeFile(w, r, s.reportFile(".html"))
}
