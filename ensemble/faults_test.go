//go:build unix

package ensemble_test

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestAFileCutShortUnderAModelIsAnError(t *testing.T) {
	triples := professions(t)
	// Without its pages a file faults, and within its last page it reads as zeros.
	for name, keep := range map[string]func(size int64) int64{"all": func(int64) int64 { return 0 }, "a little": func(size int64) int64 { return size - 40 }} {
		dir := t.TempDir()
		testkit.Check(t, os.CopyFS(dir, os.DirFS(modelDir)))
		model := load(t, dir)
		_, err := model.Predict("profession", triples, ensemble.Options{})
		testkit.Check(t, err)
		paths, _ := filepath.Glob(filepath.Join(dir, "stages", "index-*", "codes"))
		info, err := os.Stat(paths[0])
		testkit.Check(t, cmp.Or(err, os.Truncate(paths[0], keep(info.Size()))))
		if _, err = model.Predict("profession", triples, ensemble.Options{}); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCloseWaitsForCallsAndRefusesLaterOnes(t *testing.T) {
	model, triples := load(t, modelDir), professions(t)
	parallel.Run(4, func(worker int) {
		for calls := 0; ; calls++ {
			if worker == 0 && calls == 2 {
				model.Close()
			}
			if _, err := model.Predict("profession", triples, ensemble.Options{}); errors.Is(err, ensemble.ErrClosed) {
				return
			} else if err != nil {
				t.Error(err)
				return
			}
		}
	})
	if _, err := model.Neighbors("physicist", 1, false); !errors.Is(err, ensemble.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestAnEndedContextStopsTraining(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	settings := ensemble.Defaults()
	settings.Data, settings.Model = dataDir, t.TempDir()
	if _, err := ensemble.TrainContext(ctx, settings, pipeline.Observer{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
