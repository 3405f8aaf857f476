package answer

import (
	"context"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/kernel"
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

// Once so many RNAs have been asked for, the rest will probably be too. From then on
// an RNA is scored together with its block, which costs a fifth as much for each.
const (
	bulkAfter = 256
	bulkBlock = 16
)

// packedAnnotation returns the node's default annotation, encoded as a field of a reply.
func (e *Engine) packedAnnotation(node naming.Node) ([]byte, error) {
	if cached := e.packed[node].Load(); cached != nil {
		return *cached, nil
	}
	nodes, rnas := []naming.Node{node}, e.model.RNAs()
	if i, known := slices.BinarySearch(rnas, node); known && e.misses.Add(1) > bulkAfter {
		nodes = rnas[i-i%bulkBlock : min(len(rnas), i-i%bulkBlock+bulkBlock)]
	}
	scores := kernel.NewMatrix(len(nodes), e.model.Terms().Len())
	e.model.Predict(nodes, scores)
	if err := e.pack(nodes, scores); err != nil {
		return nil, err
	}
	return *e.packed[node].Load(), nil
}

// pack caches the nodes' default annotations. A node's scores are the same in any batch.
func (e *Engine) pack(nodes []naming.Node, scores kernel.Matrix) error {
	for i, node := range nodes {
		packed, err := proto.Marshal(&rnagov1.AnnotateRNAResponse{
			Annotations: []*rnagov1.Annotation{e.annotation(e.subject(node), scores.Row(i), defaultSelection)},
		})
		if err != nil {
			return err
		}
		e.packed[node].Store(&packed)
	}
	return nil
}
