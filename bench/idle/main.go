// Command idle is the limit that rnago's serving is measured against: a grpc-go server that gives every
// request one reply, already encoded, read from a file. It has default options or rnago's tuned ones.
//
//	idle ADDRESS FILE default|tuned
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"os"

	"google.golang.org/grpc"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/server"
)

type idle struct {
	rnagov1.UnimplementedAnnotationServiceServer
	reply *rnagov1.AnnotateRNAResponse
}

func (s idle) AnnotateRNA(context.Context, *rnagov1.AnnotateRNARequest) (*rnagov1.AnnotateRNAResponse, error) {
	return s.reply, nil
}

func (s idle) StreamAnnotateRNA(stream rnagov1.AnnotationService_StreamAnnotateRNAServer) error {
	reply := &rnagov1.StreamAnnotateRNAResponse{Id: "hsa-miR-124-3p", Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: s.reply}}
	for {
		if _, err := stream.Recv(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := stream.Send(reply); err != nil {
			return err
		}
	}
}

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: idle ADDRESS FILE default|tuned")
	}
	encoded, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	reply := new(rnagov1.AnnotateRNAResponse)
	reply.ProtoReflect().SetUnknown(encoded)
	var options []grpc.ServerOption
	if os.Args[3] == "tuned" {
		options = server.TransportOptions()
	}
	limit := grpc.NewServer(options...)
	rnagov1.RegisterAnnotationServiceServer(limit, idle{reply: reply})
	log.Fatal(limit.Serve(listener))
}
