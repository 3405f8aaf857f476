package server

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	rnagov1 "rnago/api/rnago/v1"
)

// A transportStream is the stream that grpc-go puts in a call's context. Its RecvMsg would
// buffer and decode a message in one step; these methods tell the size before anything is read.
type transportStream interface {
	ReadMessageHeader(header []byte) error
	Read(n int) (mem.BufferSlice, error)
	RecvCompress() string
}

// receive reads the next message of a call, or returns io.EOF. It reserves
// the message's size before reading it, and checks its lists before decoding them.
func (g *guard) receive(ctx context.Context, t *ticket, maxBytes int, message proto.Message) error {
	stream := grpc.ServerTransportStreamFromContext(ctx).(transportStream)
	var header [5]byte
	if err := stream.ReadMessageHeader(header[:]); errors.Is(err, io.EOF) {
		return io.EOF
	} else if err != nil {
		return cutShort(err)
	}
	compressed, size := header[0] != 0, int64(binary.BigEndian.Uint32(header[1:]))
	if size > int64(maxBytes) {
		return tooLarge(maxBytes)
	}
	if err := t.reserve(size); err != nil {
		return err
	}
	if size > smallRequest && t.stalled == nil {
		t.stalled = time.AfterFunc(g.config.requestTimeout, t.conn.abort)
	}
	buffers, err := stream.Read(int(size))
	if t.arrived(); err != nil {
		return cutShort(err)
	}
	defer buffers.Free()
	if size > smallRequest {
		if err := t.enter(ctx, costly); err != nil {
			return err
		}
	}
	data := buffers.Materialize()
	if compressed {
		if data, err = inflate(ctx, t, stream.RecvCompress(), data, maxBytes); err != nil {
			return err
		}
	}
	if err := checkLists(data, message.ProtoReflect().Descriptor()); err != nil {
		return err
	}
	if err := (proto.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, message); err != nil {
		return invalid("the request does not decode: %v", err)
	}
	return nil
}

// inflate decompresses a request. Past a small size it needs a reservation and a turn, as a large request does.
func inflate(ctx context.Context, t *ticket, name string, compressed []byte, maxBytes int) ([]byte, error) {
	compressor := encoding.GetCompressor(name)
	if compressor == nil {
		return nil, invalid("the request is compressed but names no compression")
	}
	r, err := compressor.Decompress(bytes.NewReader(compressed))
	var data bytes.Buffer
	if err == nil {
		_, err = data.ReadFrom(io.LimitReader(r, smallRequest+1))
	}
	if err == nil && data.Len() > smallRequest {
		if err := t.reserve(int64(maxBytes)); err != nil {
			return nil, err
		} else if err := t.enter(ctx, costly); err != nil {
			return nil, err
		}
		_, err = data.ReadFrom(io.LimitReader(r, int64(maxBytes)))
	}
	if err != nil {
		return nil, invalid("the request does not decompress: %v", err)
	} else if data.Len() > maxBytes {
		return nil, tooLarge(maxBytes)
	}
	return data.Bytes(), nil
}

func tooLarge(maxBytes int) error {
	return status.Errorf(codes.ResourceExhausted, "the request is too large; the limit is %d bytes", maxBytes)
}

func cutShort(err error) error {
	if _, ok := status.FromError(err); ok {
		return err
	}
	return status.Errorf(codes.Canceled, "the request was cut short: %v", err)
}

// packedRun is the least that a packed run of numbers counts as. The decoder
// copies the whole list for each run, so many short ones would take it seconds.
const packedRun = 100

// checkLists refuses an encoded message with a list of more than [rnagov1.MaxIDs] items, which would
// take many times its size once decoded. It leaves whatever is malformed for the decoder to report.
func checkLists(data []byte, message protoreflect.MessageDescriptor) error {
	if len(data) <= rnagov1.MaxIDs/packedRun { // an item takes at least a byte
		return nil
	}
	lengths := make([]int, message.Fields().Len())
	for len(data) > 0 {
		number, wireType, n := protowire.ConsumeField(data)
		if n < 0 {
			return nil
		}
		field, encoded := message.Fields().ByNumber(number), data[:n]
		if data = data[n:]; field == nil {
			continue
		}
		items := 1
		if wireType == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(encoded)
			value, _ := protowire.ConsumeBytes(encoded[tag:])
			switch field.Kind() {
			case protoreflect.StringKind, protoreflect.BytesKind:
			case protoreflect.MessageKind:
				if err := checkLists(value, field.Message()); err != nil {
					return err
				}
			case protoreflect.EnumKind:
				items = max(len(value), packedRun)
			default: // other numbers take little more room decoded
				items = packedRun
			}
		}
		if lengths[field.Index()] += items; lengths[field.Index()] > rnagov1.MaxIDs {
			return invalid("%s holds more than the limit of %d items", field.Name(), rnagov1.MaxIDs)
		}
	}
	return nil
}
