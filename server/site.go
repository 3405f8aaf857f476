package server

import (
	"net/http"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
)

// maxUploadBytes bounds a form that is sent to the site. A result table of every human gene has half as much.
const maxUploadBytes = 16 << 20

// A Site is the pages that the HTTP listener serves beside the JSON calls.
type Site interface {
	http.Handler
	// Refuse writes the page for a request that was not admitted.
	Refuse(http.ResponseWriter, *http.Request, error)
}

// mountSite serves a site behind the token and the limits. A browser gives the token as the password of basic authentication.
func mountSite(mux *http.ServeMux, g *guard, newSite func(rnagov1.AnnotationServiceClient) Site) {
	site := newSite(rnagov1.NewAnnotationServiceClient(g.local()))
	refuse := func(w http.ResponseWriter, r *http.Request, err error) {
		if status.Code(err) == codes.Unauthenticated {
			w.Header().Set("WWW-Authenticate", `Basic realm="rnago: give the token as the password"`)
		}
		site.Refuse(w, r, err)
	}
	views := g.http(httpRoute{Handler: site, least: cheap, refuse: refuse})
	forms := g.http(httpRoute{Handler: site, least: costly, refuse: refuse, maxBody: maxUploadBytes})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if _, token, ok := r.BasicAuth(); ok {
			r.Header.Set("Authorization", "Bearer "+token)
		}
		if r.Method == http.MethodPost {
			forms.ServeHTTP(w, r)
		} else {
			views.ServeHTTP(w, r)
		}
	})
}
