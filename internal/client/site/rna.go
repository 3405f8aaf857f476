package site

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"time"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

// picturedTerms is few enough for the picture's text to be read on a page.
const picturedTerms = 3

// rna shows what an RNA is known for and predicted to do, or saves that in a format.
func (s *Site) rna(w http.ResponseWriter, r *http.Request) error {
	id, format := valid(r.PathValue("id")), r.FormValue("format")
	if format == "svg" {
		return s.picture(w, r, id)
	}
	reply, err := s.service.AnnotateRNA(r.Context(), &rnagov1.AnnotateRNARequest{Id: id, AllTerms: format != "" && r.Form.Has("all")})
	if err != nil {
		return err
	}
	if format != "" {
		if err := attach(w, id, format, "tsv", "json"); err != nil {
			return err
		}
		out := render.NewAnnotations(w, render.Format(format), time.Now())
		return errors.Join(out.Write(&rnagov1.StreamAnnotateRNAResponse{Id: id, Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: reply}}), out.Close())
	}
	// Of two arms, the better studied is most likely the one that was meant.
	slices.SortStableFunc(reply.Annotations, func(a, b *rnagov1.Annotation) int {
		return cmp.Compare(b.GetEvidence().GetStrongProteins(), a.GetEvidence().GetStrongProteins())
	})
	return show(w, http.StatusOK, "rna", struct {
		frame
		*rnagov1.AnnotateRNAResponse
		ID       string
		Pictured int
	}{frame{Title: id, Version: reply.GetModelVersion()}, reply, id, picturedTerms})
}

func (s *Site) picture(w http.ResponseWriter, r *http.Request, id string) error {
	req := &rnagov1.DrawTermsRequest{Id: id, Limit: picturedTerms}
	if r.Form.Has("all") {
		req.Limit = 0
	}
	svg, err := s.service.DrawTerms(r.Context(), req)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", svg.GetContentType())
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'") // the picture has its own stylesheet
	_, err = w.Write(svg.GetData())
	return err
}

// explanation shows why an RNA has its support and score for a term.
func (s *Site) explanation(w http.ResponseWriter, r *http.Request) error {
	id := valid(r.PathValue("id"))
	reply, err := s.service.ExplainPrediction(r.Context(), &rnagov1.ExplainPredictionRequest{Id: id, Term: valid(r.PathValue("term"))})
	if err != nil {
		return err
	}
	return show(w, http.StatusOK, "explanation", struct {
		frame
		*rnagov1.ExplainPredictionResponse
	}{frame{Title: id + " and " + reply.GetExplanations()[0].GetTerm().GetName(), Version: reply.GetModelVersion()}, reply})
}
