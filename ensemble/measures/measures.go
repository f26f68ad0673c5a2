// Package measures computes the measures of the WSDM Cup 2017, and how sure they are.
package measures

import (
	"cmp"
	"fmt"
	"io"
)

// Delta is the Cup's tolerance for ACC.
const Delta = 2

// A Pair is the true and the predicted score of a triple.
type Pair struct{ Truth, Run int }

// A Subject holds the sums over one subject's triples. They are averages where runs were repeated.
type Subject struct {
	Triples               int
	Hits, Difference, Tau float64
}

// Figures are the three measures. ACC and ASD are means over triples, TAU over subjects.
type Figures struct {
	ACC      float64 `json:"acc"`
	ASD      float64 `json:"asd"`
	TAU      float64 `json:"tau"`
	Triples  int     `json:"triples"`
	Subjects int     `json:"subjects"`
}

// Measure sums up one subject.
//
// TAU is the distance of Fagin et al. (2004), as the Cup's evaluator has it. A pair of values
// costs 1 if the orders are opposite, and 1/2 if just one side is tied. The sum is divided by
// that over pairs of 1, or 1/2 where the truth is tied. One value alone has distance 0.
func Measure(pairs []Pair, delta int) Subject {
	s := Subject{Triples: len(pairs)}
	var cost, most float64
	for i, p := range pairs {
		difference := max(p.Run-p.Truth, p.Truth-p.Run)
		s.Difference += float64(difference)
		if difference <= delta {
			s.Hits++
		}
		for _, q := range pairs[:i] {
			truth, run := cmp.Compare(p.Truth, q.Truth), cmp.Compare(p.Run, q.Run)
			cost += float64(max(truth-run, run-truth)) / 2
			most += float64(1+truth*truth) / 2
		}
	}
	if most > 0 {
		s.Tau = cost / most
	}
	return s
}

// Pool gives the figures of subjects, from one file or several. Those of none are zero.
func Pool(subjects []Subject) Figures {
	f := Figures{Subjects: len(subjects)}
	for _, s := range subjects {
		f.Triples += s.Triples
		f.ACC, f.ASD, f.TAU = f.ACC+s.Hits, f.ASD+s.Difference, f.TAU+s.Tau
	}
	if f.Triples > 0 {
		f.ACC, f.ASD, f.TAU = f.ACC/float64(f.Triples), f.ASD/float64(f.Triples), f.TAU/float64(f.Subjects)
	}
	return f
}

// Average merges repeated runs over the same subjects.
func Average(repeats [][]Subject) []Subject {
	mean := make([]Subject, len(repeats[0]))
	n := float64(len(repeats))
	for _, subjects := range repeats {
		for i, s := range subjects {
			m := mean[i]
			mean[i] = Subject{s.Triples, m.Hits + s.Hits/n, m.Difference + s.Difference/n, m.Tau + s.Tau/n}
		}
	}
	return mean
}

// WriteCup writes the figures as the Cup's evaluator writes its --output file.
func (f Figures) WriteCup(w io.Writer) error {
	const line = "measure { key: \"%s\" value: \"%s\" }\n"
	for _, m := range [][2]string{
		{"triples", fmt.Sprint(f.Triples)}, {"subjects", fmt.Sprint(f.Subjects)},
		{"acc", fmt.Sprintf("%.2f", f.ACC)}, {"asd", fmt.Sprintf("%.2f", f.ASD)}, {"tau", fmt.Sprintf("%.2f", f.TAU)},
	} {
		if _, err := fmt.Fprintf(w, line, m[0], m[1]); err != nil {
			return err
		}
	}
	return nil
}
