// Package picture draws an RNA's top terms within the GO graph.
package picture

import (
	_ "embed"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"
	"unicode/utf8"

	"rnago/ontology"
)

// MaxTerms bounds the top terms of a picture. With their ancestors they make a few hundred boxes.
const MaxTerms = 50

const (
	margin       = 20
	headerHeight = 84
	legendWidth  = 620
	lineLength   = 24 // characters that fit across a box
	maxLines     = 4
	lineHeight   = 13
)

//go:embed picture.svg.tmpl
var pageText string

var pageTemplate = template.Must(template.New("picture").Funcs(template.FuncMap{"xml": escape}).Parse(pageText))

// A Scale says what the boxes' numbers are.
type Scale struct {
	Name     string
	Full     float32 // the value that gets the darkest shade
	Decimals int
}

// The scales.
var (
	Scores  = Scale{"score", 1, 2}
	Support = Scale{"support", 10, 1}
)

type page struct {
	Scale                              Scale
	Title                              string
	Width, Height, BoxWidth, BoxHeight int
	Palest, Darkest                    string
	Boxes                              []box
	Links                              []link
}

type box struct {
	X, Y     int
	ID, Name string
	Lines    []line
	Value    float32
	Fill     string
	Top      bool
	Dark     bool
}

type line struct {
	Y    int
	Text string
}

type link struct {
	Path     string
	Relation ontology.Relation
	Arrives  bool // at the parent, and so has an arrowhead
}

// WriteSVG draws the top terms, outlined, with all their ancestors, one aspect below another.
// Each box is shaded by its value. The file is self-contained and has no script.
func WriteSVG(w io.Writer, dag *ontology.DAG, title string, top []ontology.Term, scale Scale, valueOf func(ontology.Term) float32) error {
	if len(top) > MaxTerms {
		return fmt.Errorf("a picture shows at most %d terms, not %d", MaxTerms, len(top))
	}
	p := page{
		Title: title, Scale: scale, Width: legendWidth, Height: headerHeight,
		BoxWidth: boxWidth, BoxHeight: boxHeight, Palest: shade(0), Darkest: shade(1),
	}
	for _, terms := range byAspect(dag, dag.Closure(top)) {
		l := newLayout(dag, terms)
		for _, s := range l.segments {
			p.Links = append(p.Links, link{s.path(p.Height), s.relation, !s.upper.passing})
		}
		for _, v := range slices.Concat(l.layers...) {
			if v.passing {
				continue
			}
			value := valueOf(v.term)
			share := min(value/scale.Full, 1)
			p.Boxes = append(p.Boxes, box{
				X: margin + int(v.x) - boxWidth/2, Y: p.Height + v.layer*layerPitch,
				ID: dag.ID(v.term), Name: dag.Name(v.term), Lines: wrap(dag.Name(v.term)),
				Value: value, Fill: shade(share), Dark: share > 0.8, Top: slices.Contains(top, v.term),
			})
		}
		p.Width = max(p.Width, int(l.width)+2*margin)
		p.Height += len(l.layers) * layerPitch
	}
	return pageTemplate.Execute(w, p)
}

func byAspect(dag *ontology.DAG, terms []ontology.Term) (groups [][]ontology.Term) {
	for _, term := range terms {
		aspect := int(dag.Aspect(term))
		for len(groups) <= aspect {
			groups = append(groups, nil)
		}
		groups[aspect] = append(groups[aspect], term)
	}
	return slices.DeleteFunc(groups, func(group []ontology.Term) bool { return group == nil })
}

// path runs upwards, from the child's side to the parent's.
func (s segment) path(top int) string {
	const arrowhead = 8
	fromX, fromY := margin+int(s.lower.x), top+s.lower.layer*layerPitch
	toX, toY := margin+int(s.upper.x), top+s.upper.layer*layerPitch+boxHeight
	straight := boxHeight
	if !s.upper.passing {
		// Links fan out along the parent's lower edge, so that their arrowheads stay apart.
		toX += max(-boxWidth/3, min(boxWidth/3, (fromX-toX)/6))
		toY, straight = toY+arrowhead, arrowhead-1
	}
	middle := (fromY + toY) / 2
	return fmt.Sprintf("M%d %dC%d %d %d %d %d %dv-%d", fromX, fromY, fromX, middle, toX, middle, toX, toY, straight)
}

// shade blends from near white to deep blue.
func shade(score float32) string {
	blend := func(from, to float32) uint8 { return uint8(from + (to-from)*max(0, min(1, score))) }
	return fmt.Sprintf("#%02x%02x%02x", blend(247, 16), blend(251, 96), blend(255, 168))
}

// wrap breaks a name after spaces and hyphens into lines that are centred in a box.
func wrap(name string) []line {
	var lines []line
	for word := range strings.SplitAfterSeq(name, " ") {
		for piece := range strings.SplitAfterSeq(word, "-") {
			if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last].Text+strings.TrimSpace(piece)) <= lineLength {
				lines[last].Text += piece
			} else {
				lines = append(lines, line{Text: piece})
			}
		}
	}
	if len(lines) > maxLines {
		lines = lines[:maxLines]
		lines[maxLines-1].Text = strings.TrimSpace(lines[maxLines-1].Text) + "…"
	}
	for i := range lines {
		const firstBaseline = 30
		lines[i].Y = firstBaseline + i*lineHeight + (maxLines-len(lines))*lineHeight/2
		if text := []rune(strings.TrimSpace(lines[i].Text)); len(text) > lineLength {
			lines[i].Text = string(text[:lineLength-1]) + "…"
		}
	}
	return lines
}

func escape(text string) (string, error) {
	var escaped strings.Builder
	err := xml.EscapeText(&escaped, []byte(text))
	return escaped.String(), err
}
