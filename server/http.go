package server

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"time"

	"go.uber.org/zap"
)

const httpTimeout = time.Minute

type connectedKey struct{}

func (s *Server) httpEndpoint(name string, listener net.Listener, config *tls.Config, handler http.Handler) endpoint {
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if time.Since(r.Context().Value(connectedKey{}).(time.Time)) > s.config.MaxConnectionAge {
				w.Header().Set("Connection", "close")
			}
			handler.ServeHTTP(w, r)
		}),
		ConnContext: func(ctx context.Context, _ net.Conn) context.Context {
			return context.WithValue(ctx, connectedKey{}, time.Now())
		},
		ReadHeaderTimeout: handshakeTimeout,
		ReadTimeout:       httpTimeout,
		WriteTimeout:      httpTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          zap.NewStdLog(s.log),
		Protocols:         new(http.Protocols),
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	if config != nil {
		listener = tls.NewListener(listener, config)
	}
	return endpoint{name, listener, server.Serve, func() { _ = server.Shutdown(context.Background()) }, func() { _ = server.Close() }}
}
