package query

import (
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
)

// Encoded returns the whole of a reply that is already encoded, and nothing for any other.
// Such a reply has those bytes as its unknown fields, so any codec can send it.
func Encoded(reply *rnagov1.AnnotateRNAResponse) []byte { return reply.ProtoReflect().GetUnknown() }

func encodedReply(encoded []byte) *rnagov1.AnnotateRNAResponse {
	reply := new(rnagov1.AnnotateRNAResponse)
	reply.ProtoReflect().SetUnknown(encoded)
	return reply
}

// withDefaults returns the reply, encoded, with the nodes' default annotations.
func (b *Batch) withDefaults(reply *rnagov1.AnnotateRNAResponse, nodes []naming.Node) (*rnagov1.AnnotateRNAResponse, error) {
	var annotations []byte
	for _, node := range nodes {
		var err error
		if b.engine.replies[node].Load() == nil {
			b.withScores(node, func(scores []float32) { err = b.engine.cacheReply(node, scores) })
		}
		if err != nil {
			return nil, status.Error(codes.Internal, err.Error())
		}
		cached := Encoded(b.engine.replies[node].Load())
		_, _, length := protowire.ConsumeField(cached)
		annotations = append(annotations, cached[:length]...)
	}
	encoded, err := proto.MarshalOptions{}.MarshalAppend(annotations, reply)
	return encodedReply(encoded), err
}

// cacheReply caches the default reply for the node's name.
func (e *Engine) cacheReply(node naming.Node, scores []float32) error {
	// In two steps, since an encoder does not promise to put the annotation first.
	annotation, err := proto.Marshal(&rnagov1.AnnotateRNAResponse{
		Annotations: []*rnagov1.Annotation{e.annotation(e.subject(node), scores, defaultSelection)},
	})
	if err != nil {
		return err
	}
	match, _ := e.model.Names.Resolve(e.model.Names.Name(node)) // if that fails, only the annotation is used
	rest, err := proto.Marshal(&rnagov1.AnnotateRNAResponse{MatchedBy: match.By.String(), ModelVersion: e.model.Info.Version})
	if err == nil {
		e.replies[node].Store(encodedReply(slices.Concat(annotation, rest)))
	}
	return err
}

// indexReplies lets a request for a current name find its cached reply without resolving.
func (e *Engine) indexReplies() {
	byName := make(map[string]*rnagov1.AnnotateRNAResponse, len(e.model.RNAs()))
	for _, node := range e.model.RNAs() {
		name, reply := e.model.Names.Name(node), e.replies[node].Load()
		if match, err := e.model.Names.Resolve(name); err == nil && reply != nil && slices.Equal(match.Nodes, []naming.Node{node}) {
			byName[name] = reply
		}
	}
	e.byName.Store(&byName)
}
