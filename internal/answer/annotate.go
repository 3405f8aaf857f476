package answer

import (
	"context"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/naming"
)

// AnnotateRNA predicts the terms of the RNAs that an id stands for.
//
// The reply is for sending. Under the default options its annotations are cached bytes
// that sit among its unknown fields, and become fields again when it is decoded.
func (e *Engine) AnnotateRNA(_ context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	if err != nil {
		return nil, err
	}
	match, err := e.resolve(req.GetId())
	if err != nil {
		return nil, err
	}
	reply := &rnagov1.AnnotateRNAResponse{MatchedBy: match.By.String(), ModelVersion: e.model.Info.Version}
	if selected != defaultSelection {
		for _, node := range match.Nodes {
			e.withScores(node, func(scores []float32) {
				reply.Annotations = append(reply.Annotations, e.annotation(e.subject(node), scores, selected))
			})
		}
		return reply, nil
	}
	var packed []byte
	for _, node := range match.Nodes {
		if e.packed[node].Load() == nil {
			e.withScores(node, func(scores []float32) { err = e.pack(node, scores) })
			if err != nil {
				return nil, err
			}
		}
		if arm := *e.packed[node].Load(); packed == nil {
			packed = arm
		} else {
			packed = slices.Concat(packed, arm)
		}
	}
	reply.ProtoReflect().SetUnknown(packed)
	return reply, nil
}

// pack caches the node's default annotation, encoded as a field of a reply.
func (e *Engine) pack(node naming.Node, scores []float32) error {
	packed, err := proto.Marshal(&rnagov1.AnnotateRNAResponse{
		Annotations: []*rnagov1.Annotation{e.annotation(e.subject(node), scores, defaultSelection)},
	})
	if err != nil {
		return status.Error(codes.Internal, err.Error())
	}
	e.packed[node].Store(&packed)
	return nil
}
