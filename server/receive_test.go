package server

import (
	"bytes"
	"testing"

	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
)

// A piece of a request is repeated until its lists may pass the limit.
func FuzzCheckLists(f *testing.F) {
	for _, seed := range []string{"\x0a\x00", "\x0a\x01x\x12\x00", "\x1a\x02\x01\x01", "\x18\x01", "\x9a\x00\x01\x01", "\x0a"} {
		f.Add([]byte(seed), uint32(rnagov1.MaxIDs))
		f.Add([]byte(seed), uint32(rnagov1.MaxIDs+1))
	}
	f.Fuzz(func(t *testing.T, piece []byte, times uint32) {
		data, req := bytes.Repeat(piece[:min(len(piece), 16)], int(times%(2*rnagov1.MaxIDs))), new(rnagov1.EnrichTermsRequest)
		passed := checkLists(data, req.ProtoReflect().Descriptor()) == nil
		if passed && proto.Unmarshal(data, req) == nil && max(len(req.Ids), len(req.BackgroundIds), len(req.Aspects)) > rnagov1.MaxIDs {
			t.Errorf("%q passed %d times over", piece, times)
		}
	})
}

func TestAListInManyPackedRunsIsRefused(t *testing.T) {
	if checkLists(bytes.Repeat([]byte("\x1a\x01\x01"), 2000), new(rnagov1.EnrichTermsRequest).ProtoReflect().Descriptor()) == nil {
		t.Error("it passed")
	}
}
