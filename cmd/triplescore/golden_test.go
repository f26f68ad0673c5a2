package main

import (
	"archive/zip"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/triplescore/triplescore/internal/testkit"
)

var update = flag.Bool("update", false, "write testdata/golden again, after a change of behaviour that is meant")

// near allows numbers to differ as they do between kinds of processor.
func near(got, want string, tolerance float64) bool {
	x, errX := strconv.ParseFloat(got, 64)
	y, errY := strconv.ParseFloat(want, 64)
	return got == want || errX == nil && errY == nil && math.Abs(x-y) <= tolerance
}

// TestGoldens pins the signals and the unrounded scores of some of the sample's subjects.
func TestGoldens(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	tables := t.TempDir()
	run(t, "train", "--data", data, "--model", model, "--threads", "1")
	run(t, "cv", "--data", data, "--model", model, "--threads", "1", "--scorer", "ridge", "--save", tables)
	pinned := []string{"subject", "Marie Curie", "Ronald Reagan", "Hokusai", "Francis Bacon (philosopher)", "Johann Sebastian Bach"}
	signals := slices.DeleteFunc(cells(testkit.Read(t, tables, "features.tsv")), func(row []string) bool { return !slices.Contains(pinned, row[1]) })
	// A signal on each line keeps the diff of a new one small.
	var bySignal [][]string
	for j := range signals[0] {
		bySignal = append(bySignal, nil)
		for _, row := range signals {
			bySignal[j] = append(bySignal[j], row[j])
		}
	}
	checkGolden(t, "signals.tsv", bySignal, 0.002)

	var scores [][]string
	for _, scorer := range []string{"ensemble", "label-free", "thesis", "semantic", "radicchio", "path-ranking"} {
		for _, row := range cells(run(t, "predict", "--model", model, "--details", "--scorer", scorer, "-i", filepath.Join(data, "profession.kb"))) {
			if slices.Contains(pinned, row[0]) {
				scores = append(scores, []string{scorer + ": " + row[0] + ", " + row[1], row[3]})
			}
		}
	}
	checkGolden(t, "scores.tsv", scores, 0.1)
}

// checkGolden finds each line of the golden file by its first cell.
func checkGolden(t *testing.T, name string, got [][]string, tolerance float64) {
	if *update {
		testkit.Write(t, "testdata/golden", name, joined(got))
	}
	for _, want := range cells(testkit.Read(t, "testdata/golden", name)) {
		i := slices.IndexFunc(got, func(row []string) bool { return row[0] == want[0] })
		if i < 0 {
			t.Errorf("%s: no %s", name, want[0])
		} else if !slices.EqualFunc(got[i], want, func(a, b string) bool { return near(a, b, tolerance) }) {
			t.Errorf("%s:\n got %v\nwant %v", name, got[i], want)
		}
	}
}

// TestFormat1 has a model and its answers, both made by the binary of commit 1b4dd85 from
// fifteen subjects of the sample. Neither is ever made again.
func TestFormat1(t *testing.T) {
	t.Parallel()
	archive, err := zip.OpenReader("testdata/format1/model.zip")
	testkit.Check(t, err)
	defer archive.Close()
	model := t.TempDir()
	testkit.Check(t, os.CopyFS(model, archive))
	for _, call := range txtar.Parse([]byte(testkit.Read(t, "testdata/format1/answers.txt"))).Files {
		args := strings.Split(strings.Replace(call.Name, "profession.asked", "testdata/format1/profession.asked", 1), "|")
		got := run(t, append(args, "--model", model)...)
		// Later releases may add lines, and columns at the end.
		lines := strings.Split(got, "\n")
		for want := range strings.Lines(string(call.Data)) {
			words := strings.Fields(want)
			i := slices.IndexFunc(lines, func(line string) bool {
				found := strings.Fields(line)
				return slices.EqualFunc(found[:min(len(found), len(words))], words, func(a, b string) bool { return near(a, b, 0.011) })
			})
			if i < 0 {
				t.Fatalf("%s: no line %q in\n%s", call.Name, want, got)
			}
			lines = lines[i+1:]
		}
	}
}
