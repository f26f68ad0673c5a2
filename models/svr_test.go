package models

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestSMOMeetsTheKKTConditions(t *testing.T) {
	const c, epsilon, gamma, slack = 2, 0.3, 0.2, 2e-3
	x, y := judgments(120, 5, 1)
	copy(x, x[100:]) // duplicate rows with other targets
	scaler := fitScaler(x)
	z := scaler.matrix(x)
	for _, cacheBytes := range []int{0, 5000, kernelCacheBytes} {
		solver := newSMO(newKernelCache(newRBF(&scaler, x, gamma), cacheBytes), y, c, epsilon)
		intercept := solver.solve()
		wantClose(t, "sum of coefficients", []float64{floats.Sum(solver.coefficients)}, []float64{0}, 1e-9)
		for i, beta := range solver.coefficients {
			residual := y[i] - intercept
			for k, other := range solver.coefficients {
				distance := floats.Distance(z.RawRowView(i), z.RawRowView(k), 2)
				residual -= other * math.Exp(-gamma*distance*distance)
			}
			outsideTube := math.Abs(residual) > epsilon+slack
			pullsItsWay := residual*math.Copysign(1, beta) > epsilon-slack
			if math.Abs(beta) > c || outsideTube && math.Abs(beta) != c || beta != 0 && !pullsItsWay {
				t.Fatalf("cache of %d bytes: row %d has the coefficient %v and the residual %v", cacheBytes, i, beta, residual)
			}
		}
	}
}

func TestSVRKeepsAtMostMaxRows(t *testing.T) {
	x, y := judgments(200, 3, 1)
	if got := len(mustFit(t, SVR{C: 1, MaxRows: 30}, x, y).(*SVRModel).Coefficients); got > 30 {
		t.Errorf("%d support vectors, want at most 30", got)
	}
}

// The expected values are scikit-learn's, on Team Radicchio's own vectors and folds.
func TestSVRMatchesScikitLearn(t *testing.T) {
	shared := os.Getenv("TRIPLESCORE_SHARED")
	if shared == "" {
		t.Skip("TRIPLESCORE_SHARED is not set, so there is no oracle to compare with")
	}
	for _, relation := range []string{"profession", "nationality"} {
		oracle := filepath.Join(shared, "oracles", "radicchio", relation)
		vectors, folds := readNumbers(t, oracle+".vec", " ", 1), readNumbers(t, oracle+".folds", "\t", 1)
		expected := readNumbers(t, oracle+".expected", "\t", 2)
		judged := readNumbers(t, filepath.Join(shared, "cup", relation+".train"), "\t", 2)

		var largestError float64
		for fold := range 5 {
			var x, heldOut [][]float64
			var y, want []float64
			for _, triple := range slices.Sorted(maps.Keys(judged)) {
				person, value, _ := strings.Cut(triple, "\t")
				row := slices.Concat(vectors[person], vectors[value])
				if folds[person][0] == float64(fold) {
					heldOut, want = append(heldOut, row), append(want, expected[triple][0])
				} else {
					x, y = append(x, row), append(y, judged[triple][0])
				}
			}
			got := predict(mustFit(t, SVR{C: 10, Epsilon: 0.1}, x, y), heldOut)
			wantClose(t, relation, got, want, 0.01)
			largestError = max(largestError, floats.Distance(got, want, math.Inf(1)))
		}
		t.Logf("%s: the largest error is %.4f", relation, largestError)
	}
}

// readNumbers maps the first fields of each line, with underscores for spaces, to the others.
func readNumbers(t *testing.T, path, separator string, nameFields int) map[string][]float64 {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	numbers := map[string][]float64{}
	for line := range strings.Lines(string(content)) {
		fields := strings.Split(strings.TrimSpace(line), separator)
		name := strings.ReplaceAll(strings.Join(fields[:nameFields], "\t"), " ", "_")
		for _, field := range fields[nameFields:] {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			numbers[name] = append(numbers[name], number)
		}
	}
	return numbers
}
