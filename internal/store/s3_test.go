package store_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// fakeS3 holds one bucket in memory and can misbehave as real servers do. Like many of them,
// it knows the bucket only by the path, and rejects CRC checksums.
// scripts/e2e runs against a real one.
type fakeS3 struct {
	sync.Mutex
	objects       map[string][]byte
	unconditional bool // ignore If-None-Match
	loseReply     bool // store the next manifest, and then fail
}

func (f *fakeS3) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	f.Lock()
	defer f.Unlock()
	fail := func(status int, code string) {
		w.WriteHeader(status)
		fmt.Fprintf(w, "<Error><Code>%s</Code></Error>", code)
	}
	key := strings.TrimPrefix(r.URL.Path, "/bucket/")
	stored, exists := f.objects[key]
	switch {
	case !strings.HasPrefix(r.URL.Path, "/bucket"):
		fail(http.StatusBadRequest, "InvalidBucketName")
	case strings.Contains(strings.ToLower(fmt.Sprint(r.Header)), "crc"):
		fail(http.StatusBadRequest, "InvalidArgument")
	case r.URL.Query().Has("list-type"):
		fmt.Fprint(w, "<ListBucketResult>")
		for _, key := range slices.Sorted(maps.Keys(f.objects)) {
			if strings.HasPrefix(key, r.URL.Query().Get("prefix")) {
				fmt.Fprintf(w, "<Contents><Key>%s</Key><LastModified>%s</LastModified></Contents>", key, time.Now().UTC().Format(time.RFC3339))
			}
		}
		fmt.Fprint(w, "</ListBucketResult>")
	case r.Method == http.MethodPut && exists && r.Header.Get("If-None-Match") == "*" && !f.unconditional:
		fail(http.StatusPreconditionFailed, "PreconditionFailed")
	case r.Method == http.MethodPut:
		f.objects[key] = body
		if f.loseReply && strings.Contains(key, "manifests/") {
			f.loseReply = false
			fail(http.StatusInternalServerError, "InternalError")
		}
	case !exists:
		fail(http.StatusNotFound, "NoSuchKey")
	case r.Method == http.MethodDelete:
		delete(f.objects, key)
	default:
		w.Header().Set("Content-Length", fmt.Sprint(len(stored)))
		_, _ = w.Write(stored)
	}
}

func (f *fakeS3) start(t *testing.T) (location string) {
	f.objects = map[string][]byte{}
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "test")
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	// For an IP address the SDK would choose path style by itself.
	return "s3://bucket/lab/?region=none&endpoint=" + strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
}

func TestEndpointFromTheEnvironment(t *testing.T) {
	location, endpoint, _ := strings.Cut(new(fakeS3).start(t), "&endpoint=")
	t.Setenv("AWS_ENDPOINT_URL", endpoint)
	fill(t, open(t, location), 1)
}

func TestBucketThatOverwritesIsNotWritten(t *testing.T) {
	err := open(t, (&fakeS3{unconditional: true}).start(t)).Add(t.Context(), numbered(t, 1), promoting(""))
	if err == nil || !strings.Contains(err.Error(), "If-None-Match") {
		t.Fatalf("got %v", err)
	}
}

func TestLostReplyDoesNotCommitTwice(t *testing.T) {
	fake := &fakeS3{loseReply: true}
	st := open(t, fake.start(t))
	fill(t, st, 1)
	if m := manifest(t, st); m.Revision != 1 || fake.objects["lab/manifests/0000000001.json"] == nil {
		t.Fatalf("revision %d among %v", m.Revision, slices.Collect(maps.Keys(fake.objects)))
	}
}
