package models

import (
	"math"
	"slices"
)

// Ordinal is the proportional-odds classifier for y in 0..Classes-1:
//
//	P(y ≤ k) = sigmoid(cut[k] - score)
//
// (McCullagh, "Regression Models for Ordinal Data", 1980). It minimises the negative
// log-likelihood + Lambda/2 * |w|², over standardised columns.
type Ordinal struct {
	Lambda  float64
	Classes int
}

// OrdinalModel predicts the expected class.
type OrdinalModel struct {
	Linear
	Seen []int     // the classes of the training rows, rising; no other has any probability
	Cuts []float64 // Cuts[k] parts Seen[k] from Seen[k+1]
}

// Empty implements Learner.
func (Ordinal) Empty() Model { return new(OrdinalModel) }

// Fit implements Learner.
func (o Ordinal) Fit(x [][]float64, y []float64) (Model, error) {
	if err := checkClasses(x, y, o.Classes); err != nil {
		return nil, err
	}
	classes := rankClasses(y, o.Classes)
	linear, steps, err := fitLinear(x, o.Lambda, classes.loss, classes.priorSteps())
	if err != nil {
		return nil, err
	}
	return &OrdinalModel{Linear: linear, Seen: classes.seen, Cuts: cutsFromSteps(steps)}, nil
}

// Predict implements Model.
func (m *OrdinalModel) Predict(dst []float64, x [][]float64) {
	for i, row := range x {
		score := m.score(row)
		dst[i] = float64(m.Seen[0])
		for k, cut := range m.Cuts {
			dst[i] += float64(m.Seen[k+1]-m.Seen[k]) * sigmoid(score-cut)
		}
	}
}

// Probabilities sets dst[k] to the probability that row is of class k, for every class.
func (m *OrdinalModel) Probabilities(dst, row []float64) {
	clear(dst)
	score, below := m.score(row), 0.0
	for k, cut := range m.Cuts {
		upTo := sigmoid(cut - score)
		dst[m.Seen[k]], below = upTo-below, upTo
	}
	dst[m.Seen[len(m.Cuts)]] = 1 - below
}

// rankedClasses numbers the classes that occur, since an absent one has no finite cut.
type rankedClasses struct {
	seen   []int
	counts []float64 // by rank
	ranks  []int     // by row
}

func rankClasses(y []float64, classes int) rankedClasses {
	counts := make([]float64, classes)
	for _, class := range y {
		counts[int(class)]++
	}
	r := rankedClasses{ranks: make([]int, len(y))}
	for class, count := range counts {
		if count > 0 {
			r.seen, r.counts = append(r.seen, class), append(r.counts, count)
		}
	}
	for i, class := range y {
		r.ranks[i] = slices.Index(r.seen, int(class))
	}
	return r
}

// cutsFromSteps reads the first cut and then the logarithm of each gap. The optimiser
// moves these steps, and so cannot put the cuts out of order.
func cutsFromSteps(steps []float64) []float64 {
	cuts := slices.Clone(steps)
	for k := 1; k < len(cuts); k++ {
		cuts[k] = cuts[k-1] + math.Exp(steps[k])
	}
	return cuts
}

// priorSteps are the best steps when every score is zero.
func (r rankedClasses) priorSteps() []float64 {
	steps := make([]float64, len(r.seen)-1)
	var upTo, previous float64
	for k := range steps {
		upTo += r.counts[k]
		cut := math.Log(upTo / (float64(len(r.ranks)) - upTo))
		if steps[k] = cut; k > 0 {
			steps[k] = math.Log(cut - previous)
		}
		previous = cut
	}
	return steps
}

// loss is a scoreLoss. For a score s of the class between the cuts a and b,
//
//	-log(sigmoid(b-s) - sigmoid(a-s)) = softplus(s-b) + softplus(a-s) - log(1 - exp(a-b))
//
// and the right side does not cancel.
func (r rankedClasses) loss(slopes, gradient, scores, steps []float64) (loss float64) {
	cuts := cutsFromSteps(steps)
	clear(slopes)
	clear(gradient)
	for i, rank := range r.ranks {
		if rank < len(cuts) {
			value, slope := softplus(scores[i] - cuts[rank])
			loss += value
			slopes[i] += slope
			gradient[rank] -= slope
		}
		if rank > 0 {
			value, slope := softplus(cuts[rank-1] - scores[i])
			loss += value
			slopes[i] -= slope
			gradient[rank-1] += slope
		}
	}
	// So far the gradient is by cut. A step moves its own cut and all later ones.
	for k := len(cuts) - 1; k > 0; k-- {
		gap := math.Exp(steps[k])
		loss -= r.counts[k] * math.Log(-math.Expm1(-gap))
		gradient[k-1] += gradient[k]
		gradient[k] = gap * (gradient[k] - r.counts[k]/math.Expm1(gap))
	}
	return loss
}
