// Package fetch downloads the files of the WSDM Cup 2017.
package fetch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// Official is where the files were published in 2017. It may no longer answer.
const Official = "http://broccoli.cs.uni-freiburg.de/wsdm-cup-2017/"

// Files are the Cup's, the small ones first.
var Files = []string{
	"professions", "nationalities", "profession.train", "nationality.train",
	"profession.kb", "nationality.kb", "persons", "wiki-sentences",
}

// ErrIncomplete ends the list of the files that could not be had.
var ErrIncomplete = errors.New("run fetch again to get what is missing, or name a mirror")

// patience is how long a server may stay silent.
const patience = time.Minute

// Missing downloads into dir each file that is not there, plain or compressed, and calls done for
// it. A file gets its name only when it is whole. One that fails does not stop the others.
func Missing(ctx context.Context, base, dir string, meter progress.Meter, done func(name string)) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range Files {
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return data.PlainName(e.Name()) == name }) {
			continue
		}
		address, err := url.JoinPath(base, name)
		if err == nil {
			err = download(ctx, address, filepath.Join(dir, name), meter)
		}
		if err == nil {
			done(name)
			continue
		}
		failures = append(failures, fmt.Errorf("%s: %w", name, err))
		if _, unreachable := errors.AsType[*url.Error](err); unreachable || ctx.Err() != nil {
			break
		}
	}
	if failures != nil {
		return errors.Join(append(failures, ErrIncomplete)...)
	}
	return nil
}

func download(ctx context.Context, address, path string, meter progress.Meter) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(errors.New("the server stopped answering")) })
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s", address, response.Status)
	}
	task := meter.Start(filepath.Base(path)+" bytes", max(response.ContentLength, 0))
	defer task.Done()
	return store.WriteFile(path, func(w io.Writer) error {
		body := bufio.NewReader(response.Body)
		// A site that has moved often answers every address with a page.
		if start, _ := body.Peek(512); startsWithTag.Match(start) {
			return fmt.Errorf("%s answers with a web page, not with the file", address)
		}
		_, err := io.Copy(io.MultiWriter(w, watcher{task, silence}), body)
		return err
	})
}

// startsWithTag holds for any page, and for none of the Cup's files.
var startsWithTag = regexp.MustCompile(`^[\s\x{feff}]*<[!?[:alpha:]]`)

type watcher struct {
	task    progress.Task
	silence *time.Timer
}

func (w watcher) Write(p []byte) (int, error) {
	w.task.Add(int64(len(p)))
	w.silence.Reset(patience)
	return len(p), nil
}
