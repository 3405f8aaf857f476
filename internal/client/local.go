package client

import (
	"context"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
)

// Pipe returns a listener in memory and a connection to whatever comes to serve it.
func Pipe() (net.Listener, *grpc.ClientConn, error) {
	pipe := bufconn.Listen(256 << 10)
	conn, err := grpc.NewClient("passthrough:///pipe",
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return pipe.DialContext(ctx) }),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReplyBytes)))
	return pipe, conn, err
}

// Local serves the service over a [Pipe], so that a command asks in one way
// with a server and without. Closing the connection and calling stop ends it.
func Local(desc *grpc.ServiceDesc, service any) (conn *grpc.ClientConn, stop func(), err error) {
	pipe, conn, err := Pipe()
	if err != nil {
		return nil, nil, err
	}
	server := grpc.NewServer()
	server.RegisterService(desc, service)
	go func() { _ = server.Serve(pipe) }() // a pipe fails only by being closed
	return conn, server.Stop, nil
}
