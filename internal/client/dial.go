// Package client connects the command line to a server.
package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	"rnago/internal/credential"
)

// maxReplyBytes is far above gRPC's default of 4 MiB, which a long enrichment can pass.
const maxReplyBytes = 64 << 20

// retryPolicy repeats a query, which is always safe, while a replica restarts.
const retryPolicy = `{"methodConfig": [{
	"name": [{"service": "rnago.v1.AnnotationService"}],
	"retryPolicy": {
		"maxAttempts": 5, "initialBackoff": "0.1s", "maxBackoff": "1s", "backoffMultiplier": 2,
		"retryableStatusCodes": ["UNAVAILABLE"]
	}
}, {
	"name": [{"service": "rnago.v1.AnnotationService", "method": "StreamAnnotateRNA"}]
}]}`

// Options say how to secure a connection. The zero value is plaintext without a token.
type Options struct {
	TLS            bool   // implied by CA, Cert and ServerName
	CA             string // file of the authorities to trust instead of the system's
	Cert, Key      string // files of the client's certificate, for mutual TLS
	ServerName     string // expected in the server's certificate instead of the address's host
	TokenFile      string
	PlaintextToken bool // lets a token leave this host without TLS
}

func (o *Options) usesTLS() bool {
	return o.TLS || o.CA != "" || o.Cert != "" || o.Key != "" || o.ServerName != ""
}

func (o *Options) transport() (credentials.TransportCredentials, error) {
	if !o.usesTLS() {
		return insecure.NewCredentials(), nil
	}
	config := &tls.Config{ServerName: o.ServerName}
	if o.CA != "" {
		var err error
		if config.RootCAs, err = credential.ReadCertPool(o.CA); err != nil {
			return nil, err
		}
	}
	if (o.Cert == "") != (o.Key == "") {
		return nil, errors.New("--tls-cert and --tls-key must be given together")
	}
	if o.Cert != "" {
		certificate, err := tls.LoadX509KeyPair(o.Cert, o.Key)
		if err != nil {
			return nil, fmt.Errorf("client certificate %s: %w", o.Cert, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return credentials.NewTLS(config), nil
}

// Dial returns a connection to the server at addr, which is made on first use.
func Dial(addr string, o Options) (*grpc.ClientConn, error) {
	transport, err := o.transport()
	if err != nil {
		return nil, err
	}
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReplyBytes)),
		grpc.WithDefaultServiceConfig(retryPolicy),
		grpc.WithUnaryInterceptor(retryWhenAsked),
		grpc.WithDisableServiceConfig(), // spares a look-up of DNS TXT records
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 20 * time.Second, Timeout: 10 * time.Second}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: 2 * time.Second},
			MinConnectTimeout: 10 * time.Second,
		}),
	}
	if o.TokenFile != "" {
		if !o.usesTLS() && !o.PlaintextToken && !Loopback(addr) {
			return nil, fmt.Errorf("not sending a token to %s in plaintext: use --tls, or --allow-plaintext-token if a mesh encrypts", addr)
		}
		token, err := credential.ReadToken(o.TokenFile)
		if err != nil {
			return nil, err
		}
		options = append(options, grpc.WithPerRPCCredentials(bearer(token)))
	}
	return grpc.NewClient(addr, options...)
}

// Loopback reports whether addr is a host and port that stays on this machine.
func Loopback(addr string) bool {
	host, _, _ := net.SplitHostPort(addr)
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

type bearer string

func (token bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(token)}, nil
}

// RequireTransportSecurity is false because Dial has already decided whether plaintext will do.
func (bearer) RequireTransportSecurity() bool { return false }
