package site

import (
	"net/http"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/render"
)

const pageSize = 50

var kinds = map[string]rnagov1.Kind{"mirna": rnagov1.Kind_KIND_MIRNA, "lncrna": rnagov1.Kind_KIND_LNCRNA}

// term shows a page of a term's ranking, or saves the whole of it in a format.
func (s *Site) term(w http.ResponseWriter, r *http.Request) error {
	kind := r.FormValue("kind")
	if _, known := kinds[kind]; !known {
		kind = ""
	}
	req := &rnagov1.RankRNAsRequest{Term: valid(r.PathValue("term")), Kind: kinds[kind], PageSize: pageSize}
	if format := r.FormValue("format"); format != "" {
		reply, err := client.Rank(r.Context(), s.service, req, 0)
		if err == nil {
			err = attach(w, reply.GetTerm().GetId(), format, "tsv", "json")
		}
		if err != nil {
			return err
		}
		return render.Ranking(w, render.Format(format), reply)
	}
	req.PageToken = valid(r.FormValue("page"))
	reply, err := s.service.RankRNAs(r.Context(), req)
	if err != nil {
		return err
	}
	return show(w, http.StatusOK, "term", struct {
		frame
		*rnagov1.RankRNAsResponse
		Kind  string
		Later bool // than the first page
	}{frame{Title: reply.GetTerm().GetName(), Version: reply.GetModelVersion()}, reply, kind, req.PageToken != ""})
}
