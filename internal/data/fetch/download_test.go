package fetch

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"rnago/internal/method"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train"
)

// serveRSAOnly starts a server that offers only TLS 1.2 with RSA key exchange.
func serveRSAOnly(t *testing.T, handler http.HandlerFunc) (url string, roots *x509.CertPool) {
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_256_GCM_SHA384}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	roots = x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return server.URL, roots
}

// A dropper sends a body in small pieces, and drops the connection when it has no bytes left.
type dropper struct {
	http.ResponseWriter
	left int
	sent *atomic.Int64
}

func (d *dropper) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if d.left == 0 {
			panic(http.ErrAbortHandler)
		}
		n, err := d.ResponseWriter.Write(rest[:min(len(rest), d.left, 500)])
		if err != nil {
			return 0, err
		}
		d.sent.Add(int64(n))
		d.ResponseWriter.(http.Flusher).Flush()
		rest, d.left = rest[n:], d.left-n
	}
	return len(p), nil
}

// The server behaves as miRTarBase's is known to: it is RSA-only, drops each connection, and shuts a client out for minutes.
func TestFetchFromADifficultServerThenTrain(t *testing.T) {
	published, dir := filepath.Dir(trainingtest.Sources(t)), t.TempDir()
	targets := read(t, published, "mirtarbase.tsv")
	var c clock
	var requests, sent, closedUntil, status atomic.Int64
	difficult, roots := serveRSAOnly(t, func(w http.ResponseWriter, r *http.Request) {
		if code := map[int64]int64{3: http.StatusTooManyRequests, 15: http.StatusForbidden}[requests.Add(1)]; code != 0 {
			status.Store(code)
			closedUntil.Store(int64(c.now() + 12*time.Minute))
		}
		if c.now() < time.Duration(closedUntil.Load()) {
			w.WriteHeader(int(status.Load()))
			return
		}
		http.ServeFile(&dropper{w, len(targets) / 20, &sent}, r, filepath.Join(published, r.URL.Path))
	})
	addresses, err := ReadAddresses(strings.NewReader(strings.ReplaceAll(`
- {file: go.obo, url: $/go.obo, section: ontology}
- {file: hgnc.tsv, url: $/hgnc.tsv, section: names, entry: "format: hgnc"}
- {file: ensembl.tsv, url: $/ensembl.tsv, section: names, entry: "format: ensembl"}
- {file: hsa.gff3, url: $/hsa.gff3, section: names, entry: "format: mirbase-gff"}
- {file: aliases.txt, url: $/aliases.txt, section: names, entry: "format: mirbase-aliases"}
- {file: proteins.gaf, url: $/proteins.gaf, section: annotations, entry: "format: gaf"}
- {file: rnas.gaf, url: $/rnas.gaf, section: annotations, entry: "format: gaf"}
- {file: genes.tsv, url: $/genes.tsv, section: expression, entry: "format: matrix"}
- {file: string.txt, url: $/string.txt, section: interactions, entry: "format: string"}
- {file: hsa_MTI.csv, url: `+difficult+`/mirtarbase.tsv, rsa_key_exchange: true, section: interactions, entry: "format: mirtarbase"}
`, "$", serve(t, http.FileServer(http.Dir(published)).ServeHTTP))))
	if err != nil {
		t.Fatal(err)
	}
	options := c.options()
	options.roots = roots
	var out strings.Builder
	if err := Run(t.Context(), dir, addresses, options, &out); err != nil || read(t, dir, "hsa_MTI.csv") != targets {
		t.Fatalf("%v\n%s", err, &out)
	}
	if sent.Load() != int64(len(targets)) || c.now() < 24*time.Minute {
		t.Errorf("%d bytes were sent for a file of %d, in %s", sent.Load(), len(targets), c.now())
	}
	if _, err := train.Train(t.Context(), filepath.Join(dir, manifestFile), method.Default, trainingtest.Settings()); err != nil {
		t.Error(err)
	}
}

func TestRSAKeyExchangeIsNarrow(t *testing.T) {
	other, roots := serveRSAOnly(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "data") })
	redirecting, _ := serveRSAOnly(t, http.RedirectHandler(other, http.StatusFound).ServeHTTP)
	for name, c := range map[string]struct {
		url   string
		rsa   bool
		roots *x509.CertPool
		want  string
	}{
		"asked for":             {other, true, roots, "4 bytes"},
		"not asked for":         {other, false, roots, "handshake failure"},
		"after a redirect":      {redirecting, true, roots, "handshake failure"},
		"an unknown authority":  {other, true, x509.NewCertPool(), "unknown authority"},
		"another host's proofs": {strings.Replace(other, "127.0.0.1", "localhost", 1), true, roots, "not localhost"},
	} {
		var out strings.Builder
		options := quick
		options.roots = c.roots
		_ = Run(t.Context(), t.TempDir(), []Address{{File: "f", URL: c.url, RSAKeyExchange: c.rsa}}, options, &out)
		if !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: got %s", name, &out)
		}
	}
}

func TestNextRunResumesOnlyTheSameFile(t *testing.T) {
	const first = "the first release"
	for name, c := range map[string]struct {
		tags     [2]string
		second   string
		noRanges bool
		sent     int
	}{
		"unchanged":                    {[2]string{`"1"`, `"1"`}, first, false, len(first)},
		"changed, with the same size":  {[2]string{`"1"`, `"2"`}, "THE LATER RELEASE", false, 5 + len(first)},
		"unchanged, without a version": {[2]string{}, first, false, len(first)},
		"changed, without a version":   {[2]string{}, "A LONGER, LATER RELEASE", false, -1},
		"shrunk, without a version":    {[2]string{}, "NEW", false, -1},
		"a server without ranges":      {[2]string{`"1"`, `"1"`}, first, true, 5 + len(first)},
	} {
		var run, sent atomic.Int64
		dir, url := t.TempDir(), serve(t, func(w http.ResponseWriter, r *http.Request) {
			if tag := c.tags[run.Load()]; tag != "" {
				w.Header().Set("ETag", tag)
			}
			if c.noRanges {
				r.Header.Del("Range")
			}
			content := []string{first, c.second}[run.Load()]
			http.ServeContent(&dropper{w, 5 + 100*int(run.Load()), &sent}, r, "", time.Time{}, strings.NewReader(content))
		})
		once := quick
		once.Attempts = 1
		if err := Run(t.Context(), dir, []Address{{File: "f", URL: url}}, once, io.Discard); err == nil {
			t.Fatalf("%s: a dropped download passed", name)
		}
		run.Store(1)
		err := Run(t.Context(), dir, []Address{{File: "f", URL: url}}, quick, io.Discard)
		left, _ := os.ReadDir(dir)
		if err != nil || read(t, dir, "f") != c.second || c.sent >= 0 && sent.Load() != int64(c.sent) || len(left) != 3 {
			t.Errorf("%s: got %q after %d bytes, with %v in the folder: %v", name, read(t, dir, "f"), sent.Load(), left, err)
		}
	}
}

func TestHowLongARefusalIsWaitedOut(t *testing.T) {
	for _, c := range []struct {
		status      int
		retryAfter  string
		least, most time.Duration
	}{
		{http.StatusNotFound, "", 0, 0},
		{http.StatusBadGateway, "", time.Minute, 2 * time.Minute},
		{http.StatusTooManyRequests, "", 50 * time.Minute, time.Hour},
		{http.StatusTooManyRequests, "1000", 2000 * time.Second, 2000 * time.Second},
		{http.StatusServiceUnavailable, "86400", 0, 0},
		{http.StatusForbidden, "", 25 * time.Minute, 30 * time.Minute}, // only for the first of the two files
	} {
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", c.retryAfter)
			w.WriteHeader(c.status)
		})
		var waited clock
		var out bytes.Buffer
		err := Run(t.Context(), t.TempDir(), []Address{{File: "a", URL: url}, {File: "b", URL: url}}, waited.options(), &out)
		if err == nil || waited.now() < c.least || waited.now() > c.most {
			t.Errorf("%+v: got %v after %s\n%s", c, err, waited.now(), &out)
		}
	}
}
