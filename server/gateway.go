package server

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/grpc-ecosystem/grpc-gateway/v2/utilities"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"rnago/api"
	rnagov1 "rnago/api/rnago/v1"
)

const maxJSONBodyBytes = 4 << 20

// NewGateway returns a handler that offers the unary calls of AnnotationService as
// HTTP/JSON, and their description at /openapi.json. It makes each call on conn, with the
// request's Authorization header, so the gRPC server's checks and limits apply.
func NewGateway(conn grpc.ClientConnInterface) (http.Handler, error) {
	calls := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, &runtime.HTTPBodyMarshaler{Marshaler: &runtime.JSONPb{
			MarshalOptions: rnagov1.JSON,
		}}),
		runtime.SetQueryParameterParser(new(strictQueryParser)),
		// Authorization is forwarded regardless; no other header becomes metadata.
		runtime.WithIncomingHeaderMatcher(func(string) (string, bool) { return "", false }),
	)
	if err := rnagov1.RegisterAnnotationServiceHandlerClient(context.Background(), calls, rnagov1.NewAnnotationServiceClient(conn)); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.MaxBytesHandler(calls, maxJSONBodyBytes))
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(api.OpenAPI)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Replies repeat users' text; a browser must not take them for a page.
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		mux.ServeHTTP(w, r)
	}), nil
}

// strictQueryParser refuses a misspelled parameter, which the default parser
// ignores, and text that would fail later as an internal error.
type strictQueryParser struct{ runtime.DefaultQueryParser }

func (p *strictQueryParser) Parse(req proto.Message, query url.Values, filter *utilities.DoubleArray) error {
	fields := req.ProtoReflect().Descriptor().Fields()
	for name, values := range query {
		if fields.ByName(protoreflect.Name(name)) == nil && fields.ByJSONName(name) == nil {
			return fmt.Errorf("unknown parameter %.40q", name)
		}
		if !utf8.ValidString(strings.Join(values, " ")) {
			return fmt.Errorf("parameter %s is not UTF-8", name)
		}
	}
	return p.DefaultQueryParser.Parse(req, query, filter)
}
