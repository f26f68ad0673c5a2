package fetch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/triplescore/triplescore/internal/testkit"
)

func TestOnlyWholeFilesGetTheirName(t *testing.T) {
	var mended atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case mended.Load():
		case path == "/cup/wiki-sentences":
			w.Header().Set("Content-Length", "1000")
		case path == "/cup/persons":
			w.WriteHeader(http.StatusNotFound)
		case path == "/cup/profession.kb":
			fmt.Fprint(w, `<meta http-equiv="refresh">`)
		}
		fmt.Fprint(w, r.URL.Path)
	}))
	defer server.Close()
	dir := t.TempDir()
	testkit.Write(t, dir, "professions.gz", "mine")
	var fetched []string
	run := func() error {
		fetched = nil
		return Missing(t.Context(), server.URL+"/cup", dir, nil, func(name string) { fetched = append(fetched, name) })
	}

	testkit.Fails(t, run(), "wiki-sentences: unexpected EOF", "404", "web page")
	if entries, _ := os.ReadDir(dir); len(entries) != 5 || len(fetched) != 4 {
		t.Errorf("fetched %v, and the folder holds %v", fetched, entries)
	}
	mended.Store(true)
	testkit.Check(t, run())
	if !slices.Equal(fetched, []string{"profession.kb", "persons", "wiki-sentences"}) || testkit.Read(t, dir, "persons") != "/cup/persons" {
		t.Errorf("fetched %v", fetched)
	}
}
