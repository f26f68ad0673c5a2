package report

import (
	"html/template"
	"image/color"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// plotWidth is that of a phone, so that text in a plot is legible at any size of page.
const plotWidth vg.Length = 330

var (
	ink   = color.RGBA{0x22, 0x2b, 0x35, 0xff}
	rule  = color.RGBA{0xe1, 0xe5, 0xea, 0xff}
	blue  = color.RGBA{0x2b, 0x66, 0x9a, 0xff}
	amber = color.RGBA{0xd9, 0x93, 0x3b, 0xff}

	sans = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 11}
)

func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Color, axis.Tick.Length = rule, 0
		axis.Label.Padding = 5
		for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
			style.Font, style.Color = sans, ink
		}
	}
	return p
}

func horizontalRules() *plotter.Grid {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color, grid.Horizontal.Width = nil, rule, 0.75
	return grid
}

func newBars(values []float64, width vg.Length, fill color.Color) (*plotter.BarChart, error) {
	bars, err := plotter.NewBarChart(plotter.Values(values), width)
	if err != nil {
		return nil, err
	}
	bars.Color, bars.LineStyle.Width = fill, 0
	return bars, nil
}

func newLabels(at plotter.XYLabels, align text.XAlignment) (*plotter.Labels, error) {
	labels, err := plotter.NewLabels(at)
	if err != nil {
		return nil, err
	}
	for i := range labels.TextStyle {
		style := &labels.TextStyle[i]
		style.Font, style.Color, style.XAlign, style.YAlign = sans, ink, align, text.YCenter
	}
	return labels, nil
}

func scoreNames() (names []string) {
	for score := range scores {
		names = append(names, strconv.Itoa(score))
	}
	return names
}

// inline draws a plot as an element of the page. The result is trusted as HTML:
// plots hold no text of users, and vgsvg escapes what they do hold.
func inline(p *plot.Plot, height vg.Length) (template.HTML, error) {
	const margin = 4
	canvas := vgsvg.New(plotWidth, height)
	p.Draw(draw.Crop(draw.New(canvas), margin, -margin, margin, -margin))
	var document strings.Builder
	if _, err := canvas.WriteTo(&document); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(document.String(), "<svg") // HTML allows no XML prolog
	return template.HTML("<svg" + element), nil
}
