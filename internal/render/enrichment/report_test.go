package enrichment

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"strings"
	"testing"

	rnagov1 "rnago/api/rnago/v1"
)

const markup = `<script>alert("&")</script>`

// report has terms in the up list only.
func report(maxFDR float64) Report {
	const up, down = rnagov1.Direction_DIRECTION_UP, rnagov1.Direction_DIRECTION_DOWN
	term := func(name string, fold, fdr float64) *rnagov1.EnrichedTerm {
		return &rnagov1.EnrichedTerm{
			Term: &rnagov1.Term{Id: "GO:1", Name: name}, Direction: up, Observed: 7, FoldEnrichment: fold, PValue: fdr / 10, Fdr: fdr,
			Rnas: strings.Fields("a b c d e f last-rna"), Similar: []*rnagov1.SimilarTerm{{Term: &rnagov1.Term{Name: "a near-repeat"}}},
		}
	}
	return Report{
		Request: &rnagov1.EnrichTermsRequest{MaxFdr: &maxFDR}, Source: markup, Method: "Rows with " + markup + " < 0.05.",
		Reply: &rnagov1.EnrichTermsResponse{
			Lists:      []*rnagov1.TestedList{{Direction: up, Size: 12}, {Direction: down, Size: 1}},
			Terms:      []*rnagov1.EnrichedTerm{term(markup, 900, 1e-11), term("first "+strings.Repeat("middle ", 40)+"end", 0, 1)},
			Unresolved: []*rnagov1.UnresolvedName{{Message: markup}}, UnresolvedSize: 1, ModelVersion: "v1",
		},
	}
}

func plotOf(t *testing.T, r Report, format PlotFormat) []byte {
	var file bytes.Buffer
	if err := r.WritePlot(&file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPlotLabelsBothListsAndKeepsTextAsText(t *testing.T) {
	for _, maxFDR := range []float64{0, 0.05, 1} {
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		file := plotOf(t, report(maxFDR), SVG)
		if err := xml.Unmarshal(file, &svg); err != nil || bytes.Contains(file, []byte("NaN")) {
			t.Fatalf("FDR %v: %v", maxFDR, err)
		}
		for _, want := range []string{"Up: 12 RNAs", "Down: 1 RNA", "No term at FDR", markup, "first middle", "end\n"} {
			if text := strings.Join(svg.Texts, "\n"); !strings.Contains(text, want) {
				t.Errorf("no %q in\n%s", want, text)
			}
		}
	}
}

func TestPlotFillsAPageInEachFormat(t *testing.T) {
	if image, err := png.DecodeConfig(bytes.NewReader(plotOf(t, report(0.05), PNG))); err != nil || image.Width != 2126 {
		t.Errorf("want 180 mm at 300 dpi, got %+v, %v", image, err)
	}
	if pdf := plotOf(t, report(0.05), PDF); !bytes.HasPrefix(pdf, []byte("%PDF")) || !bytes.Contains(pdf, []byte("/FontFile")) {
		t.Error("want a PDF with its font")
	}
}

func TestPageHoldsEverythingAndRunsNothing(t *testing.T) {
	var page strings.Builder
	if err := report(0.05).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`src="data:image/svg`, "last-rna", "a near-repeat", "&lt;1e-12", "model v1", "12 up and 1 down", "1 id that did not resolve"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(page.String(), "<script") || strings.Count(page.String(), "src=") != 1 {
		t.Error("the page has a script, or loads something")
	}
}
