package client

import (
	"context"
	"math/rand/v2"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
)

// busyPatience is the most that a call waits in all for a busy server.
const busyPatience = 2 * time.Minute

// retryDelay returns how long to wait if the server asked for a retry: its delay,
// and up to half as much again, so that the callers it refused together do not return together.
func retryDelay(err error) (time.Duration, bool) {
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.RetryInfo); ok {
			delay := min(max(info.GetRetryDelay().AsDuration(), time.Millisecond), busyPatience)
			return delay + rand.N(delay/2), true
		}
	}
	return 0, false
}

// retryWhenAsked is an interceptor that repeats a call which a busy server refused.
func retryWhenAsked(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	for waited := time.Duration(0); ; {
		err := invoke(ctx, method, request, reply, conn, options...)
		delay, asked := retryDelay(err)
		if waited += delay; !asked || waited > busyPatience {
			return err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return status.FromContextError(ctx.Err()).Err()
		}
	}
}
