package query

import (
	"context"
	"errors"

	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/model"
)

var roleMessages = map[model.Role]rnagov1.Contributor_Role{
	model.Target:         rnagov1.Contributor_ROLE_TARGET,
	model.Coexpressed:    rnagov1.Contributor_ROLE_COEXPRESSED,
	model.SimilarRNA:     rnagov1.Contributor_ROLE_SIMILAR_RNA,
	model.SimilarProtein: rnagov1.Contributor_ROLE_SIMILAR_PROTEIN,
}

// ExplainPrediction lists what contributed most to the scores of an id's RNAs for a term.
func (e *Engine) ExplainPrediction(ctx context.Context, req *rnagov1.ExplainPredictionRequest) (*rnagov1.ExplainPredictionResponse, error) {
	limit, err := count("limit", req.GetLimit(), 15, 1000)
	if err != nil {
		return nil, err
	}
	match, err := e.resolve(req.GetId())
	if err != nil {
		return nil, err
	}
	position, err := e.findTerm(req.GetTerm())
	if err != nil {
		return nil, err
	}
	reply := &rnagov1.ExplainPredictionResponse{MatchedBy: match.By.String(), ModelVersion: e.model.Info.Version}
	for _, node := range match.Nodes {
		explanation, err := e.explain(ctx, node, position, limit)
		if err != nil {
			return nil, status.FromContextError(err).Err()
		}
		reply.Explanations = append(reply.Explanations, explanation)
	}
	return reply, nil
}

func (e *Engine) explain(ctx context.Context, node naming.Node, position, limit int) (*rnagov1.Explanation, error) {
	s, t := e.subject(node), e.model.Terms().Terms()[position]
	explanation := &rnagov1.Explanation{Rna: s.rna, Evidence: evidenceMessage(s.evidence)}
	why, err := e.model.Explain(ctx, node, t)
	if errors.Is(err, model.ErrNoEvidence) {
		explanation.Notice = noEvidence
		return explanation, nil
	} else if err != nil {
		return nil, err
	}
	explanation.Partial, explanation.TypicalScore = why.Partial, e.model.Typical(s.kind, s.evidence)[position]
	e.withScores(node, func(scores []float32) { explanation.Term = e.scoredTerm(s, position, scores[position]) })
	if why.Via != t {
		explanation.Via = e.term(why.Via)
	}
	switch {
	case why.Partial:
		explanation.Notice = "partial: this model holds no source tables, so it cannot name a miRNA's targets; a model from rnago train can"
	case len(why.Contributors) == 0:
		explanation.Notice = "no particular gene or RNA raises this score; it comes from how common the term is"
	}
	for _, c := range why.Contributors[:min(len(why.Contributors), limit)] {
		explanation.Contributors = append(explanation.Contributors, &rnagov1.Contributor{
			Name: e.model.Names.Name(c.Node), Accession: e.model.Names.Accession(c.Node), Role: roleMessages[c.Role], Effect: c.Effect,
		})
	}
	return explanation, nil
}
