package enrichment

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	rnagov1 "rnago/api/rnago/v1"
)

// A PlotFormat is a kind of image file.
type PlotFormat string

// The formats.
const (
	SVG PlotFormat = "svg"
	PDF PlotFormat = "pdf"
	PNG PlotFormat = "png"
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (PlotFormat, error) {
	switch format := PlotFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); format {
	case SVG, PDF, PNG:
		return format, nil
	}
	return "", fmt.Errorf("%s: the name of a plot must end in .svg, .pdf or .png", path)
}

// PlottedTerms is the most terms of a list that the plot shows.
const PlottedTerms = 12

// Lengths in points. Two panels fill the two columns of a journal's page.
const (
	panelWidth   = 90 * vg.Millimeter
	labelWidth   = 136
	lineHeight   = 8
	titleHeight  = 20
	axisHeight   = 30
	legendHeight = 34
	margin       = 6
	fontSize     = 7.5
)

var (
	ink      = color.Gray{0x20}
	frame    = draw.LineStyle{Color: color.Gray{0x50}, Width: 0.5}
	gridLine = draw.LineStyle{Color: color.Gray{0xe4}, Width: 0.4}
)

// WritePlot writes a dot plot with a panel for each list, side by side.
func (r Report) WritePlot(w io.Writer, format PlotFormat) error {
	lists, tallest := Lists(r.Reply), vg.Length(45)
	for i := range lists {
		lists[i].Terms = lists[i].Terms[:min(len(lists[i].Terms), PlottedTerms)]
		tallest = max(tallest, rowsHeight(lists[i].Terms))
	}
	width, height := panelWidth*vg.Length(max(len(lists), 1)), tallest+titleHeight+axisHeight+legendHeight
	var image vg.CanvasWriterTo
	switch format {
	case PDF:
		image = vgpdf.New(width, height)
	case PNG:
		image = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(300))}
	default:
		image = vgsvg.New(width, height)
	}
	c, s := draw.New(image), newScales(lists, r.MaxFDR())
	fill(c, color.White, c.Rectangle)
	for i, list := range lists {
		left := panelWidth * vg.Length(i)
		drawPanel(draw.Crop(c, left, left+panelWidth-width, legendHeight, 0), list, s)
	}
	if len(r.Reply.GetTerms()) > 0 {
		s.drawLegend(c, width/2)
	}
	var file bytes.Buffer
	if _, err := image.WriteTo(&file); err != nil {
		return err
	}
	data := file.Bytes()
	if format == SVG { // these fonts have the same widths, and one of them is everywhere
		data = bytes.ReplaceAll(data, []byte("font-family:Liberation Sans"), []byte("font-family:Arial,Helvetica,Liberation Sans,sans-serif"))
	}
	_, err := w.Write(data)
	return err
}

func drawPanel(c draw.Canvas, list List, s scales) {
	box := draw.Crop(c, labelWidth+2*margin+4, -margin, axisHeight, -titleHeight)
	title := style(text.XCenter, text.YBottom)
	title.Font.Size = fontSize + 1.5
	c.FillText(title, vg.Point{X: box.Center().X, Y: box.Max.Y + 4}, list.Title())
	if len(list.Terms) == 0 {
		c.FillText(style(text.XCenter, text.YCenter), box.Center(), fmt.Sprintf("No term at FDR %v", s.maxFDR))
	} else {
		drawDots(box, list.Terms, s)
	}
	c.SetLineStyle(frame)
	c.Stroke(box.Path())
}

func drawDots(box draw.Canvas, terms []*rnagov1.EnrichedTerm, s scales) {
	x := func(fold float64) vg.Length { return box.X(s.position(fold)) }
	for _, fold := range s.foldTicks() {
		box.StrokeLine2(gridLine, x(fold), box.Min.Y, x(fold), box.Max.Y)
		box.StrokeLine2(frame, x(fold), box.Min.Y, x(fold), box.Min.Y-2.5)
		box.FillText(style(text.XCenter, text.YTop), vg.Point{X: x(fold), Y: box.Min.Y - 4}, fmt.Sprint(fold))
	}
	box.FillText(style(text.XCenter, text.YTop), vg.Point{X: box.Center().X, Y: box.Min.Y - 15}, "Fold enrichment")
	label := style(text.XRight, text.YCenter)
	top, stretch := box.Max.Y, box.Size().Y/rowsHeight(terms)
	for _, t := range terms {
		y := top - stretch*rowHeight(t)/2
		top -= stretch * rowHeight(t)
		box.StrokeLine2(gridLine, box.Min.X, y, box.Max.X, y)
		lines := wrap(t.GetTerm().GetName())
		for i, line := range lines {
			box.FillText(label, vg.Point{X: box.Min.X - 4, Y: y + 0.6 + (vg.Length(len(lines)-1)/2-vg.Length(i))*lineHeight}, line)
		}
		drawDot(box, vg.Point{X: x(t.GetFoldEnrichment()), Y: y}, s.radius(t.GetObserved()), s.color(t.GetFdr()))
	}
}

func drawDot(c draw.Canvas, at vg.Point, radius vg.Length, shade color.Color) {
	var circle vg.Path
	circle.Move(vg.Point{X: at.X + radius, Y: at.Y})
	circle.Arc(at, radius, 0, 2*math.Pi)
	circle.Close()
	c.SetColor(shade)
	c.Fill(circle)
	c.SetLineStyle(frame)
	c.Stroke(circle)
}

func fill(c draw.Canvas, shade color.Color, area vg.Rectangle) {
	c.SetColor(shade)
	c.Fill(area.Path())
}

func style(x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize}, XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler}
}

// wrap breaks a term's name into lines. If it needs more than three it loses
// those before the last, since GO names that begin alike differ at the end.
func wrap(name string) (lines []string) {
	for word := range strings.FieldsSeq(name) {
		if last := len(lines) - 1; last >= 0 && style(text.XRight, text.YCenter).Width(lines[last]+" "+word) <= labelWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	if len(lines) > 3 {
		lines = []string{lines[0], lines[1] + " ...", lines[len(lines)-1]}
	}
	return lines
}

// rowHeight fits a term's name and its dot.
func rowHeight(t *rnagov1.EnrichedTerm) vg.Length {
	return max(15, vg.Length(len(wrap(t.GetTerm().GetName())))*lineHeight+4)
}

func rowsHeight(terms []*rnagov1.EnrichedTerm) (height vg.Length) {
	for _, t := range terms {
		height += rowHeight(t)
	}
	return height
}
