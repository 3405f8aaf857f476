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

type connectionKey struct{}

// An httpConnection is what a request knows of its connection.
type httpConnection struct {
	caller net.Addr
	opened time.Time
}

func connectionOf(r *http.Request) httpConnection {
	return r.Context().Value(connectionKey{}).(httpConnection)
}

func (s *Server) httpEndpoint(name string, listener net.Listener, config *tls.Config, handler http.Handler) endpoint {
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if time.Since(connectionOf(r).opened) > s.config.MaxConnectionAge {
				w.Header().Set("Connection", "close")
			}
			handler.ServeHTTP(w, r)
		}),
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, connectionKey{}, httpConnection{c.RemoteAddr(), time.Now()})
		},
		ReadHeaderTimeout: handshakeTimeout,
		ReadTimeout:       httpTimeout,
		WriteTimeout:      httpTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          zap.NewStdLog(s.log),
		HTTP2:             &http.HTTP2Config{MaxReceiveBufferPerConnection: 2 * streamWindow, MaxReceiveBufferPerStream: 2 * streamWindow, MaxReadFrameSize: 16 << 10},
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
