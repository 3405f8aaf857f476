package server

import (
	"bytes"
	"context"

	"google.golang.org/genproto/googleapis/api/httpbody"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render/picture"
)

// DrawTerms draws an RNA's top terms within the GO graph.
func (s *AnnotationService) DrawTerms(ctx context.Context, req *rnagov1.DrawTermsRequest) (*httpbody.HttpBody, error) {
	return ask(ctx, s, converter.draw, req)
}

func (c converter) draw(_ context.Context, req *rnagov1.DrawTermsRequest) (*httpbody.HttpBody, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, min(req.Limit, picture.MaxTerms), false, nil)
	if err != nil {
		return nil, err
	}
	g, err := c.Graph(req.Id, selected)
	if err != nil {
		return nil, err
	}
	title := g.Name
	if g.Counterpart != nil {
		title += " (human counterpart of " + string(g.Counterpart.Species) + " " + g.Counterpart.ID + ")"
	}
	scale := picture.Scores
	if g.BySupport {
		scale = picture.Support
	}
	var svg bytes.Buffer
	err = picture.WriteSVG(&svg, c.Model().Ontology, title+", model "+c.version(), g.Top, scale, g.Value)
	return &httpbody.HttpBody{ContentType: "image/svg+xml", Data: svg.Bytes()}, err
}
