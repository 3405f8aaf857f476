// This example asks a server for the terms of some RNAs over gRPC.
//
//	go run ./examples/go localhost:50051 hsa-miR-122-5p H19
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	rnagov1 "rnago/api/rnago/v1"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: ADDRESS ID...")
	}
	if err := annotate(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func annotate(addr string, ids []string) error {
	conn, err := grpc.NewClient(addr, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()
	client := rnagov1.NewAnnotationServiceClient(conn)

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for _, id := range ids {
		reply, err := client.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: id, Limit: 5})
		if err != nil {
			return err
		}
		for _, annotation := range reply.GetAnnotations() { // a precursor has one for each arm
			for _, term := range annotation.GetTerms() {
				fmt.Printf("%s\t%s\t%.3f\t%s\n", annotation.GetRna().GetName(), term.GetId(), term.GetScore(), term.GetName())
			}
		}
	}
	return nil
}
