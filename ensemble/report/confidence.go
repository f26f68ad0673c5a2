package report

import (
	"html/template"
	"image/color"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/triplescore/triplescore/ensemble/eval"
)

// CoveragePlot shows accuracy, and the confidence that it takes, against the share of subjects kept.
func (page) CoveragePlot(curve []eval.Coverage) (template.HTML, error) {
	var accuracy, confidence plotter.XYs
	for _, c := range curve {
		accuracy, confidence = append(accuracy, plotter.XY{X: c.Kept, Y: c.Accuracy}), append(confidence, plotter.XY{X: c.Kept, Y: c.MinConfidence})
	}
	p := newPlot("share of subjects kept", "")
	p.Add(horizontalRules())
	for i, series := range []plotter.XYs{confidence, accuracy} {
		line, points, err := plotter.NewLinePoints(series)
		if err != nil {
			return "", err
		}
		line.Color, line.Width = []color.Color{amber, blue}[i], 1.6
		points.GlyphStyle = draw.GlyphStyle{Color: line.Color, Radius: 2.5, Shape: draw.CircleGlyph{}}
		p.Add(line, points)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	return inline(p, 250)
}
