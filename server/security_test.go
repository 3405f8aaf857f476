package server_test

import (
	"crypto/tls"
	"net/http"
	"strings"
	"testing"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/known/emptypb"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/credential"
	"rnago/internal/testkit/credentialtest"
	"rnago/server"
)

// methodsAt asks a listener for its services and walks their descriptors, so that no method is missed.
func methodsAt(t *testing.T, conn *grpc.ClientConn) (methods []string) {
	stream, err := reflectionpb.NewServerReflectionClient(conn).ServerReflectionInfo(t.Context())
	must(t, err)
	must(t, stream.Send(&reflectionpb.ServerReflectionRequest{MessageRequest: new(reflectionpb.ServerReflectionRequest_ListServices)}))
	reply, err := stream.Recv()
	must(t, err)
	must(t, stream.CloseSend())
	for _, service := range reply.GetListServicesResponse().GetService() {
		descriptor, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service.GetName()))
		must(t, err)
		all := descriptor.(protoreflect.ServiceDescriptor).Methods()
		for i := range all.Len() {
			methods = append(methods, "/"+service.GetName()+"/"+string(all.Get(i).Name()))
		}
	}
	return methods
}

// callEmpty sends a method of any kind one empty message.
func callEmpty(t *testing.T, conn *grpc.ClientConn, method string) error {
	return conn.Invoke(t.Context(), method, new(emptypb.Empty), new(emptypb.Empty))
}

func TestEveryAdminMethodNeedsCredentials(t *testing.T) {
	callers, admins := credentialtest.Write(t, t.TempDir()), credentialtest.Write(t, t.TempDir())
	token, callerToken := tokenFile(t, "admin-secret"), tokenFile(t, "caller-secret")
	for name, test := range map[string]struct {
		files   credential.Files
		good    client.Options
		bad     []client.Options
		refusal codes.Code
	}{
		"token": {
			credential.Files{Token: token}, client.Options{CA: callers.CA, TokenFile: token},
			[]client.Options{{CA: callers.CA}, {CA: callers.CA, TokenFile: callerToken}}, codes.Unauthenticated,
		},
		"certificate": { // refused in the handshake
			credential.Files{ClientCA: admins.CA}, client.Options{CA: callers.CA, Cert: admins.Cert, Key: admins.Key},
			[]client.Options{{}, {CA: callers.CA}, {CA: callers.CA, Cert: callers.Cert, Key: callers.Key}}, codes.Unavailable,
		},
	} {
		t.Run(name, func(t *testing.T) {
			config := configFor(t)
			config.Admin, config.Public = test.files, credential.Files{Cert: callers.Cert, Key: callers.Key, Token: callerToken}
			f := startReady(t, config)
			admitted, public := f.dial(f.Admin, test.good), f.dial(f.Public, client.Options{CA: callers.CA, TokenFile: callerToken})
			methods := methodsAt(t, admitted)
			if least := len(rnagov1.AdminService_ServiceDesc.Methods) + len(longrunningpb.Operations_ServiceDesc.Methods); len(methods) < least {
				t.Fatalf("found only %v", methods)
			}
			for _, options := range test.bad {
				conn := f.dial(f.Admin, options)
				for _, method := range methods {
					wantCode(t, method, callEmpty(t, conn, method), test.refusal)
				}
			}
			for _, method := range methods {
				if err := callEmpty(t, admitted, method); status.Code(err) == test.refusal {
					t.Errorf("%s refused good credentials: %v", method, err)
				}
				if !strings.Contains(method, "Reflection") {
					wantCode(t, method+" on the public port", callEmpty(t, public, method), codes.Unimplemented)
				}
			}
			if strings.Contains(f.logText(), "-secret") {
				t.Error("a token was logged")
			}
		})
	}
}

func TestAdminIsOffWithoutCredentials(t *testing.T) {
	if f := start(t, configFor(t)); f.Admin != "" {
		t.Errorf("it listens on %s", f.Admin)
	}
}

func TestCallersTokenGuardsGRPCAndJSON(t *testing.T) {
	config := configFor(t)
	config.Public.Token, config.Admin.Token = tokenFile(t, "caller"), tokenFile(t, "admin")
	f := startReady(t, config)
	anonymous := f.dial(f.Public, client.Options{})
	for _, method := range methodsAt(t, f.dial(f.Public, client.Options{TokenFile: config.Public.Token})) {
		if !strings.Contains(method, "Health") {
			wantCode(t, method, callEmpty(t, anonymous, method), codes.Unauthenticated)
		}
	}
	must(t, callEmpty(t, anonymous, "/grpc.health.v1.Health/Check"))
	for _, test := range []struct {
		path, token string
		want        int
	}{
		{"/v1/model", "caller", http.StatusOK}, {"/v1/model", "admin", http.StatusUnauthorized},
		{"/v1/operations", "caller", http.StatusNotFound}, {rnagov1.AdminService_ListVersions_FullMethodName, "admin", http.StatusNotFound},
	} {
		if code, body := get("http://"+f.JSON+test.path, new(http.Transport), http.Header{"Authorization": {"Bearer " + test.token}}); code != test.want {
			t.Errorf("%+v: %d %s", test, code, body)
		}
	}
}

func TestUnsafeConfigurationsAreRefused(t *testing.T) {
	token := tokenFile(t, "secret")
	for _, test := range []struct {
		want   string
		change func(*server.Config)
	}{
		{"plaintext", func(c *server.Config) { c.Admin.Token, c.Listen.Admin = token, ":0" }},
		{"plaintext", func(c *server.Config) { c.Public.Token, c.Listen.Public = token, ":0" }},
		{"plaintext", func(c *server.Config) { c.Public.Token, c.Listen.JSON = token, ":0" }},
		{"every caller an admin", func(c *server.Config) { c.Public.Token, c.Admin.Token = token, token }},
		{"needs a store", func(c *server.Config) { c.Admin.Token, c.Store, c.Model = token, nil, numbered(t, 1) }},
		{"must hold one token", func(c *server.Config) { c.Admin.Token = tokenFile(t, "") }},
	} {
		config := configFor(t)
		test.change(&config)
		if _, err := server.New(t.Context(), config); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestMutualTLSRotatesOnEveryListener(t *testing.T) {
	dir := t.TempDir()
	files := credentialtest.Write(t, dir)
	config := configFor(t)
	config.Public = credential.Files{Cert: files.Cert, Key: files.Key, ClientCA: files.CA}
	config.Admin.ClientCA = files.CA
	f := startReady(t, config)
	presentFiles := func() *tls.Config {
		pool, err := credential.ReadCertPool(files.CA)
		must(t, err)
		pair, err := tls.LoadX509KeyPair(files.Cert, files.Key)
		must(t, err)
		return &tls.Config{RootCAs: pool, Certificates: []tls.Certificate{pair}}
	}
	old := presentFiles()
	options := client.Options{CA: files.CA, Cert: files.Cert, Key: files.Key}
	stream := f.openStream(f.annotations(options))

	credentialtest.Write(t, dir)
	rotated := presentFiles()
	for _, url := range []string{"https://" + f.JSON + "/v1/model", "https://" + f.Metrics + "/metrics"} {
		admits := func(certificates []tls.Certificate) bool {
			code, _ := get(url, &http.Transport{TLSClientConfig: &tls.Config{RootCAs: rotated.RootCAs, Certificates: certificates}}, nil)
			return code == http.StatusOK
		}
		eventually(t, "the new certificate", func() bool { return admits(rotated.Certificates) })
		if admits(old.Certificates) || admits(nil) {
			t.Errorf("%s admits a client without a current certificate", url)
		}
	}
	f.openStream(f.annotations(options))
	admin := f.dial(f.Admin, options)
	eventually(t, "the admin's new certificate", func() bool { return callEmpty(t, admin, rnagov1.AdminService_ListVersions_FullMethodName) == nil })
	must(t, exchange(stream, anRNA(t))) // open connections are not disturbed
}
