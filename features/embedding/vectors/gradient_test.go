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
				if got := float64(before.Row(row)[i]-m.Row(row)[i]) / rate(gradient[row]); !(math.Abs(got-want) < 0.005*max(1, math.Abs(want))) {
					t.Fatalf("row %d, column %d: moved by a slope of %.4f, want %.4f", row, i, got, want)
				}
			}
		}
	}
}

func TestWord2VecStepsDescendTheLoss(t *testing.T) {
	const rate, vocabulary = 2e-4, 10
	// The passage is the middle of a sentence, and its windows reach beyond it. A word repeats.
	words, p := []uint32{9, 1, 2, 3, 7, 2, 4, 6, 9}, passage{span{3, 6}, span{1, 8}, 2}
	// One negative is the word itself, and one repeats.
	targets := []kernel.Group{3: {3, 0, 5, 3, 5, 8}, 4: {7, 5, 3, 5, 8, 1}, 5: {2, 3, 5, 8, 1, 0}}
	for _, method := range []string{CBOW, SkipGram} {
		t.Run(method, func(t *testing.T) {
			w := newWord2VecWorkers(make([]uint64, vocabulary), Settings{Dimension: testDimension}, 1)[0]
			w.words, w.targets, w.rate = words, targets, rate
			input := kernel.View(w.input.Data[:vocabulary*w.input.Stride], w.input.Cols)
			scramble(testDimension, input, *w.output.Matrix)
			predict := func(targets kernel.Group, from ...uint32) (loss float64) {
				for k, target := range targets {
					var score float64
					for _, word := range from {
						score += dot64(input.Row(int(word)), w.output.Row(int(target))) / float64(len(from))
					}
					if k == 0 {
						loss += math.Log1p(math.Exp(-score))
					} else if target != targets[0] {
						loss += math.Log1p(math.Exp(score))
					}
				}
				return loss
			}
			loss := func() (sum float64) {
				for place, context := range map[int][]uint32{3: {1, 2, 7, 2}, 4: {2, 3, 2, 4}, 5: {3, 7, 4, 6}} {
					if method == CBOW {
						sum += predict(targets[place], context...)
						continue
					}
					for _, word := range context {
						sum += predict(targets[place], word)
					}
				}
				return sum
			}
			step, inputRate := w.cbow, 4*rate
			if method == SkipGram {
				step, inputRate = w.skipGram, rate
			}
			checkInput := expectDescent(t, input, testDimension, loss, func([]float64) float64 { return inputRate })
			checkOutput := expectDescent(t, *w.output.Matrix, testDimension, loss, func([]float64) float64 { return rate })
			step(p)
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
