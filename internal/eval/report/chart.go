package report

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rnago/internal/eval"
	"rnago/internal/eval/metric"
)

// A series is how one method is drawn in every chart.
type series struct {
	Name   string
	Color  color.RGBA
	Dashed bool
}

// CSS returns the series' line as the value of a border property.
func (s series) CSS() template.CSS {
	style := "solid"
	if s.Dashed {
		style = "dashed"
	}
	return template.CSS(fmt.Sprintf("3px %s #%02x%02x%02x", style, s.Color.R, s.Color.G, s.Color.B))
}

var (
	methodColors = []uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x882255, 0x999933, 0x332288, 0x8c510a}
	greys        = []uint32{0xaaaaaa, 0x111111, 0x666666}
)

// seriesOf gives the methods colours and the baselines dashed greys.
func seriesOf(rows []eval.Row) []series {
	all := make([]series, len(rows))
	var methods, baselines int
	for i, row := range rows {
		palette, used := methodColors, &methods
		if row.IsBaseline() {
			palette, used = greys, &baselines
		}
		rgb := palette[*used%len(palette)]
		*used++
		all[i] = series{row.String(), color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}, row.IsBaseline()}
	}
	return all
}

// A chart keeps its first error until it is rendered.
type chart struct {
	Title string
	plot  *plot.Plot
	err   error
}

func newChart(title, x, y string) *chart {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = x, y
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = font.From(sans, 11), font.From(sans, 10)
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xe8}, color.Gray{0xe8}
	p.Add(grid)
	return &chart{Title: title, plot: p}
}

// newUnitChart has both axes from 0 to 1.
func newUnitChart(title, x, y string) *chart {
	c := newChart(title, x, y)
	var ticks plot.ConstantTicks
	for i := range 6 {
		ticks = append(ticks, plot.Tick{Value: float64(i) / 5, Label: fmt.Sprintf("%.1f", float64(i)/5)})
	}
	for _, axis := range []*plot.Axis{&c.plot.X, &c.plot.Y} {
		axis.Min, axis.Max, axis.Tick.Marker = 0, 1, ticks
	}
	return c
}

func (c *chart) line(s series, points plotter.XYs) {
	line, err := plotter.NewLine(points)
	if err != nil {
		c.err = err
		return
	}
	line.Color, line.Width = s.Color, 1.5
	if s.Dashed {
		line.Dashes = []vg.Length{4, 3}
	}
	if len(points) > 1 {
		c.plot.Add(line)
	}
}

func (c *chart) dots(s series, points plotter.XYs) {
	dots, err := plotter.NewScatter(points)
	if err != nil {
		c.err = err
		return
	}
	dots.GlyphStyle = draw.GlyphStyle{Color: s.Color, Radius: 2.5, Shape: draw.CircleGlyph{}}
	c.plot.Add(dots)
}

// estimate draws a value at x with its interval.
func (c *chart) estimate(s series, x float64, e *metric.Estimate) {
	c.line(s, plotter.XYs{{X: x, Y: e.Low}, {X: x, Y: e.High}})
	c.dots(s, plotter.XYs{{X: x, Y: e.Value}})
}

// URL returns the chart as an SVG image in a data URL.
func (c *chart) URL() (template.URL, error) {
	if c.err != nil {
		return "", c.err
	}
	drawing, err := c.plot.WriterTo(280, 240, "svg")
	if err != nil {
		return "", err
	}
	var svg bytes.Buffer
	_, err = drawing.WriteTo(&svg)
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), err
}
