package answer

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/kernel"
	"rnago/internal/naming"
	"rnago/internal/parallel"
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
func (e *Engine) withDefaults(reply *rnagov1.AnnotateRNAResponse, nodes []naming.Node) (*rnagov1.AnnotateRNAResponse, error) {
	var annotations []byte
	for _, node := range nodes {
		cached, err := e.defaultReply(node)
		if err != nil {
			return nil, status.Error(codes.Internal, err.Error())
		}
		_, _, length := protowire.ConsumeField(Encoded(cached))
		annotations = append(annotations, Encoded(cached)[:length]...)
	}
	encoded, err := proto.MarshalOptions{}.MarshalAppend(annotations, reply)
	return encodedReply(encoded), err
}

// defaultReply returns the cached reply for the node's name, computing it if it must.
func (e *Engine) defaultReply(node naming.Node) (*rnagov1.AnnotateRNAResponse, error) {
	// Once so many RNAs have been asked for, the rest will probably be too. From then on an
	// RNA is scored together with its neighbours, which costs an eighth as much for each.
	const bulkAfter, perCore = 64, kernel.SparseLanes

	if cached := e.replies[node].Load(); cached != nil {
		return cached, nil
	}
	nodes, rnas, block := []naming.Node{node}, e.model.RNAs(), perCore*runtime.GOMAXPROCS(0)
	if i, known := slices.BinarySearch(rnas, node); known && e.misses.Add(1) > bulkAfter {
		nodes = rnas[i-i%block : min(len(rnas), i-i%block+block)]
	}
	failures := make([]error, block/perCore)
	err := parallel.Blocks(context.Background(), len(nodes), perCore, func(lo, hi int) {
		scores, release := kernel.Scratch(hi-lo, e.model.Terms().Len())
		defer release()
		e.model.Predict(nodes[lo:hi], scores)
		failures[lo/perCore] = e.cacheReplies(nodes[lo:hi], scores)
	})
	return e.replies[node].Load(), cmp.Or(err, cmp.Or(failures...))
}

// cacheReplies caches the nodes' default replies. A node's scores are the same in any batch.
func (e *Engine) cacheReplies(nodes []naming.Node, scores kernel.Matrix) error {
	for i, node := range nodes {
		// In two steps, since an encoder does not promise the annotation first.
		encoded, err := proto.Marshal(&rnagov1.AnnotateRNAResponse{
			Annotations: []*rnagov1.Annotation{e.annotation(e.subject(node), scores.Row(i), defaultSelection)},
		})
		if err != nil {
			return err
		}
		match, _ := e.model.Names.Resolve(e.model.Names.Name(node)) // if that fails, only the annotation is used
		rest, err := proto.Marshal(&rnagov1.AnnotateRNAResponse{MatchedBy: match.By.String(), ModelVersion: e.model.Info.Version})
		if err != nil {
			return err
		}
		e.replies[node].Store(encodedReply(slices.Concat(encoded, rest)))
	}
	return nil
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
