package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/internal/testkit"
)

func cells(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows
}

func joined(rows [][]string) string {
	var table strings.Builder
	for _, row := range rows {
		fmt.Fprintln(&table, strings.Join(row, "\t"))
	}
	return table.String()
}

func pooled(t *testing.T, output string) map[string]measures.Figures {
	var report ensemble.Report
	testkit.Check(t, json.Unmarshal([]byte(output), &report))
	figures := map[string]measures.Figures{}
	for _, r := range report.Results {
		if figures[r.Scorer+" "+r.Mapping] = r.Pooled; r.Default {
			figures[r.Scorer] = r.Pooled
		}
	}
	return figures
}

// TestCup guards accuracy on the real data. Its bounds leave room for the noise of embeddings
// that are trained on several threads.
func TestCup(t *testing.T) {
	cup, model := testkit.Shared(t, "cup"), t.TempDir()
	figures := pooled(t, run(t, "train", "--data", cup, "--model", model, "--repeats", "3", "--json"))
	for name, bound := range map[string]measures.Figures{
		"ensemble":       {ACC: 0.858, ASD: 1.29, TAU: 0.27},
		"ensemble round": {ACC: 0.85, ASD: 1.35, TAU: 0.27},
		"label-free":     {ACC: 0.84, ASD: 1.39, TAU: 0.31},
		"thesis":         {ASD: 1.93 + 0.25, TAU: 1},
		"radicchio":      {ASD: 1.69 + 0.25, TAU: 1},
	} {
		if f := figures[name]; f.Triples != 677 || f.ACC < bound.ACC || f.ASD > bound.ASD || f.TAU > bound.TAU {
			t.Errorf("%s: got %+v", name, f)
		}
	}

	t.Run("falsehoods and only values", func(t *testing.T) {
		for relation, list := range map[string]string{"profession": "professions", "nationality": "nationalities"} {
			checkUnjudgedTriples(t, model, relation, cells(testkit.Read(t, cup, relation+".kb")), cells(testkit.Read(t, cup, list)))
		}
	})

	t.Run("shuffled judgments", func(t *testing.T) {
		shuffled := t.TempDir()
		entries, err := os.ReadDir(cup)
		testkit.Check(t, err)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".train") {
				testkit.Write(t, shuffled, entry.Name(), shuffleScores(testkit.Read(t, cup, entry.Name())))
			} else {
				testkit.Check(t, os.Symlink(filepath.Join(cup, entry.Name()), filepath.Join(shuffled, entry.Name())))
			}
		}
		checkNothingLeaks(t, shuffled, model, 0.05)
	})
}

func checkUnjudgedTriples(t *testing.T, model, relation string, kb, values [][]string) {
	held := map[string][]string{}
	for _, row := range kb {
		held[row[0]] = append(held[row[0]], row[1])
	}
	random := rand.New(rand.NewPCG(1, 1))
	var sole, wrong [][]string
	for _, row := range kb {
		if value := values[random.IntN(len(values))][0]; random.IntN(10) == 0 && !slices.Contains(held[row[0]], value) {
			if wrong = append(wrong, []string{row[0], value}); len(held[row[0]]) == 1 {
				sole = append(sole, row)
			}
		}
	}
	share := func(rows [][]string, scores string) float64 {
		var right, all float64
		for _, row := range cells(run(t, "predict", "--model", model, "--details", "-i", testkit.Write(t, t.TempDir(), relation, joined(rows)))) {
			if sentences, _ := strconv.Atoi(row[4]); sentences >= 20 {
				right, all = right+float64(strings.Count(scores, row[2])), all+1
			}
		}
		return right / all
	}
	if high, low := share(sole, "567"), share(wrong, "012"); !(high >= 0.9 && low >= 0.9) {
		t.Errorf("%s: %.3f of only values score 5 or more, and %.3f of falsehoods 2 or less", relation, high, low)
	}
}

func shuffleScores(table string) string {
	rows := cells(table)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i][2], rows[j][2] = rows[j][2], rows[i][2] })
	return joined(rows)
}

// checkNothingLeaks wants no scorer to beat each relation's best constant by more than noise.
func checkNothingLeaks(t *testing.T, data, model string, noise float64) {
	var differences, triples float64
	for _, name := range []string{"profession.train", "nationality.train"} {
		var scores []int
		for _, row := range cells(testkit.Read(t, data, name)) {
			score, _ := strconv.Atoi(row[2])
			scores = append(scores, score)
		}
		slices.Sort(scores)
		for _, score := range scores {
			median := scores[len(scores)/2]
			differences, triples = differences+float64(max(score-median, median-score)), triples+1
		}
	}
	for name, f := range pooled(t, run(t, "cv", "--data", data, "--model", model, "--json")) {
		if f.ASD < differences/triples-noise {
			t.Errorf("%s has ASD %.3f, and the best constant %.3f", name, f.ASD, differences/triples)
		}
	}
}

func TestShuffledSample(t *testing.T) {
	t.Parallel()
	data, model := sampleFolders(t)
	for _, name := range []string{"profession.train", "nationality.train"} {
		testkit.Write(t, data, name, shuffleScores(testkit.Read(t, data, name)))
	}
	checkNothingLeaks(t, data, model, 0.15)
}
