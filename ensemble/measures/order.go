package measures

import (
	"cmp"
	"math"
	"slices"
)

// An Order says how well a subject's values were put in order, or is the mean over several subjects.
type Order struct {
	// Pairs is the share of unequally judged pairs that are in the right order. A tie counts half.
	Pairs float64 `json:"pairs"`
	// Top is how often the first value has the highest judgment. Tied first values share the credit.
	Top float64 `json:"top"`
	// Subjects counts those whose judgments differ. The others have no order to get right.
	Subjects int `json:"ordered_subjects"`
}

// MeasureOrder measures one subject, of whose values there must be some.
func MeasureOrder(truth, run []float64) Order {
	var right, pairs, firsts, hits float64
	best, first := slices.Max(truth), slices.Max(run)
	for i := range truth {
		if run[i] == first {
			if firsts++; truth[i] == best {
				hits++
			}
		}
		for j := range i {
			if wanted := cmp.Compare(truth[i], truth[j]); wanted != 0 {
				right, pairs = right+float64(1+wanted*cmp.Compare(run[i], run[j]))/2, pairs+1
			}
		}
	}
	if pairs == 0 {
		return Order{}
	}
	return Order{right / pairs, hits / firsts, 1}
}

// PoolOrders is the mean over subjects.
func PoolOrders(orders []Order) (mean Order) {
	for _, o := range orders {
		n := float64(o.Subjects)
		mean = Order{mean.Pairs + n*o.Pairs, mean.Top + n*o.Top, mean.Subjects + o.Subjects}
	}
	n := float64(max(mean.Subjects, 1))
	return Order{mean.Pairs / n, mean.Top / n, mean.Subjects}
}

// OrderIntervals are those of PAIRS and TOP.
type OrderIntervals struct {
	Pairs Interval `json:"pairs"`
	Top   Interval `json:"top"`
}

// BootstrapOrders returns percentile intervals from resampling subjects, of which there must be some.
func BootstrapOrders(subjects []Order, seed uint64) OrderIntervals {
	var pairs, top []float64
	for sample := range resample(subjects, seed) {
		o := PoolOrders(sample)
		pairs, top = append(pairs, o.Pairs), append(top, o.Top)
	}
	return OrderIntervals{ofShare(middle(pairs), len(subjects)), ofShare(middle(top), len(subjects))}
}

// ofShare gives the bound of Clopper and Pearson where all n subjects are right, or all wrong,
// since resampling them shows no doubt.
func ofShare(i Interval, n int) Interval {
	switch bound := math.Pow(0.025, 1/float64(n)); i {
	case Interval{1, 1}:
		i.Low = bound
	case Interval{0, 0}:
		i.High = 1 - bound
	}
	return i
}

// An Outcome is the confidence in a subject's first value, and that value's credit in Order.Top.
type Outcome struct{ Confidence, Right float64 }

// CalibrationError is the expected calibration error: the mean, over ten equal bins of confidence
// and weighted by their outcomes, of the distance between confidence and accuracy.
func CalibrationError(outcomes []Outcome) (mean float64) {
	var gaps [10]float64
	for _, o := range outcomes {
		gaps[min(int(o.Confidence*10), 9)] += o.Right - o.Confidence
	}
	for _, gap := range gaps {
		mean += math.Abs(gap) / float64(max(len(outcomes), 1))
	}
	return mean
}
