package enrichment

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// scales map a term's figures to its dot's position, size and colour. All panels share them.
type scales struct {
	maxFDR   float64
	maxFold  float64
	maxCount int32
	decades  float64 // -log10 of the least FDR, rounded up
}

func newScales(lists []List, maxFDR float64) scales {
	maxFDR = max(maxFDR, math.SmallestNonzeroFloat32)
	s := scales{maxFDR: maxFDR, maxFold: 2, maxCount: 1, decades: max(3, math.Ceil(-math.Log10(maxFDR))+1)}
	for _, list := range lists {
		for _, t := range list.Terms {
			s.maxFold, s.maxCount = max(s.maxFold, t.GetFoldEnrichment()), max(s.maxCount, t.GetObserved())
			s.decades = max(s.decades, math.Ceil(-math.Log10(t.GetFdr())))
		}
	}
	return s
}

// position places a fold enrichment on a logarithmic axis from 0 to 1, with room for a dot at each end.
func (s scales) position(fold float64) float64 {
	return 0.06 + 0.84*math.Log(max(fold, 1))/math.Log(s.maxFold)
}

func (s scales) foldTicks() []float64 {
	ticks := []float64{1, 1.5, 2, 3, 4}
	if s.maxFold > 100 {
		ticks = []float64{1, 10, 100, 1000, 10000}
	} else if s.maxFold > 4 {
		ticks = []float64{1, 2, 5, 10, 20, 50, 100}
	}
	return slices.DeleteFunc(ticks, func(fold float64) bool { return s.position(fold) > 0.99 })
}

// radius makes a dot's area go with its count.
func (s scales) radius(count int32) vg.Length {
	return max(1.5, 6*vg.Length(math.Sqrt(float64(count)/float64(max(s.maxCount, 6)))))
}

// shades run from light to dark, so that their order holds in grey and with any colour vision.
var shades = []color.RGBA{{0xfd, 0xe7, 0x25, 0xff}, {0x5e, 0xc9, 0x62, 0xff}, {0x21, 0x91, 0x8c, 0xff}, {0x3b, 0x52, 0x8b, 0xff}, {0x44, 0x01, 0x54, 0xff}}

// depth places an FDR from 0, at the threshold, to 1.
func (s scales) depth(fdr float64) float64 {
	start := -math.Log10(s.maxFDR)
	return max(0, min((-math.Log10(fdr)-start)/(s.decades-start), 1))
}

func (s scales) color(fdr float64) color.Color { return shadeAt(s.depth(fdr)) }

func shadeAt(depth float64) color.Color {
	at := depth * float64(len(shades)-1)
	i := min(int(at), len(shades)-2)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (at-float64(i))*(float64(b)-float64(a)) + 0.5) }
	a, b := shades[i], shades[i+1]
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// drawLegend draws the scales of colour and size along the bottom, to the left and right of a middle.
func (s scales) drawLegend(c draw.Canvas, middle vg.Length) {
	const y, barWidth, steps = 22, 80, 40
	name, below := style(text.XRight, text.YCenter), style(text.XCenter, text.YTop)
	left := middle - barWidth - 20
	c.FillText(name, vg.Point{X: left - 5, Y: y}, "FDR")
	for i := range steps {
		from := left + barWidth*vg.Length(i)/steps
		fill(c, shadeAt(float64(i)/(steps-1)), vg.Rectangle{Min: vg.Point{X: from, Y: y - 3.5}, Max: vg.Point{X: left + barWidth, Y: y + 3.5}})
	}
	tick := func(fdr float64) {
		x := left + barWidth*vg.Length(s.depth(fdr))
		c.StrokeLine2(frame, x, y-3.5, x, y-6)
		c.FillText(below, vg.Point{X: x, Y: y - 7.5}, formatFDR(fdr))
	}
	tick(s.maxFDR)
	tick(math.Pow(10, -s.decades))
	if between := math.Pow(10, -math.Round((s.decades-math.Log10(s.maxFDR))/2)); math.Abs(s.depth(between)-0.5) < 0.2 {
		tick(between)
	}
	x := middle + 70
	c.FillText(name, vg.Point{X: x - 7, Y: y}, "Independent RNAs")
	for _, count := range slices.Compact([]int32{max(1, s.maxCount/5), (s.maxCount + 1) / 2, s.maxCount}) {
		drawDot(c, vg.Point{X: x + 2, Y: y}, s.radius(count), color.Gray{0xc8})
		c.FillText(below, vg.Point{X: x + 2, Y: y - 7.5}, fmt.Sprint(count))
		x += 18
	}
}

// formatFDR rounds a p-value or FDR to two digits.
func formatFDR(p float64) string {
	return strings.Replace(fmt.Sprintf("%.2g", p), "e-0", "e-", 1)
}
