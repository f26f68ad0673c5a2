package report

import (
	"html/template"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/mapping"
)

// MappingsPlot shows one measure under each mapping, after Booth (2018), section 4.5.
// It has dots, not bars, so that its axis need not start at zero.
func (pg page) MappingsPlot(m measure) (template.HTML, error) {
	var rows []string
	for _, name := range slices.Backward(mapping.Names) {
		rows = append(rows, string(name))
	}
	p := newPlot("", "")
	p.Add(horizontalRules())
	for _, r := range pg.Mappings {
		name, _, clipped := strings.Cut(r.Mapping, " ")
		// The scorers lie on either side of the row's rule, so that they do not hide each other.
		style, shift := draw.GlyphStyle{Color: amber, Radius: 3.5, Shape: draw.CircleGlyph{}}, -0.14
		if r.Scorer == catalog.Ensemble {
			style.Color, shift = blue, -shift
		}
		if clipped {
			style.Radius, style.Shape = 5, ring{}
		}
		dot, err := plotter.NewScatter(plotter.XYs{{X: m.Of(r).Value, Y: float64(slices.Index(rows, name)) + shift}})
		if err != nil {
			return "", err
		}
		dot.GlyphStyle = style
		p.Add(dot)
	}
	p.NominalY(rows...)
	p.X.Min, p.X.Max = p.X.Min-0.01, p.X.Max+0.01 // equal figures still need an axis
	p.Y.Min, p.Y.Max = -0.5, float64(len(rows))-0.5
	return inline(p, 250)
}

// ring is draw.RingGlyph with a line thick enough to show its colour.
type ring struct{}

func (ring) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, center vg.Point) {
	var circle vg.Path
	circle.Move(center.Add(vg.Point{X: style.Radius}))
	circle.Arc(center, style.Radius, 0, 2*math.Pi)
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: 1.4})
	c.Stroke(circle)
}
