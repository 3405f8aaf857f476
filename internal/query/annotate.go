package query

import (
	"context"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
)

// A Question is a request for an RNA's terms, cut down to a bounded size.
type Question struct {
	id       string
	selected selection
	err      error // of the options
}

// NewQuestion keeps nothing large of the request.
func NewQuestion(req *rnagov1.AnnotateRNARequest) Question {
	q := Question{id: req.GetId()}
	if len(q.id) > naming.MaxQuery {
		q.id = strings.Clone(q.id[:naming.MaxQuery+1])
	}
	q.selected, q.err = parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	return q
}

// ID returns the id as a reply repeats it.
func (q Question) ID() string { return Clip(q.id) }

// Err returns the error, if any, that the question gets whatever its id.
func (q Question) Err() error { return q.err }

// AnnotateRNA predicts the terms of the RNAs that an id stands for.
//
// The reply is for sending, and may be shared. Under the default options it is
// already encoded: see [Encoded]. Its fields appear when it is decoded.
func (e *Engine) AnnotateRNA(_ context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	batch := Batch{engine: e}
	return batch.Answer(NewQuestion(req))
}

// Answer is [Engine.AnnotateRNA], for any question.
func (b *Batch) Answer(q Question) (*rnagov1.AnnotateRNAResponse, error) {
	e := b.engine
	if q.err != nil {
		return nil, q.err
	}
	if byName := e.byName.Load(); byName != nil && q.selected == defaultSelection {
		if reply, ok := (*byName)[q.id]; ok {
			return reply, nil
		}
	}
	match, err := e.resolve(q.id)
	if err != nil {
		return nil, err
	}
	reply := &rnagov1.AnnotateRNAResponse{MatchedBy: match.By.String(), ModelVersion: e.model.Info.Version}
	if q.selected == defaultSelection {
		return b.withDefaults(reply, match.Nodes)
	}
	for _, node := range match.Nodes {
		b.withScores(node, func(scores []float32) {
			reply.Annotations = append(reply.Annotations, e.annotation(e.subject(node), scores, q.selected))
		})
	}
	return reply, nil
}
