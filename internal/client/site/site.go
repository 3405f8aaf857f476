// Package site is rnago's web page. It is a client of AnnotationService that renders the replies as HTML.
package site

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"sync"

	rnagov1 "rnago/api/rnago/v1"
)

// policy lets a page load only this site's own files, and a plot that is written into it.
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self' data:; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

//go:embed templates static
var files embed.FS

// templates are parsed on first use, so that other commands do not wait for them.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
})

// A Site answers a browser. It keeps nothing between requests, so any replica can answer any address.
type Site struct {
	service rnagov1.AnnotationServiceClient
	mux     *http.ServeMux
}

// New returns a site that asks the service.
func New(service rnagov1.AnnotationServiceClient) *Site {
	s := &Site{service, http.NewServeMux()}
	for pattern, view := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}":             s.home,
		"GET /search":          s.search,
		"GET /suggest":         s.suggest,
		"GET /rna/{id}":        s.rna,
		"GET /rna/{id}/{term}": s.explanation,
		"GET /term/{term}":     s.term,
		"GET /enrich":          s.enrichForm,
		"POST /enrich":         s.enrich,
		"POST /enrich/save":    s.saveEnrichment,
		"/":                    func(http.ResponseWriter, *http.Request) error { return errNoPage },
	} {
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := view(w, r); err != nil {
				s.Refuse(w, r, err)
			}
		})
	}
	static, _ := fs.Sub(files, "static")
	s.mux.Handle("GET /static/{file}", http.StripPrefix("/static", http.FileServerFS(static)))
	s.mux.HandleFunc("GET /static/report.css", reportStyle)
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	protect(w)
	s.mux.ServeHTTP(w, r)
}

func protect(w http.ResponseWriter) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer") // an address can name unpublished work
}

// A frame is what surrounds each view.
type frame struct {
	Title   string
	Query   string // in the search box
	Version string // of the model that answered
}

// show renders a view, whose data must embed a [frame].
func show(w http.ResponseWriter, code int, view string, data any) error {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(code)
	return templates().ExecuteTemplate(w, view+".html", data)
}

func (s *Site) home(w http.ResponseWriter, r *http.Request) error {
	model, err := s.service.GetModel(r.Context(), new(rnagov1.GetModelRequest))
	if err != nil {
		return err
	}
	return show(w, http.StatusOK, "home", struct {
		frame
		Model *rnagov1.Model
	}{frame{Version: model.GetVersion()}, model})
}
