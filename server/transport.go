package server

import (
	"runtime"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/answer"
)

// Fixed windows bound what a stream can have the server buffer, and spare
// each exchange the pings that estimate a window.
const (
	streamWindow     = 256 << 10
	connectionWindow = 1 << 20
)

// TransportOptions tune gRPC for many small calls. The benchmark gives them to its peer too.
func TransportOptions() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		// A worker keeps its grown stack from call to call.
		grpc.NumStreamWorkers(uint32(32 * runtime.GOMAXPROCS(0))),
	}
}

// sparingCodec is the usual codec, but hands the transport a cached reply without copying it.
type sparingCodec struct{ encoding.CodecV2 }

func newSparingCodec() sparingCodec { return sparingCodec{encoding.GetCodecV2(proto.Name)} }

// The fields of StreamAnnotateRNAResponse.
const idField, responseField protowire.Number = 1, 2

func (c sparingCodec) Marshal(message any) (mem.BufferSlice, error) {
	switch reply := message.(type) {
	case *rnagov1.AnnotateRNAResponse:
		if encoded := answer.Encoded(reply); len(encoded) > 0 {
			return mem.BufferSlice{mem.SliceBuffer(encoded)}, nil
		}
	case *rnagov1.StreamAnnotateRNAResponse:
		if encoded := answer.Encoded(reply.GetResponse()); len(encoded) > 0 {
			head := make([]byte, 0, len(reply.GetId())+8)
			head = protowire.AppendString(protowire.AppendTag(head, idField, protowire.BytesType), reply.GetId())
			head = protowire.AppendVarint(protowire.AppendTag(head, responseField, protowire.BytesType), uint64(len(encoded)))
			return mem.BufferSlice{mem.SliceBuffer(head), mem.SliceBuffer(encoded)}, nil
		}
	}
	return c.CodecV2.Marshal(message)
}
