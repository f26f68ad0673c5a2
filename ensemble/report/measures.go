package report

import (
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/measures"
)

// A measure is one of the Cup's three.
type measure struct {
	Name, Meaning, Better string
	pick                  func(eval.Result) (float64, measures.Interval)
}

var cupMeasures = []measure{
	{
		"ACC", "The share of scores within 2 of the judgment", "higher",
		func(r eval.Result) (float64, measures.Interval) { return r.Pooled.ACC, r.Intervals.ACC },
	},
	{
		"ASD", "The mean absolute difference from the judgment", "lower",
		func(r eval.Result) (float64, measures.Interval) { return r.Pooled.ASD, r.Intervals.ASD },
	},
	{
		"TAU", "The Kendall distance from the judged order, per subject", "lower",
		func(r eval.Result) (float64, measures.Interval) { return r.Pooled.TAU, r.Intervals.TAU },
	},
}

// An estimate is a pooled figure with its interval.
type estimate struct {
	Value float64
	measures.Interval
}

// Of returns the measure's estimate in a result.
func (m measure) Of(r eval.Result) estimate {
	value, interval := m.pick(r)
	return estimate{value, interval}
}
