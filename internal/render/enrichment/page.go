package enrichment

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"

	rnagov1 "rnago/api/rnago/v1"
)

//go:embed page.html
var pageText string

// Style is the style sheet of the page.
//
//go:embed page.css
var Style string

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"lists": Lists, "fdr": formatFDR, "join": strings.Join, "plotted": func() int { return PlottedTerms },
		"leastP": func() float64 { return rnagov1.LeastP }, "style": func() template.CSS { return template.CSS(Style) },
	}).Parse(pageText))
})

// WriteHTML writes one page, which loads nothing else, with the plot, the terms, their RNAs and the methods.
func (r Report) WriteHTML(w io.Writer) error { return r.execute(w, "page") }

// Body returns all of that page below its heading, for a page of the caller's that has [Style].
func (r Report) Body() (template.HTML, error) {
	var body strings.Builder
	err := r.execute(&body, "body")
	return template.HTML(body.String()), err
}

func (r Report) execute(w io.Writer, name string) error {
	var svg bytes.Buffer
	if err := r.WritePlot(&svg, SVG); err != nil {
		return err
	}
	return page().ExecuteTemplate(w, name, struct {
		Report
		Plot template.URL
	}{r, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))})
}
