package models

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/sjwhitworth/golearn/trees"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

func TestKeysKeepTheOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := float64(rapid.Float32().Draw(t, "a")), float64(rapid.Float32().Draw(t, "b"))
		if cmp.Compare(toKey(a), toKey(b)) != cmp.Compare(a, b) || fromKey(toKey(a)) != a {
			t.Fatalf("the keys are %d and %d", toKey(a), toKey(b))
		}
	})
}

func TestBinsAgreeWithTheirCuts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := rapid.SliceOfN(rapid.Int32Range(-20, 20), 1, 100).Draw(t, "keys")
		levels := rapid.IntRange(1, 30).Draw(t, "levels")
		c := newBinnedColumn(keys, levels)
		if want := min(levels, len(slices.Compact(slices.Sorted(slices.Values(keys))))); len(c.cuts)+1 != want {
			t.Fatalf("%d bins, want %d", len(c.cuts)+1, want)
		}
		for row, key := range keys {
			if want, _ := slices.BinarySearch(c.cuts, key); int(c.bins[row]) != want {
				t.Fatalf("row %d is in bin %d, want %d", row, c.bins[row], want)
			}
		}
	})
}

// bruteForceTree sets fitted[rows] to what the greedy regression tree predicts.
func bruteForceTree(fitted []float64, x [][]float64, y []float64, rows []uint32, depth, minLeaf int) {
	targets := func(rows []uint32) (values []float64) {
		for _, row := range rows {
			values = append(values, y[row])
		}
		return values
	}
	squares := func(rows []uint32) float64 { return stat.PopVariance(targets(rows), nil) * float64(len(rows)) }
	least, sides := math.Inf(1), [][]uint32(nil)
	for j := range x[0] {
		sorted := slices.SortedFunc(slices.Values(rows), func(a, b uint32) int { return cmp.Compare(x[a][j], x[b][j]) })
		for n := minLeaf; depth > 0 && n <= len(rows)-minLeaf; n++ {
			if loss := squares(sorted[:n]) + squares(sorted[n:]); loss < least {
				least, sides = loss, [][]uint32{sorted[:n], sorted[n:]}
			}
		}
	}
	for _, row := range rows {
		fitted[row] = stat.Mean(targets(rows), nil)
	}
	for _, side := range sides {
		bruteForceTree(fitted, x, y, side, depth-1, minLeaf)
	}
}

func TestBoostingMatchesBruteForce(t *testing.T) {
	x, y := judgments(histogramBins, 4, 1)
	random := newRandom(2)
	for i := range y {
		y[i] += random.Float64() // so that no two splits tie
	}
	settings := Boosting{Trees: treesAtOnce + 3, Depth: 3, MinLeaf: 4, Rate: 0.3}
	want, step := slices.Repeat([]float64{stat.Mean(y, nil)}, len(y)), make([]float64, len(y))
	for range settings.Trees {
		residuals := floats.SubTo(make([]float64, len(y)), y, want)
		bruteForceTree(step, x, residuals, indices(len(y)), settings.Depth, settings.MinLeaf)
		floats.AddScaled(want, settings.Rate, step)
	}
	wantClose(t, "predictions", predict(mustFit(t, settings, x, y), x), want, 1e-9)
}

// With uniform cuts, the mean of many trees is a straight line between two rows.
func TestExtraTreesInterpolate(t *testing.T) {
	model := mustFit(t, Forest{Trees: 2000, RandomCuts: true}, [][]float64{{-2}, {8}}, []float64{0, 1})
	wantClose(t, "line", predict(model, [][]float64{{-2}, {0}, {3}, {7}, {8}}), []float64{0, 0.2, 0.5, 0.9, 1}, 0.04)
}

// A bootstrap sample of two rows lacks a given one a quarter of the time.
func TestRandomForestBootstraps(t *testing.T) {
	x := [][]float64{{0}, {1}}
	wantClose(t, "means", predict(mustFit(t, Forest{Trees: 2000}, x, []float64{0, 1}), x), []float64{0.25, 0.75}, 0.04)
}

func TestCARTMatchesGolearn(t *testing.T) {
	x, y := judgments(300, 20, 1)
	grid, err := newCARTTable(x, y, cartColumns).grid()
	if err != nil {
		t.Fatal(err)
	}
	regressor := trees.NewDecisionTreeRegressor(trees.MSE, 5)
	classifier := trees.NewDecisionTreeClassifier(trees.GINI, 5, []int64{0, 1, 2, 3, 4, 5, 6, 7})
	if err := cmp.Or(regressor.Fit(grid), classifier.Fit(grid)); err != nil {
		t.Fatal(err)
	}
	wantClose(t, "regressor", predict(mustFit(t, CART{Depth: 5}, x, y), x), regressor.Predict(grid), 0)
	var classes []float64
	for _, class := range classifier.Predict(grid) {
		classes = append(classes, float64(class))
	}
	wantClose(t, "classifier", predict(mustFit(t, CARTClassifier{Depth: 5, Classes: 8}, x, y), x), classes, 0)
}

func TestCARTWithoutAUsefulSplit(t *testing.T) {
	x, y := [][]float64{{1}, {1}, {1}}, []float64{5, 5, 2}
	wantClose(t, "mean", predict(mustFit(t, CART{Depth: 2}, x, y), x), []float64{4, 4, 4}, 0)
	wantClose(t, "mode", predict(mustFit(t, CARTClassifier{Depth: 2, Classes: 8}, x, y), x), []float64{5, 5, 5}, 0)
}
