package site

import (
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var contentTypes = map[string]string{
	"tsv": "text/tab-separated-values; charset=utf-8", "json": "application/json", "html": "text/html; charset=utf-8",
	"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png",
}

var unfitForFileName = regexp.MustCompile(`[^A-Za-z0-9-]+`)

// attach makes the reply a file to save, if its format is among those offered.
func attach(w http.ResponseWriter, name, format string, offered ...string) error {
	if !slices.Contains(offered, format) {
		return status.Errorf(codes.InvalidArgument, "the format must be one of %s", strings.Join(offered, ", "))
	}
	w.Header().Set("Content-Type", contentTypes[format])
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": unfitForFileName.ReplaceAllString(name, "_") + "." + format}))
	return nil
}
