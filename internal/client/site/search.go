package site

import (
	"encoding/json"
	"net/http"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

// A suggestion is a link that a search offers.
type suggestion struct {
	Name string `json:"name"`
	Note string `json:"note"`
	Link string `json:"link"`
}

func suggestions(reply *rnagov1.SuggestNamesResponse) []suggestion {
	found := []suggestion{}
	for _, rna := range reply.GetRnas() {
		found = append(found, suggestion{rna.GetName(), render.Kind(rna.GetKind()), rnaLink(rna.GetName())})
	}
	for _, term := range reply.GetTerms() {
		found = append(found, suggestion{term.GetName(), term.GetId(), termLink(term.GetId())})
	}
	return found
}

func searchText(r *http.Request) string { return strings.TrimSpace(valid(r.FormValue("q"))) }

// valid makes text fit for a request.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// suggest feeds the search box as the user types.
func (s *Site) suggest(w http.ResponseWriter, r *http.Request) error {
	reply, err := s.service.SuggestNames(r.Context(), &rnagov1.SuggestNamesRequest{Text: searchText(r), Limit: 6})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(suggestions(reply))
}

// search goes to the RNA or term that the text names, or else lists those that it may mean.
func (s *Site) search(w http.ResponseWriter, r *http.Request) error {
	text := searchText(r)
	if text == "" {
		http.Redirect(w, r, "/", http.StatusSeeOther)
		return nil
	}
	_, err := s.service.AnnotateRNA(r.Context(), &rnagov1.AnnotateRNARequest{Id: text})
	if err == nil {
		http.Redirect(w, r, rnaLink(text), http.StatusSeeOther)
		return nil
	}
	unresolved := unresolvedIn(err)
	if unresolved == nil {
		return err
	}
	ranking, termErr := s.service.RankRNAs(r.Context(), &rnagov1.RankRNAsRequest{Term: text, PageSize: 1})
	if termErr == nil {
		http.Redirect(w, r, termLink(ranking.GetTerm().GetId()), http.StatusSeeOther)
		return nil
	} else if status.Code(termErr) == codes.ResourceExhausted {
		return termErr
	}
	reply, err := s.service.SuggestNames(r.Context(), &rnagov1.SuggestNamesRequest{Text: text, Limit: 25})
	if err != nil {
		return err
	}
	view := struct {
		frame
		Cause, Advice string
		Found         []suggestion
	}{frame: frame{"Search", unresolved.GetId(), reply.GetModelVersion()}, Advice: searchAdvice, Found: suggestions(reply)}
	switch {
	case status.Code(termErr) == codes.FailedPrecondition || strings.HasPrefix(strings.ToUpper(text), "GO:"):
		view.Cause = status.Convert(termErr).Message()
	case unresolved.GetReason() != rnagov1.ReasonNotFound || len(view.Found) == 0:
		view.Cause = unresolved.GetMessage()
	}
	return show(w, http.StatusOK, "search", view)
}
