package report

import (
	"cmp"
	"html/template"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/triplescore/triplescore/ensemble/eval"
)

// WeightsPlot has a bar for each base scorer, the heaviest at the top.
func (pg page) WeightsPlot() (template.HTML, error) {
	const rowHeight, barWidth = 24, 14
	ascending := slices.SortedStableFunc(slices.Values(pg.Weights), func(a, b eval.Weight) int { return cmp.Compare(a.Weight, b.Weight) })
	var (
		names   []string
		weights []float64
		ends    plotter.XYLabels
	)
	for row, w := range ascending {
		names, weights = append(names, w.Scorer), append(weights, w.Weight)
		ends.XYs = append(ends.XYs, plotter.XY{X: max(w.Weight, 0), Y: float64(row)})
		ends.Labels = append(ends.Labels, figure(w.Weight))
	}
	bars, err := newBars(weights, barWidth, blue)
	if err != nil {
		return "", err
	}
	labels, err := newLabels(ends, text.XLeft)
	if err != nil {
		return "", err
	}
	bars.Horizontal, labels.Offset.X = true, 4
	p := newPlot("", "")
	p.Add(bars, labels)
	p.NominalY(names...)
	p.HideX()
	return inline(p, rowHeight*vg.Length(len(names))+barWidth)
}
