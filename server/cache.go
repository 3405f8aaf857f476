package server

import (
	"context"
	"sync"

	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

// A replyCache is the transport's cache in front of an [AnnotationService]. It keeps the encoded default reply
// for each RNA's current name, so the model bounds its size. A nil cache holds nothing.
type replyCache struct {
	*AnnotationService
	guard *guard

	mu      sync.RWMutex
	version string // of the model that the replies are from
	byName  map[string][]byte
}

func (r *replyCache) get(c converter, req streamed) []byte {
	if c.Engine == nil || req.err != nil || req.Selection != query.DefaultSelection {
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
	if reply == nil || req.Selection != query.DefaultSelection || reply.Annotations[0].Rna.Name != req.ID {
		return
	}
	encoded, err := proto.MarshalOptions{}.MarshalAppend(make([]byte, 0, max(proto.Size(reply), leastPooled)), reply)
	if err != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.version != reply.ModelVersion {
		r.version, r.byName = reply.ModelVersion, map[string][]byte{}
	}
	r.byName[req.ID] = encoded
}

// find returns the cached reply to a unary call, if there is one.
func (r *replyCache) find(request proto.Message) []byte {
	if message, ok := request.(*rnagov1.AnnotateRNARequest); ok && r != nil {
		req, err := ParseAnnotateRequest(message)
		return r.get(converter{r.current()}, streamed{req, err})
	}
	return nil
}

// keep caches the reply to a unary call, if it is of that kind.
func (r *replyCache) keep(request, reply proto.Message) {
	if message, ok := request.(*rnagov1.AnnotateRNARequest); ok && r != nil {
		req, _ := ParseAnnotateRequest(message)
		r.put(req, reply.(*rnagov1.AnnotateRNAResponse))
	}
}

// StreamAnnotateRNA sends cached replies where it can. It encodes the other replies of
// a batch before it sends any, so that a slow reader holds neither a turn nor scores.
func (r *replyCache) StreamAnnotateRNA(stream annotationStream) error {
	return r.inBatches(stream, func(ctx context.Context, c converter, requests []streamed) error {
		var replies [query.BatchSize]mem.BufferSlice
		defer func() {
			for _, unsent := range replies {
				unsent.Free()
			}
		}()
		if err := r.encode(ctx, c, requests, replies[:]); err != nil {
			return err
		}
		for i, reply := range replies[:len(requests)] {
			replies[i] = nil // gRPC frees it
			if err := stream.SendMsg(reply); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *replyCache) encode(ctx context.Context, c converter, requests []streamed, replies []mem.BufferSlice) error {
	var missed []streamed
	var places []int
	need := free
	for i, req := range requests {
		if cached := r.get(c, req); cached != nil {
			replies[i] = streamReply(req.ID, cached)
		} else {
			missed, places, need = append(missed, req), append(places, i), max(need, costOfAnnotating(req.Request))
		}
	}
	if missed == nil {
		return nil
	}
	t := r.guard.ticket(callerOf(ctx))
	defer t.release()
	if err := t.enter(ctx, need); err != nil {
		return err
	}
	for i, reply := range r.answerAll(ctx, c, missed) {
		encoded, err := proto.Marshal(reply)
		if err != nil {
			return err
		}
		r.put(missed[i].Request, reply.GetResponse())
		replies[places[i]] = mem.BufferSlice{t.conn.buffer(encoded)}
	}
	return status.FromContextError(ctx.Err()).Err()
}

// streamReply encodes a StreamAnnotateRNAResponse around an encoded response, without copying that.
func streamReply(id string, response []byte) mem.BufferSlice {
	const idField, responseField protowire.Number = 1, 2
	head := make([]byte, 0, len(id)+8)
	head = protowire.AppendString(protowire.AppendTag(head, idField, protowire.BytesType), id)
	head = protowire.AppendVarint(protowire.AppendTag(head, responseField, protowire.BytesType), uint64(len(response)))
	return mem.BufferSlice{mem.SliceBuffer(head), mem.SliceBuffer(response)}
}
