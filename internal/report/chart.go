package report

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rnago/internal/evaluation"
	"rnago/internal/measure"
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
func seriesOf(rows []evaluation.Row) []series {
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
func (c *chart) estimate(s series, x float64, e *measure.Estimate) {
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

// A panel is charts that share a legend.
type panel struct {
	Charts []*chart
	Legend []series
}

// curves draws precision against recall, calibration and coverage.
func curves(s Section) panel {
	tradeOff := newUnitChart("Precision and recall; the dot is Fmax", "recall", "precision")
	calibration := newUnitChart(fmt.Sprintf("Calibration, in tenths with %d pairs or more", measure.MinBinPairs), "mean score", "observed rate")
	coverage := newUnitChart("Coverage: cases given a true term", "threshold", "share of cases")
	calibration.line(series{Color: color.RGBA{0xdd, 0xdd, 0xdd, 0xff}}, plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: 1}})
	legend := seriesOf(s.Rows)
	for i, row := range slices.Backward(s.Rows) {
		var traded, binned, covered plotter.XYs
		for _, p := range row.Curve {
			covered = append(covered, plotter.XY{X: p.Threshold, Y: p.Coverage})
			if p.Answered > 0 {
				traded = append(traded, plotter.XY{X: p.Recall, Y: p.Precision})
			}
		}
		for _, bin := range row.Calibration {
			if bin.Pairs >= measure.MinBinPairs {
				binned = append(binned, plotter.XY{X: bin.Predicted(), Y: bin.Observed()})
			}
		}
		tradeOff.line(legend[i], traded)
		tradeOff.dots(legend[i], plotter.XYs{{X: row.AtFmax.Recall, Y: row.AtFmax.Precision}})
		calibration.line(legend[i], binned)
		calibration.dots(legend[i], binned)
		coverage.line(legend[i], covered)
	}
	return panel{[]*chart{tradeOff, calibration, coverage}, legend}
}

// sweep draws each method's figures against its dimensions.
func sweep(s Section) panel {
	return trends(s, "dimensions",
		func(c evaluation.Contender) string { return strconv.Itoa(c.Dimensions) },
		func(c *evaluation.Contender) { c.Dimensions = 0 })
}

// ablations draws each method's figures on each network.
func ablations(s Section) panel {
	return trends(s, "network",
		func(c evaluation.Contender) string { return string(c.Network) },
		func(c *evaluation.Contender) { c.Network = evaluation.Full })
}

// trends draws the methods' main figures against one setting, which level
// names and forget clears, over the best baseline's. It is empty if the setting does not vary.
func trends(s Section, setting string, level func(evaluation.Contender) string, forget func(*evaluation.Contender)) panel {
	var levels []string
	var groups []evaluation.Row
	methods := s.Where(isMethod).Rows
	groupOf := func(row evaluation.Row) int {
		forget(&row.Contender)
		if i := slices.IndexFunc(groups, func(g evaluation.Row) bool { return g.Contender == row.Contender }); i >= 0 {
			return i
		}
		groups = append(groups, row)
		return len(groups) - 1
	}
	for _, row := range methods {
		groupOf(row)
		if !slices.Contains(levels, level(row.Contender)) {
			levels = append(levels, level(row.Contender))
		}
	}
	if len(levels) < 2 {
		return panel{}
	}
	baseline := s.bestBaseline(methods[0].Network)
	p := panel{Legend: seriesOf(append(slices.Clone(groups), baseline))}
	for i, name := range mainMeasures {
		c := newChart(name+" with its interval", setting, name)
		c.plot.NominalX(levels...)
		if e := mainFigures(baseline.Figures)[i]; e != nil {
			c.line(p.Legend[len(groups)], plotter.XYs{{X: -0.5, Y: e.Value}, {X: float64(len(levels)) - 0.5, Y: e.Value}})
			p.Charts = append(p.Charts, c)
		}
		for _, row := range methods {
			if e := mainFigures(row.Figures)[i]; e != nil {
				group := groupOf(row)
				offset := 0.6 * ((float64(group)+0.5)/float64(len(groups)) - 0.5)
				c.estimate(p.Legend[group], float64(slices.Index(levels, level(row.Contender)))+offset, e)
			}
		}
		c.plot.Y.Min, c.plot.Y.Max = c.plot.Y.Min-0.01, c.plot.Y.Max+0.01
	}
	return p
}

var mainMeasures = [...]string{"Fmax", "term AUC", "matched AUC"}

func mainFigures(f evaluation.Figures) [len(mainMeasures)]*measure.Estimate {
	return [...]*measure.Estimate{f.Fmax, f.TermAUC, f.MatchedAUC}
}
