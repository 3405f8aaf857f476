package server

import (
	"cmp"
	"context"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/model"
	"rnago/internal/query"
)

var roleMessages = map[model.Role]rnagov1.Contributor_Role{
	model.Target:         rnagov1.Contributor_ROLE_TARGET,
	model.Coexpressed:    rnagov1.Contributor_ROLE_COEXPRESSED,
	model.SimilarRNA:     rnagov1.Contributor_ROLE_SIMILAR_RNA,
	model.SimilarProtein: rnagov1.Contributor_ROLE_SIMILAR_PROTEIN,
}

// ExplainPrediction lists what contributed most to a score.
func (s *AnnotationService) ExplainPrediction(ctx context.Context, req *rnagov1.ExplainPredictionRequest) (*rnagov1.ExplainPredictionResponse, error) {
	return ask(ctx, s, converter.explain, req)
}

func (c converter) explain(ctx context.Context, req *rnagov1.ExplainPredictionRequest) (*rnagov1.ExplainPredictionResponse, error) {
	limit, limitErr := count("limit", req.Limit, 15, 1000)
	match, idErr := c.Model().Names.Resolve(req.Id)
	position, termErr := c.FindTerm(req.Term)
	if err := cmp.Or(limitErr, idErr, termErr); err != nil {
		return nil, err
	}
	reply := &rnagov1.ExplainPredictionResponse{MatchedBy: match.By.String(), ModelVersion: c.version(), Counterpart: counterpartMessage(c.Counterpart(req.Id, match))}
	for _, node := range match.Nodes {
		x, err := c.Explain(ctx, node, position, limit)
		if err != nil {
			return nil, err
		}
		reply.Explanations = append(reply.Explanations, c.explanation(x))
	}
	return reply, nil
}

func (c converter) explanation(x query.Explanation) *rnagov1.Explanation {
	e := &rnagov1.Explanation{
		Rna: rnaMessage(x.RNA), Evidence: evidenceMessage(x.Evidence), Notice: x.Notice, Context: x.Context,
		Partial: x.Partial, TypicalScore: x.Typical, Contributors: each(x.Contributors, c.contributor),
	}
	if !x.Evidence.None() {
		if e.Term = c.scoredTerm(x.Term); x.Via != x.Term.Term {
			e.Via = c.term(x.Via)
		}
	}
	return e
}

func (c converter) contributor(of model.Contributor) *rnagov1.Contributor {
	names := c.Model().Names
	return &rnagov1.Contributor{Name: names.Name(of.Node), Accession: names.Accession(of.Node), Role: roleMessages[of.Role], Effect: of.Effect}
}
