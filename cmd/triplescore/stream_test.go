package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/testkit"
)

func TestLongInputs(t *testing.T) {
	dir, temporary := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	testkit.Write(t, dir, "data/job.kb", "Eva Holm\tpainter\nEva Holm\tsailor\nOla Lund\tsailor\n")
	testkit.Write(t, dir, "data/articles.jsonl", `{"title":"Eva Holm","text":"Eva Holm is a painter. She was a sailor."}`)
	articles := testkit.Write(t, dir, "new.jsonl", `{"title":"Nils Berg","text":"Nils Berg paints. He sails. He rows. He is a sailor. He was briefly a painter."}`)
	model := filepath.Join(dir, "model")
	run(t, "train", "--data", filepath.Join(dir, "data"), "--model", model)
	score := func(command, rows string) (string, error) {
		stdout, stderr, err := try(command, "-i", testkit.Write(t, dir, "job.in", rows), "--model", model, "--articles", articles, "--details")
		if err != nil {
			err = fmt.Errorf("%w: %s", err, stderr)
		}
		return stdout, err
	}

	const first, last, others = "Nils Berg\tpainter\n", "nils_berg\tsailor\n", 30_000
	var between, values strings.Builder
	for i := range others {
		fmt.Fprintf(&between, "%0200d\tsailor\n", i)
		fmt.Fprintf(&values, "Nils Berg\t%d\n", i)
	}
	for _, command := range []string{"predict", "rank"} {
		together, err := score(command, first+last)
		testkit.Check(t, err)
		apart, err := score(command, first+between.String()+last)
		testkit.Check(t, err)
		lines := strings.SplitAfter(apart, "\n")
		second := lines[map[string]int{"predict": others + 1, "rank": 1}[command]]
		if len(lines) != others+3 || lines[0]+second != together {
			t.Errorf("%s: %d lines; got %q apart, and %q together", command, len(lines), lines[0]+second, together)
		}
	}
	stdout, err := score("predict", between.String()+values.String())
	testkit.Fails(t, err, `job.in:31001: "Nils Berg" has more than the limit`)
	if left, _ := os.ReadDir(temporary); len(left) > 0 || stdout != "" {
		t.Errorf("%v stayed behind, and %d bytes were printed", left, len(stdout))
	}
}
