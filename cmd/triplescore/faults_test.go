//go:build unix

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

func scores(t *testing.T, data, model string) string {
	return run(t, "predict", "--model", model, "-i", filepath.Join(data, "profession.kb"), "--details")
}

func TestSignalLeavesTheLastModelAndTheFinishedStages(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	run(t, "train", "--data", data, "--model", model)
	want := scores(t, data, model)
	// A new seed rebuilds the embedding. Many repeats keep the run from finishing first.
	retrain := []string{"train", "--data", data, "--model", model, "--seed", "2"}
	for i, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL} {
		command := exec.Command("triplescore", append(retrain, "--repeats", "100")...)
		log, err := command.StderrPipe()
		testkit.Check(t, err)
		testkit.Check(t, command.Start())
		for lines, built := bufio.NewScanner(log), 0; built <= i && lines.Scan(); {
			built += strings.Count(lines.Text(), "built")
		}
		testkit.Check(t, command.Process.Signal(signal))
		testkit.Fails(t, command.Wait(), "signal")
		if scores(t, data, model) != want {
			t.Fatalf("the model changed after %v", signal)
		}
	}
	if _, log, err := try(retrain...); err != nil || strings.Contains(log, "stage=embedding") {
		t.Errorf("the next run did not reuse the embedding: %v\n%s", err, log)
	}
}

func TestInterruptLeavesNoSampleBehind(t *testing.T) {
	t.Parallel()
	temporary := t.TempDir()
	command := exec.Command("triplescore", "train", "--model", t.TempDir(), "--repeats", "100")
	command.Env = append(os.Environ(), "TMPDIR="+temporary)
	log, err := command.StderrPipe()
	testkit.Check(t, err)
	testkit.Check(t, command.Start())
	bufio.NewScanner(log).Scan()
	testkit.Check(t, command.Process.Signal(syscall.SIGINT))
	testkit.Fails(t, command.Wait(), "signal")
	if left := contents(t, temporary); len(left) > 0 {
		t.Errorf("%d files are left", len(left))
	}
}

func TestAFileCutShortUnderARunningProgramIsAnError(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	run(t, "train", "--data", data, "--model", model, "--folds", "2")
	command := exec.Command("triplescore", "score", "--model", model, "-i", "-")
	requests, err := command.StdinPipe()
	testkit.Check(t, err)
	output, err := command.StdoutPipe()
	testkit.Check(t, cmp.Or(err, command.Start()))
	answers := bufio.NewScanner(output)
	ask := func(want string) {
		fmt.Fprintln(requests, `{"subject": "Marie Curie", "relation": "profession", "values": ["Juggler"]}`)
		if answers.Scan(); !strings.Contains(answers.Text(), want) {
			t.Fatalf("got %q, want %q", answers.Text(), want)
		}
	}
	ask(`"scores"`)
	paths, _ := filepath.Glob(filepath.Join(model, "stages", "index-*", "codes"))
	testkit.Check(t, os.Truncate(paths[0], 0))
	ask("cut short")
	testkit.Check(t, cmp.Or(requests.Close(), command.Wait()))
}

func TestAnOverlongArticleIsRefused(t *testing.T) {
	t.Parallel()
	articles := testkit.Write(t, t.TempDir(), "new.jsonl", `{"title": "Ann", "text": "`+strings.Repeat("word ", 14<<20)+`"}`)
	_, log, err := try("explain", "--articles", articles, "Ann", "profession", "Poet")
	testkit.Fails(t, fmt.Errorf("%w: %s", err, log), "exit status 1", "new.jsonl:1: the line is longer than the limit of 64 MiB")
}

func TestFullDiskLeavesTheLastModel(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	run(t, "train", "--data", data, "--model", model)
	want := scores(t, data, model)
	// A limit on the size of files fails writes as a full disk does.
	log, err := exec.Command("sh", "-c", `ulimit -f 200; exec triplescore train --data "$0" --model "$1" --seed 2`, data, model).CombinedOutput()
	testkit.Fails(t, fmt.Errorf("%w: %s", err, log), "exit status 1", "file too large")
	if scores(t, data, model) != want {
		t.Error("the model changed")
	}
}

func TestOneWriterAndAnyReaders(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	run(t, "train", "--data", data, "--model", model)
	writer, err := store.Lock(model)
	testkit.Check(t, err)
	defer writer.Close()
	_, log, err := try("train", "--data", data, "--model", model)
	testkit.Fails(t, fmt.Errorf("%w: %s", err, log), "exit status 1", "another run is writing")
	scores(t, data, model)
}

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	testkit.Check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = testkit.Read(t, dir, path)
		}
		return err
	}))
	return files
}

func TestDamagedModelIsRefusedOrRight(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	run(t, "train", "--data", data, "--model", model)
	ask := []string{"explain", "--model", model, "Marie Curie", "profession"}
	want, refused := run(t, ask...), 0
	for path, content := range contents(t, model) {
		if content == "" || strings.Contains(path, "nationality") || strings.Contains(path, ".starts") {
			continue
		}
		damaged := []byte(content)
		if damaged[len(damaged)/2] ^= 4; len(path)%3 == 0 {
			damaged = damaged[:len(damaged)/2]
		}
		testkit.Write(t, model, path, string(damaged))
		if got, log, err := try(ask...); err != nil {
			testkit.Fails(t, fmt.Errorf("%s: %w: %s", path, err, log), "exit status 1", "damaged")
			refused++
		} else if got != want {
			t.Errorf("damage to %s changed the answer", path)
		}
		testkit.Write(t, model, path, content)
	}
	if refused < 50 {
		t.Errorf("only %d were refused", refused)
	}
}

// Embeddings are trained on several threads without locks, and come out differently each time.
func TestColdTrainingsGiveTheSameScores(t *testing.T) {
	t.Parallel()
	var all []string
	for _, epochs := range []string{"1", "2"} {
		data, model := sampleFolders(t)
		run(t, "train", "--data", data, "--model", model, "--threads", "4", "--epochs", epochs, "--folds", "2")
		all = append(all, scores(t, data, model))
	}
	if all[0] != all[1] {
		t.Error("the scores depend on the trained embedding")
	}
}

func TestSameSeedGivesSameBytes(t *testing.T) {
	t.Parallel()
	var models []map[string]string
	for _, threads := range []string{"1", "4"} {
		data, model := sampleFolders(t)
		// Only the training of embeddings depends on threads. Given vectors, there is just one.
		run(t, "embed", "--data", data, "--model", model, "--threads", "1", "--method", "glove", "-o", filepath.Join(data, "glove.txt"))
		run(t, "embed", "--data", data, "--model", model, "--threads", "1")
		run(t, "train", "--data", data, "--model", model, "--threads", threads)
		models = append(models, contents(t, model))
	}
	if !maps.Equal(models[0], models[1]) {
		t.Errorf("the models differ:\n%s\n%s", models[0]["manifest.json"], models[1]["manifest.json"])
	}
}
