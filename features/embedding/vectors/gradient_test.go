package vectors

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/triplescore/triplescore/internal/kernel"
)

const testDimension = 20

func scramble(cols int, matrices ...kernel.Matrix) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, m := range matrices {
		for i := range m.Rows * cols {
			m.Row(i / cols)[i%cols] = random.Float32() - 0.5
		}
	}
}

func dot64(a, b []float32) (sum float64) {
	for i := range testDimension {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// slopes returns the gradient of loss for the first cols columns of m, by central differences.
func slopes(m kernel.Matrix, cols int, loss func() float64) [][]float64 {
	const h = 1.0 / 256
	gradient := make([][]float64, m.Rows)
	for row := range gradient {
		vector := m.Row(row)
		for i, v := range vector[:cols] {
			vector[i] = v + h
			above := loss()
			vector[i] = v - h
			gradient[row] = append(gradient[row], (above-loss())/(2*h))
			vector[i] = v
		}
	}
	return gradient
}

// expectDescent returns a check that each row of m has since moved down its
// gradient, at the rate that rate gives for that gradient.
func expectDescent(t *testing.T, m kernel.Matrix, cols int, loss func() float64, rate func(gradient []float64) float64) func() {
	before, gradient := kernel.View(slices.Clone(m.Data), m.Cols), slopes(m, cols, loss)
	return func() {
		t.Helper()
		for row := range gradient {
			for i, want := range gradient[row] {
				if got := float64(before.Row(row)[i]-m.Row(row)[i]) / rate(gradient[row]); !(math.Abs(got-want) < 0.005) {
					t.Fatalf("row %d, column %d: moved by a slope of %.4f, want %.4f", row, i, got, want)
				}
			}
		}
	}
}

func TestWord2VecStepsDescendTheLoss(t *testing.T) {
	const rate = 1e-3
	context := []uint32{1, 2, 7, 2}
	targets := &kernel.Group{3, 0, 5, 3, 5, 8} // one negative is the word, and one repeats
	for _, method := range []string{CBOW, SkipGram} {
		t.Run(method, func(t *testing.T) {
			w := newWord2VecWorkers(make([]uint64, 10), Settings{Dimension: testDimension}, 1)[0]
			w.context = context
			scramble(testDimension, *w.input.Matrix, *w.output.Matrix)
			predict := func(from ...uint32) (loss float64) {
				for target, sign := range map[int]float64{0: 1, 1: -1, 2: -1, 4: -1, 5: -1} {
					var score float64
					for _, word := range from {
						score += dot64(w.input.Row(int(word)), w.output.Row(int(targets[target]))) / float64(len(from))
					}
					loss += math.Log1p(math.Exp(-sign * score))
				}
				return loss
			}
			step, inputRate := w.cbow, rate*float64(len(context))
			loss := func() float64 { return predict(context...) }
			if method == SkipGram {
				step, inputRate = w.skipGram, rate
				loss = func() float64 { return predict(1) + predict(2) + predict(7) + predict(2) }
			}
			checkInput := expectDescent(t, *w.input.Matrix, testDimension, loss, func([]float64) float64 { return inputRate })
			checkOutput := expectDescent(t, *w.output.Matrix, testDimension, loss, func([]float64) float64 { return rate })
			step(targets, targets, rate)
			checkInput()
			checkOutput()
		})
	}
}

func TestGloVeStepDescendsTheLoss(t *testing.T) {
	g := newGloVe(8, Settings{Dimension: testDimension}).newWorker()
	scramble(testDimension+1, g.words, g.contexts)
	const word = 2
	contexts, counts := []uint32{4, 2, 7, 0}, []float64{0: 0.1, 2: 3, 4: 25, 7: 1}
	loss := func() (sum float64) {
		for _, context := range contexts {
			w, c, x := g.words.Row(word), g.contexts.Row(int(context)), counts[context]
			miss := dot64(w, c) + float64(w[g.bias]) + float64(c[g.bias]) - math.Log(x)
			sum += min(1, math.Pow(x/10, 0.75)) * miss * miss / 2
		}
		return sum
	}
	firstAdaGradRate := func(gradient []float64) float64 {
		squares := float64(adaGradFloor)
		for _, slope := range gradient {
			squares += slope * slope / float64(len(gradient))
		}
		return adaGradRate / math.Sqrt(squares)
	}
	checkWords := expectDescent(t, g.words, testDimension+1, loss, firstAdaGradRate)
	checkContexts := expectDescent(t, g.contexts, testDimension+1, loss, firstAdaGradRate)
	r := newRun(word, contexts, counts)
	g.step(&r, &r)
	checkWords()
	checkContexts()
}
