package answer

import (
	"context"

	rnagov1 "rnago/api/rnago/v1"
)

// AnnotateRNA predicts the terms of the RNAs that an id stands for.
//
// The reply is for sending, and may be shared. Under the default options it is
// already encoded: see [Encoded]. Its fields appear when it is decoded.
func (e *Engine) AnnotateRNA(_ context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	if err != nil {
		return nil, err
	}
	if byName := e.byName.Load(); byName != nil && selected == defaultSelection {
		if reply, ok := (*byName)[req.GetId()]; ok {
			return reply, nil
		}
	}
	match, err := e.resolve(req.GetId())
	if err != nil {
		return nil, err
	}
	reply := &rnagov1.AnnotateRNAResponse{MatchedBy: match.By.String(), ModelVersion: e.model.Info.Version}
	if selected == defaultSelection {
		return e.withDefaults(reply, match.Nodes)
	}
	for _, node := range match.Nodes {
		e.withScores(node, func(scores []float32) {
			reply.Annotations = append(reply.Annotations, e.annotation(e.subject(node), scores, selected))
		})
	}
	return reply, nil
}
