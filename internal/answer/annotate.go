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
// The reply is for sending, and may be shared. Under the default options its annotations are
// cached bytes that sit among its unknown fields, and become fields again when it is decoded.
func (e *Engine) AnnotateRNA(_ context.Context, req *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	selected, err := parseSelection(req.Aspects, req.MinScore, req.Limit, req.AllTerms, req.IncludeAncestors)
	if err != nil {
		return nil, err
	}
	if selected == defaultSelection {
		if reply, ok := e.byName.Load(req.GetId()); ok {
			return reply.(*rnagov1.AnnotateRNAResponse), nil
		}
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
		arm, err := e.packedAnnotation(node)
		if err != nil {
			return nil, status.Error(codes.Internal, err.Error())
		}
		if packed != nil {
			arm = slices.Concat(packed, arm)
		}
		packed = arm
	}
	reply.ProtoReflect().SetUnknown(packed)
	if name := e.model.Names.Name(match.Nodes[0]); name == req.GetId() {
		e.byName.Store(name, reply)
	}
	return reply, nil
}

// packedAnnotation returns the node's default annotation, encoded as a field of a reply.
//
// Warm does not fill this cache: scores from a batch differ in their last bits, and a
// reply must not depend on whether it was asked for before the warming or after.
func (e *Engine) packedAnnotation(node naming.Node) (packed []byte, err error) {
	if cached := e.packed[node].Load(); cached != nil {
		return *cached, nil
	}
	e.withScores(node, func(scores []float32) {
		packed, err = proto.Marshal(&rnagov1.AnnotateRNAResponse{
			Annotations: []*rnagov1.Annotation{e.annotation(e.subject(node), scores, defaultSelection)},
		})
	})
	if err == nil {
		e.packed[node].Store(new(packed))
	}
	return packed, err
}
