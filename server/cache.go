package server

import (
	"context"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

// A replyCache is the transport's cache in front of an [AnnotationService]. It keeps the encoded default reply
// for each RNA's current name, so the model bounds its size. A nil cache holds nothing.
type replyCache struct {
	*AnnotationService
	mu      sync.RWMutex
	version string // of the model that the replies are from
	byName  map[string]encodedReply
}

type (
	encodedReply       []byte // an AnnotateRNAResponse
	encodedStreamReply struct {
		id       string
		response encodedReply
	}
)

func (r *replyCache) get(c converter, req streamed) encodedReply {
	if r == nil || c.Engine == nil || req.err != nil || req.Selection != query.DefaultSelection {
		return nil
	}
	r.mu.RLock()
	defer r.mu.RUnlock()
	if r.version != c.version() {
		return nil
	}
	return r.byName[req.ID]
}

func (r *replyCache) put(req query.Request, reply *rnagov1.AnnotateRNAResponse) {
	if r == nil || req.Selection != query.DefaultSelection || reply.Annotations[0].Rna.Name != req.ID {
		return
	}
	encoded, _ := proto.Marshal(reply) // a failure leaves nil, which is a miss
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.version != reply.ModelVersion {
		r.version, r.byName = reply.ModelVersion, map[string]encodedReply{}
	}
	r.byName[req.ID] = encoded
}

// StreamAnnotateRNA sends cached replies where it can.
func (r *replyCache) StreamAnnotateRNA(stream annotationStream) error {
	return r.annotateStream(stream, r)
}

// unary is an interceptor that answers AnnotateRNA from the cache where it can.
func (r *replyCache) unary(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	message, ok := request.(*rnagov1.AnnotateRNARequest)
	if !ok {
		return handler(ctx, request)
	}
	req, err := ParseAnnotateRequest(message)
	if encoded := r.get(converter{r.current()}, streamed{req, err}); encoded != nil {
		return encoded, nil
	}
	reply, err := handler(ctx, request)
	if err == nil {
		r.put(req, reply.(*rnagov1.AnnotateRNAResponse))
	}
	return reply, err
}

// cacheCodec is the usual codec, but also sends encoded replies, without copying them.
type cacheCodec struct{ encoding.CodecV2 }

func (c cacheCodec) Marshal(message any) (mem.BufferSlice, error) {
	switch reply := message.(type) {
	case encodedReply:
		return mem.BufferSlice{mem.SliceBuffer(reply)}, nil
	case encodedStreamReply:
		const idField, responseField protowire.Number = 1, 2 // of StreamAnnotateRNAResponse
		head := make([]byte, 0, len(reply.id)+8)
		head = protowire.AppendString(protowire.AppendTag(head, idField, protowire.BytesType), reply.id)
		head = protowire.AppendVarint(protowire.AppendTag(head, responseField, protowire.BytesType), uint64(len(reply.response)))
		return mem.BufferSlice{mem.SliceBuffer(head), mem.SliceBuffer(reply.response)}, nil
	}
	return c.CodecV2.Marshal(message)
}
