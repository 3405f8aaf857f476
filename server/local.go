package server

import (
	"context"
	"math"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
)

// Local serves the service in memory, so that a command makes the same calls
// with a server and without. Closing the connection and calling stop ends it.
func Local(desc *grpc.ServiceDesc, service any) (conn *grpc.ClientConn, stop func(), err error) {
	pipe := bufconn.Listen(256 << 10)
	conn, err = grpc.NewClient("passthrough:///pipe",
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return pipe.DialContext(ctx) }),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)))
	if err != nil {
		return nil, nil, err
	}
	server := grpc.NewServer(grpc.MaxRecvMsgSize(math.MaxInt32))
	server.RegisterService(desc, service)
	go func() { _ = server.Serve(pipe) }() // a pipe fails only by being closed
	return conn, server.Stop, nil
}
