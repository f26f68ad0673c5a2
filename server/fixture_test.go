package server

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data/sample"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/testkit"
)

// These would run, if the page took them for markup. The accents part bytes from characters.
const (
	markupName  = `Zoë <img src=x onerror=alert(1)> & Co`
	markupValue = `<b>Juggler</b>`
	markupText  = `Zoë, née Çà, <script>alert(2)</script> was a poet. She once juggled.`
)

// unjudged is the sample without its judgments, and with a subject that looks like markup.
func unjudged(t *testing.T) ensemble.Settings {
	s := ensemble.Defaults()
	s.Data, s.Model = filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "model")
	testkit.Check(t, sample.Write(s.Data))
	for _, name := range []string{"profession.train", "nationality.train"} {
		testkit.Check(t, os.Remove(filepath.Join(s.Data, name)))
	}
	for name, more := range map[string]string{
		"profession.kb":  markupName + "\tPoet\n" + markupName + "\t" + markupValue + "\n",
		"articles.jsonl": `{"title": "` + markupName + `", "text": "` + markupText + `"}` + "\n",
	} {
		testkit.Write(t, s.Data, name, testkit.Read(t, s.Data, name)+more)
	}
	return s
}

type fixture struct {
	*testing.T
	*Server
	url string
}

func start(t *testing.T, config Config) fixture {
	s, err := New(t.Context(), config)
	testkit.Check(t, err)
	t.Cleanup(s.Close)
	listening := httptest.NewServer(s)
	t.Cleanup(listening.Close)
	return fixture{t, s, listening.URL}
}

// send posts a body that is not "", and else gets.
func (f fixture) send(path, body string) (status int, answer []byte, err error) {
	var response *http.Response
	if body == "" {
		response, err = http.Get(f.url + path)
	} else {
		response, err = http.Post(f.url+path, "application/x-www-form-urlencoded", strings.NewReader(body))
	}
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}

func (f fixture) expect(status int, path, body string, parts ...string) []byte {
	f.Helper()
	got, answer, err := f.send(path, body)
	testkit.Check(f, err)
	for _, part := range append(parts, "") {
		if got != status || !strings.Contains(string(answer), part) {
			f.Fatalf("%s %.80s: got %d %.300s, want %d with %q", path, body, got, answer, status, part)
		}
	}
	return answer
}

// ask posts a body that is not nil, and decodes the answer.
func ask[Answer any](f fixture, path string, body any) (answer Answer) {
	f.Helper()
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body)
	}
	testkit.Check(f, json.Unmarshal(f.expect(http.StatusOK, path, string(content)), &answer))
	return answer
}
