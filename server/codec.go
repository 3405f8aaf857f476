package server

import (
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
)

// sparingCodec is the usual codec, but hands the transport a cached reply without copying it.
type sparingCodec struct{ encoding.CodecV2 }

func newSparingCodec() sparingCodec { return sparingCodec{encoding.GetCodecV2(proto.Name)} }

// The fields of StreamAnnotateRNAResponse.
const idField, responseField protowire.Number = 1, 2

func (c sparingCodec) Marshal(message any) (mem.BufferSlice, error) {
	switch reply := message.(type) {
	case *rnagov1.AnnotateRNAResponse:
		if encoded := query.Encoded(reply); len(encoded) > 0 {
			return mem.BufferSlice{mem.SliceBuffer(encoded)}, nil
		}
	case *rnagov1.StreamAnnotateRNAResponse:
		if encoded := query.Encoded(reply.GetResponse()); len(encoded) > 0 {
			head := make([]byte, 0, len(reply.GetId())+8)
			head = protowire.AppendString(protowire.AppendTag(head, idField, protowire.BytesType), reply.GetId())
			head = protowire.AppendVarint(protowire.AppendTag(head, responseField, protowire.BytesType), uint64(len(encoded)))
			return mem.BufferSlice{mem.SliceBuffer(head), mem.SliceBuffer(encoded)}, nil
		}
	}
	return c.CodecV2.Marshal(message)
}
