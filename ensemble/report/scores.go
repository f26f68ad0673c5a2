package report

import (
	"html/template"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/triplescore/triplescore/ensemble/eval"
)

// DistributionPlot sets the judged scores beside the predicted, as Chen et al. (2017) do in Figures 1 and 2.
func (page) DistributionPlot(predictions []eval.Judged) (template.HTML, error) {
	const barWidth = 14
	judged, predicted := confusionOf(predictions).margins()
	p := newPlot("score", "triples")
	p.Add(horizontalRules())
	for _, series := range []struct {
		counts [scores]float64
		fill   color.Color
		offset vg.Length
	}{{judged, amber, -barWidth / 2}, {predicted, blue, barWidth / 2}} {
		bars, err := newBars(series.counts[:], barWidth, series.fill)
		if err != nil {
			return "", err
		}
		bars.Offset = series.offset
		p.Add(bars)
	}
	p.NominalX(scoreNames()...)
	p.X.Min, p.X.Max = -0.5, scores-0.5
	p.Y.Tick.Marker = plot.TickerFunc(countTicks)
	return inline(p, 250)
}

// countTicks marks a few round, whole numbers from zero; the default ticks may be fractions.
func countTicks(_, high float64) (ticks []plot.Tick) {
	step := 1
	for i := 0; high > 6*float64(step); i++ {
		step = []int{1, 2, 5}[i%3] * int(math.Pow10(i/3))
	}
	for n := 0; float64(n) <= high; n += step {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: count(n)})
	}
	return ticks
}

// ConfusionPlot is a heat map of predicted against judged scores, with the counts.
func (pg page) ConfusionPlot() (template.HTML, error) {
	c := confusionOf(pg.Predictions)
	heat := plotter.NewHeatMap(c, blues{})
	heat.Min = 0
	var cells plotter.XYLabels
	for truth, row := range c {
		for score, n := range row {
			if n > 0 {
				cells.XYs = append(cells.XYs, plotter.XY{X: c.X(truth), Y: c.Y(score)})
				cells.Labels = append(cells.Labels, count(n))
			}
		}
	}
	labels, err := newLabels(cells, text.XCenter)
	if err != nil {
		return "", err
	}
	p := newPlot("judged", "predicted")
	p.Add(heat, labels)
	p.NominalX(scoreNames()...)
	p.NominalY(scoreNames()...)
	return inline(p, 300)
}

// Dims, X, Y and Z implement plotter.GridXYZ. The square root keeps small counts visible.
func (*confusion) Dims() (columns, rows int)    { return scores, scores }
func (*confusion) X(truth int) float64          { return float64(truth) }
func (*confusion) Y(score int) float64          { return float64(score) }
func (c *confusion) Z(truth, score int) float64 { return math.Sqrt(float64(c[truth][score])) }

// blues is a palette that stays light enough for dark text.
type blues struct{}

func (blues) Colors() (shades []color.Color) {
	for i := range uint8(32) {
		shades = append(shades, color.RGBA{246 - 5*i, 249 - 3*i, 252 - 3*i/2, 0xff})
	}
	return shades
}
