package models

import (
	"math"
	"slices"

	"github.com/triplescore/triplescore/internal/kernel"
)

// Softmax is multinomial logistic regression on sparse rows of unit length.
type Softmax struct {
	Columns, Classes, Epochs int
	Rate                     float32 // the first step size; it falls in a line to zero
	Decay                    float32 // the L2 penalty, against the mean loss of a row
	Seed                     uint64
}

const (
	// biasDamping slows the bias, which every row moves, to the pace of a common column.
	biasDamping = 0.02
	// minWeightScale is how far decay may pile up before it is applied to the weights.
	minWeightScale = 1e-4
	// minLogit keeps probabilities, and the steps made of them, clear of slow subnormal numbers.
	minLogit = -40
)

// Fit minimises
//
//	mean over rows of CrossEntropy(target, softmax(row·W + bias)) + Decay/2 * |W|²
//
// by stochastic gradient descent. The target of rows[i] is uniform over labels[i];
// a row without labels is skipped. The result has a row of W for each column, and
// then the bias.
//
// W is held as scale * weights, so that decay costs one division a step (Bottou,
// "Stochastic Gradient Descent Tricks", 2012, section 5.1).
func (s Softmax) Fit(rows []Sparse, labels [][]uint32) kernel.Matrix {
	weights := kernel.NewMatrix(s.Columns+1, s.Classes)
	if s.Classes == 0 {
		return weights
	}
	bias := weights.Row(s.Columns)
	logPrior(bias, labels)

	random, order := newRandom(s.Seed), indices(len(rows))
	gradient := make([]float32, s.Classes)
	var scaled []float32
	scale, penalized := 1.0, weights.Data[:s.Columns*weights.Stride]
	steps := s.Epochs * len(rows)
	for step := range steps {
		i := draw(random, order, step%len(rows))
		if len(labels[i]) == 0 {
			continue
		}
		row, rate := rows[i], s.Rate*float32(steps-step)/float32(steps)

		copy(gradient, bias)
		scaled = multiply(scaled, row.Values, float32(scale))
		weights.WeightedSum(gradient, row.Columns, scaled)
		crossEntropyGradient(gradient, labels[i])

		scaled = multiply(scaled, row.Values, -rate/float32(scale))
		weights.AddOuter(row.Columns, scaled, gradient)
		kernel.Axpy(-rate*biasDamping, gradient, bias)

		if scale /= 1 + float64(rate*s.Decay); scale < minWeightScale {
			multiply(penalized, penalized, float32(scale))
			scale = 1
		}
	}
	multiply(penalized, penalized, float32(scale))
	return weights
}

// logPrior turns zeros into the logarithm of each class's share, with add-one smoothing.
func logPrior(prior []float32, labels [][]uint32) {
	for _, classes := range labels {
		for _, class := range classes {
			prior[class] += 1 / float32(len(classes))
		}
	}
	for class, count := range prior {
		prior[class] = float32(math.Log1p(float64(count)))
	}
	LogSoftmax(prior)
}

// crossEntropyGradient replaces logits by softmax(logits) - target.
func crossEntropyGradient(logits []float32, labels []uint32) {
	total := shiftedExp(logits, largest(logits))
	multiply(logits, logits, 1/total)
	for _, class := range labels {
		logits[class] -= 1 / float32(len(labels))
	}
}

// LogSoftmax replaces logits by log probabilities: z[i] - log Σ exp(z[j]).
func LogSoftmax(logits []float32) {
	if len(logits) == 0 {
		return
	}
	top := largest(logits)
	var buffer [256]float32
	var total float32
	for chunk := range slices.Chunk(logits, len(buffer)) {
		total += shiftedExp(buffer[:copy(buffer[:], chunk)], top)
	}
	logTotal := float32(math.Log(float64(total)))
	for i, logit := range logits {
		logits[i] = logit - top - logTotal
	}
}

// shiftedExp replaces each z by exp(z - top), and returns their sum.
func shiftedExp(logits []float32, top float32) (total float32) {
	for i, logit := range logits {
		if logit -= top; logit < minLogit {
			logit = minLogit
		}
		logits[i] = logit
	}
	kernel.Exp(logits)
	for _, v := range logits {
		total += v
	}
	return total
}

// largest is slices.Max without its costly care for NaN.
func largest(x []float32) float32 {
	top := x[0]
	for _, v := range x {
		if v > top {
			top = v
		}
	}
	return top
}

// multiply returns factor * x, stored in dst if it fits. dst may be x.
func multiply(dst, x []float32, factor float32) []float32 {
	dst = resize(dst, len(x))
	for i, v := range x {
		dst[i] = factor * v
	}
	return dst
}

// resize returns a slice of n numbers of no certain value, reusing s if it can.
func resize(s []float32, n int) []float32 { return slices.Grow(s[:0], n)[:n] }
