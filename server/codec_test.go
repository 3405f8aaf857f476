package server

import (
	"errors"
	"strings"
	"testing"

	"google.golang.org/grpc/encoding"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/query"
	"rnago/internal/testkit/trainingtest"
)

func TestTheSparingCodecSendsWhatTheUsualOneDoes(t *testing.T) {
	engine, codec := query.New(trainingtest.Model(t)), newSparingCodec()
	for _, request := range []*rnagov1.AnnotateRNARequest{{Id: "LNC1"}, {Id: "MIR1" + strings.Repeat(" ", 200)}, {Id: "LNC1", Limit: 3}, {}} {
		reply, _ := engine.AnnotateRNA(t.Context(), request)
		for _, message := range []proto.Message{
			reply, &rnagov1.StreamAnnotateRNAResponse{Id: request.GetId(), Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: reply}},
		} {
			var decoded [2]proto.Message
			for i, c := range []encoding.CodecV2{codec, codec.CodecV2} {
				sent, err := c.Marshal(message)
				decoded[i] = message.ProtoReflect().New().Interface()
				if err = errors.Join(err, c.Unmarshal(sent, decoded[i])); err != nil {
					t.Fatal(err)
				}
			}
			if !proto.Equal(decoded[0], decoded[1]) {
				t.Errorf("sent %v\nwant %v", decoded[0], decoded[1])
			}
		}
	}
}
