package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/grpc-ecosystem/grpc-gateway/v2/utilities"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"rnago/api"
	rnagov1 "rnago/api/rnago/v1"
)

// mountGateway offers the unary calls of AnnotationService as JSON under /v1/, and their description at /openapi.json.
func mountGateway(mux *http.ServeMux, g *guard) error {
	marshaler := &runtime.HTTPBodyMarshaler{Marshaler: &runtime.JSONPb{MarshalOptions: rnagov1.JSON}}
	calls := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, marshaler),
		runtime.SetQueryParameterParser(new(strictQueryParser)),
		runtime.WithIncomingHeaderMatcher(func(string) (string, bool) { return "", false }),
	)
	refuse := func(w http.ResponseWriter, r *http.Request, err error) {
		runtime.HTTPError(r.Context(), calls, marshaler, w, r, err)
	}
	guarded := g.http(httpRoute{maxBody: g.maxBytes, refuse: refuse, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // it is in memory
		if err := checkArrays(body); err != nil {
			refuse(w, r, err)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		calls.ServeHTTP(w, r)
	})})
	mux.HandleFunc("/v1/", func(w http.ResponseWriter, r *http.Request) {
		// Replies repeat users' text; a browser must not take them for a page.
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		guarded.ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(api.OpenAPI)
	})
	return rnagov1.RegisterAnnotationServiceHandlerClient(context.Background(), calls, rnagov1.NewAnnotationServiceClient(g.local()))
}

// checkArrays is [checkLists] for JSON.
func checkArrays(body []byte) error {
	if bytes.Count(body, []byte(",")) < rnagov1.MaxIDs {
		return nil
	}
	const maxDepth = 100
	lengths := []int{0} // of the arrays and objects that are open
	for tokens := json.NewDecoder(bytes.NewReader(body)); ; {
		token, err := tokens.Token()
		if err != nil {
			return nil //nolint:nilerr // the end, or an error that the decoder will report
		}
		if token == json.Delim(']') || token == json.Delim('}') {
			lengths = lengths[:len(lengths)-1]
			continue
		}
		if lengths[len(lengths)-1]++; lengths[len(lengths)-1] > rnagov1.MaxIDs || len(lengths) > maxDepth {
			return invalid("a list holds more than the limit of %d items, or lists nest more than %d deep", rnagov1.MaxIDs, maxDepth)
		}
		if _, opens := token.(json.Delim); opens {
			lengths = append(lengths, 0)
		}
	}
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
