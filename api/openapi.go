// Package api holds the OpenAPI description of the HTTP/JSON calls.
// The proto files and the code generated from them are in rnago/v1.
package api

import _ "embed"

// OpenAPI is the description in OpenAPI 2.0, as JSON.
//
//go:embed openapi.swagger.json
var OpenAPI []byte
