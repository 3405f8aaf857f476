package client

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"rnago/internal/credential"
	"rnago/internal/testkit/credentialtest"
)

func tokenFile(t *testing.T, token string) string {
	path := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(path, []byte(token+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDialWithMutualTLSAndToken(t *testing.T) {
	own, other := credentialtest.Write(t, t.TempDir()), credentialtest.Write(t, t.TempDir())
	token := tokenFile(t, "a-token-of-some-length-0123456789")
	secrets, err := credential.Load(credential.Files{Cert: own.Cert, Key: own.Key, ClientCA: own.CA, Token: token})
	if err != nil {
		t.Fatal(err)
	}
	_, addr := serve(t, "127.0.0.1:0", echo{}, grpc.Creds(credentials.NewTLS(secrets.TLS())),
		grpc.StreamInterceptor(func(service any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
			if !secrets.Accepts(strings.Join(metadata.ValueFromIncomingContext(stream.Context(), "authorization"), "")) {
				return status.Error(codes.Unauthenticated, "no token")
			}
			return handle(service, stream)
		}))
	for name, test := range map[string]struct {
		options Options
		want    codes.Code
	}{
		"everything":        {Options{CA: own.CA, Cert: own.Cert, Key: own.Key, TokenFile: token}, codes.OK},
		"no token":          {Options{CA: own.CA, Cert: own.Cert, Key: own.Key}, codes.Unauthenticated},
		"no certificate":    {Options{CA: own.CA, TokenFile: token}, codes.Unavailable},
		"another authority": {Options{CA: other.CA, Cert: own.Cert, Key: own.Key, TokenFile: token}, codes.Unavailable},
	} {
		batch, _ := counting(t, dial(t, addr, test.options), nil)
		batch.Patience = 0
		if err := batch.Run(t.Context(), numbered(1, nil)); status.Code(err) != test.want {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

// Dial connects on first use, and nothing here is used.
func TestTokenLeavesTheHostOnlyEncrypted(t *testing.T) {
	token := tokenFile(t, "a-token-of-some-length-0123456789")
	for _, test := range []struct {
		addr    string
		options Options
		allowed bool
	}{
		{"localhost:1", Options{}, true},
		{"[::1]:1", Options{}, true},
		{"rnago.invalid:1", Options{}, false},
		{"127.0.0.1.invalid:1", Options{}, false},
		{"rnago.invalid:1", Options{TLS: true}, true},
		{"rnago.invalid:1", Options{PlaintextToken: true}, true},
	} {
		test.options.TokenFile = token
		conn, err := Dial(test.addr, test.options)
		if err == nil {
			conn.Close()
		}
		if (err == nil) != test.allowed {
			t.Errorf("%s with %+v: %v", test.addr, test.options, err)
		}
	}
}
