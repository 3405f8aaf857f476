package site

import (
	"net/http"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
)

var errNoPage = status.Error(codes.NotFound, "there is no page at this address")

// A problem is an error as a reader sees it.
type problem struct {
	frame
	Cause, Advice string
	Candidates    []string // RNAs
}

// explain returns an error's HTTP status, and says what went wrong and what to do next.
func explain(err error) (int, problem) {
	s := status.Convert(err)
	p := problem{frame: frame{Title: "That did not work"}, Cause: s.Message()}
	switch s.Code() {
	case codes.NotFound:
		p.Title, p.Advice = "Not found", searchAdvice
	case codes.InvalidArgument, codes.FailedPrecondition:
		p.Advice = "Go back to change what you asked, or search for something else above."
	case codes.Unauthenticated:
		p.Title, p.Cause = "This server needs a token", ""
		p.Advice = "Reload the page and give the token as the password, with any user name. Whoever runs the server has it."
	case codes.ResourceExhausted, codes.Unavailable:
		p.Title, p.Cause, p.Advice = "The server is busy", "", "Wait a few seconds, then reload the page."
	case codes.Aborted:
		p.Advice = "Search for the term again, to see the new model's ranking."
	default:
		p.Advice = "Reload the page. If it fails again, send its address to whoever runs the server."
	}
	if name := unresolvedIn(err); name != nil {
		p.Title, p.Query, p.Candidates, p.Advice = "No single RNA is named “"+name.GetId()+"”", name.GetId(), name.GetCandidates(), searchAdvice
		if name.GetReason() == rnagov1.ReasonAmbiguous {
			p.Cause = "" // it only lists the candidates
		}
	}
	return runtime.HTTPStatusFromCode(s.Code()), p
}

// unresolvedIn returns the name that an error is about, or nil.
func unresolvedIn(err error) *rnagov1.UnresolvedName {
	for _, detail := range status.Convert(err).Details() {
		if name, ok := detail.(*rnagov1.UnresolvedName); ok {
			return name
		}
	}
	return nil
}

const searchAdvice = "Search for a miRNA (miR-122-5p), a lncRNA (NEAT1), an accession (ENSG00000245532) or a GO term (angiogenesis)."

// Refuse writes the page for an error.
func (s *Site) Refuse(w http.ResponseWriter, _ *http.Request, err error) {
	protect(w)
	w.Header().Del("Content-Disposition")
	code, p := explain(err)
	_ = show(w, code, "problem", p) // only the connection can fail
}
