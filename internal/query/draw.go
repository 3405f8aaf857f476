package query

import (
	"bytes"
	"context"

	"google.golang.org/genproto/googleapis/api/httpbody"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/render/picture"
	"rnago/ontology"
)

// DrawTerms draws an RNA's short list of terms with all their ancestors.
func (e *Engine) DrawTerms(_ context.Context, req *rnagov1.DrawTermsRequest) (*httpbody.HttpBody, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, min(req.Limit, picture.MaxTerms), false, nil)
	if err != nil {
		return nil, err
	}
	match, err := e.resolve(req.GetId())
	if err != nil {
		return nil, err
	}
	if len(match.Nodes) > 1 {
		return nil, e.unresolved(&naming.Error{Query: req.GetId(), Reason: naming.Ambiguous, Candidates: e.names(match.Nodes)})
	}
	s := e.subject(match.Nodes[0])
	if s.evidence.None() {
		return nil, status.Errorf(codes.FailedPrecondition, "%s: %s", s.rna.GetName(), noEvidence)
	}
	var svg bytes.Buffer
	e.withScores(match.Nodes[0], func(scores []float32) {
		top := e.termsAt(e.pick(s, scores, selected))
		if len(top) == 0 {
			err = status.Errorf(codes.FailedPrecondition, "%s: %s", s.rna.GetName(), nothingApart)
			return
		}
		err = picture.WriteSVG(&svg, e.model.Ontology, s.rna.GetName()+", model "+e.model.Info.Version, top, func(t ontology.Term) float32 {
			position, _ := e.model.Terms().Index(t)
			return scores[position]
		})
	})
	if err != nil {
		return nil, err
	}
	return &httpbody.HttpBody{ContentType: "image/svg+xml", Data: svg.Bytes()}, nil
}
