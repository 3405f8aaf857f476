package server

import (
	"context"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/query"
)

// AnnotateRNA predicts the terms of one RNA, or of each arm of a precursor.
func (s *AnnotationService) AnnotateRNA(ctx context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	return ask(ctx, s, converter.annotate, req)
}

func (c converter) annotate(_ context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	r, err := ParseAnnotateRequest(req)
	if err != nil {
		return nil, err
	}
	return c.annotateIn(c.NewBatch(), r)
}

// ParseAnnotateRequest checks a request's options. The result is small, whatever the request's size.
func ParseAnnotateRequest(req *rnagov1.AnnotateRNARequest) (r query.Request, err error) {
	if r.ID = req.GetId(); len(r.ID) > naming.MaxQuery {
		r.ID = strings.Clone(r.ID[:naming.MaxQuery+1])
	}
	r.Selection, err = parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	return r, err
}

func (c converter) annotateIn(batch *query.Batch, r query.Request) (*rnagov1.AnnotateRNAResponse, error) {
	match, err := c.Model().Names.Resolve(r.ID)
	if err != nil {
		a, err := c.AnnotateSequence(err, r.Selection)
		if err != nil {
			return nil, err
		}
		return &rnagov1.AnnotateRNAResponse{Annotations: []*rnagov1.Annotation{c.annotation(a)}, MatchedBy: "seed", ModelVersion: c.version()}, nil
	}
	annotate := func(node naming.Node) *rnagov1.Annotation { return c.annotation(batch.Annotate(node, r.Selection)) }
	return &rnagov1.AnnotateRNAResponse{
		Annotations: each(match.Nodes, annotate), MatchedBy: match.By.String(), ModelVersion: c.version(),
		Counterpart: counterpartMessage(c.Counterpart(r.ID, match)),
	}, nil
}

func (c converter) annotation(a query.Annotation) *rnagov1.Annotation {
	return &rnagov1.Annotation{
		Rna: rnaMessage(a.RNA), Evidence: evidenceMessage(a.Evidence), Terms: each(a.Terms, c.scoredTerm),
		Curated: each(a.Curated, c.curation), CurationAvailable: c.Model().HasCuration(), Notice: a.Notice,
		Known: each(a.Known, c.knownTerm), Context: a.Context,
	}
}
