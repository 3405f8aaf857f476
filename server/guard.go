package server

import (
	"net"
	"time"

	"go.uber.org/zap"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"rnago/internal/credential"
)

var errInternal = status.Error(codes.Internal, "internal error")

// A guard stands before every call of some listeners, over gRPC or HTTP. It
// checks the token, admits the call, contains panics and keeps the metrics.
type guard struct {
	*Server
	admission *admission
	secrets   *credential.Set
	maxBytes  int                      // of a request
	costOf    func(proto.Message) cost // of a unary call
	cache     *replyCache              // nil unless AnnotationService is behind the guard
	audit     bool                     // log every call
}

// authorize checks the values of a call's Authorization header.
func (g *guard) authorize(header []string) error {
	if g.secrets.NeedsToken() && (len(header) != 1 || !g.secrets.Accepts(header[0])) {
		g.metrics.refused.WithLabelValues("token").Inc()
		return errUnauthenticated
	}
	return nil
}

func (g *guard) ticket(caller net.Addr) ticket {
	return ticket{admission: g.admission, conn: caller.(peerAddr).conn}
}

// contain, when deferred, turns a panic into an error.
func (g *guard) contain(method string, err *error) {
	if cause := recover(); cause != nil {
		g.log.Error("a call panicked", zap.String("method", method), zap.Any("panic", cause), zap.Stack("stack"))
		*err = errInternal
	}
}

func (g *guard) record(caller net.Addr, method *methodMetrics, began time.Time, err error) {
	code := status.Code(err)
	method.observe(code, time.Since(began))
	if fault := code == codes.Internal || code == codes.Unknown; fault || g.audit {
		level := zap.InfoLevel
		if fault {
			level = zap.ErrorLevel
		}
		g.log.Log(level, "call", zap.String("method", method.name), zap.Stringer("code", code), zap.Stringer("peer", caller), zap.Error(err))
	}
}
