package measures

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestMeasure(t *testing.T) {
	// The groups of Booth (2018), section 3.3.4. By hand: two opposite pairs and one tied in the
	// truth cost 2.5, of 5.5 at most; the differences are 2, 4, 1 and 1.
	got := Measure([]Pair{{7, 5}, {3, 7}, {3, 2}, {4, 3}}, Delta)
	if want := (Subject{Triples: 4, Hits: 3, Difference: 8, Tau: 2.5 / 5.5}); got != want {
		t.Errorf("got %+v", got)
	}
	if got := Measure([]Pair{{7, 4}}, 3); got != (Subject{1, 1, 3, 0}) {
		t.Errorf("one value: got %+v", got)
	}
}

func table(t *testing.T, path string) (rows [][]string) {
	for line := range strings.Lines(testkit.Read(t, path)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows
}

func read(t *testing.T, path string) []File {
	files, err := ReadFiles([]string{path}, nil, func(*data.Table) {})
	testkit.Check(t, err)
	return files
}

func TestAgainstTheCupsEvaluator(t *testing.T) {
	for _, want := range table(t, testkit.Shared(t, "oracles/metrics/expected.tsv"))[1:] {
		run := read(t, testkit.Shared(t, "oracles/metrics", want[0]))
		slices.Reverse(run[0].Rows)
		subjects, err := Evaluate(read(t, testkit.Shared(t, "cup", want[1])), run, Delta)
		testkit.Check(t, err)
		if f := Pool(subjects); fmt.Sprintf("%.6f %.6f %.6f", f.ACC, f.ASD, f.TAU) != strings.Join(want[2:], " ") {
			t.Errorf("got %+v, want %v", f, want)
		}
	}
}

// Package models shows that its SVR gives this output. The figures are from its authors' log.
func TestRadicchiosFigures(t *testing.T) {
	for relation, want := range map[string]string{"profession": "0.7525 1.7229 0.2845", "nationality": "0.7792 1.7108 0.4282"} {
		folds, outputs := map[string]string{}, map[data.Triple]float64{}
		for _, row := range table(t, testkit.Shared(t, "oracles/radicchio", relation+".folds")) {
			folds[row[0]] = row[1]
		}
		for _, row := range table(t, testkit.Shared(t, "oracles/radicchio", relation+".expected")) {
			outputs[data.Triple{Subject: row[0], Value: row[1]}], _ = strconv.ParseFloat(row[2], 64)
		}
		var acc, asd, tau float64
		for fold := range 5 {
			truth := slices.DeleteFunc(read(t, testkit.Shared(t, "cup", relation+".train"))[0].Rows, func(r data.Row) bool { return folds[r.Subject] != fmt.Sprint(fold) })
			var run []int
			for _, row := range truth {
				run = append(run, int(min(max(outputs[row.Triple], 0), 7)+0.5))
			}
			f := Pool(BySubject(truth, run, Delta))
			acc, asd, tau = acc+f.ACC/5, asd+f.ASD/5, tau+f.TAU/5
		}
		if got := fmt.Sprintf("%.4f %.4f %.4f", acc, asd, tau); got != want {
			t.Errorf("%s: got %s, want %s", relation, got, want)
		}
	}
}

func TestSignificance(t *testing.T) {
	// One system wins on all of five subjects: of 32 ways to swap, two are as extreme. On ASD they tie.
	a, b := slices.Repeat([]Subject{{Triples: 1, Hits: 1}}, 5), slices.Repeat([]Subject{{Triples: 1}}, 5)
	if p := Randomize(a, b, 1); math.Abs(p.ACC-2.0/32) > 0.01 || p.ASD != 1 {
		t.Errorf("got %+v", p)
	}
	// The normal interval for 200 hits of 400 is 0.5 ± 1.96 × 0.025.
	i := Bootstrap(slices.Repeat([]Subject{a[0], b[0]}, 200), 1).ACC
	if math.Abs(i.Low-0.451) > 0.006 || math.Abs(i.High-0.549) > 0.006 {
		t.Errorf("got %+v", i)
	}
}

func TestAFewSubjectsThatAreAllRightLeaveDoubt(t *testing.T) {
	// Tables of the exact binomial interval have 0.478 for five of five.
	got := BootstrapOrders(slices.Repeat([]Order{{1, 0, 1}}, 5), 1)
	if math.Abs(got.Pairs.Low-0.478) > 0.001 || got.Pairs.High != 1 || got.Top.Low != 0 || math.Abs(got.Top.High-0.522) > 0.001 {
		t.Errorf("got %+v", got)
	}
}
