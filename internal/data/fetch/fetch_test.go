package fetch

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"

	"rnago/internal/evidence/registry"
	"rnago/internal/testkit/synthetic"
)

// A clock passes each wait at once.
type clock struct{ atomic.Int64 }

func (c *clock) now() time.Duration { return time.Duration(c.Load()) }

func (c *clock) options() Options {
	o := DefaultOptions()
	o.MaxBytes = 1 << 20
	o.after = func(wait time.Duration) <-chan time.Time {
		c.Add(int64(wait))
		return time.After(0)
	}
	return o
}

var quick = new(clock).options()

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func read(t *testing.T, dir, file string) string {
	data, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, dir, file, text string) {
	if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestFetchedFolderLoadsAndKeepsTheUsersChanges(t *testing.T) {
	published, dir := t.TempDir(), filepath.Join(t.TempDir(), "new")
	if _, err := synthetic.Write(published, synthetic.Small); err != nil {
		t.Fatal(err)
	}
	addresses, err := ReadAddresses(strings.NewReader(strings.ReplaceAll(`
- {file: go.obo, url: $/go.obo, expect: format-version, terms: free for all, section: ontology}
- {file: hgnc.tsv, url: $/hgnc.tsv, expect: hgnc_id, section: names, entry: "format: hgnc"}
- {file: string.txt, url: $/string.txt, section: interactions, entry: "format: string, min_score: 400"}
- {file: gone.txt, url: $/gone.txt, section: interactions, entry: "format: npinter", optional: true, gives: partners}
- {file: go2.obo, url: $/go.obo, section: expression, entry: "format: matrix, samples: gone.txt", tissues: {liver: [a, b]}}
- {gives: cell types}
- {file: hsa.gff3, manual: Ask for it., section: names, entry: "format: mirbase-gff", optional: true}
`, "$", serve(t, http.FileServer(http.Dir(published)).ServeHTTP))))
	if err != nil {
		t.Fatal(err)
	}
	run := func(sources int, wants ...string) {
		t.Helper()
		var out strings.Builder
		if err := Run(t.Context(), dir, addresses, quick, &out); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("the output lacks %q:\n%s", want, &out)
			}
		}
		if data, err := registry.Load(t.Context(), filepath.Join(dir, manifestFile)); err != nil || len(data.Reports) != sources {
			t.Fatalf("loading %d sources: %v", sources, err)
		}
	}
	run(3, "Terms of use: free for all", "gone.txt: FAILED: the server answered 404", "Ask for it. Save it as "+dir, "Without gone.txt, a model will lack partners.", "will lack cell types.")
	if hash := fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, published, "go.obo")))); !strings.Contains(read(t, dir, recordFile), hash) {
		t.Errorf("%s lacks the hash %s", recordFile, hash)
	}

	write(t, dir, "hsa.gff3", read(t, published, "hsa.gff3"))
	write(t, dir, "hgnc.tsv", "damaged")
	run(4, "go.obo: up to date", "hsa.gff3: found")

	edited := read(t, dir, manifestFile) + "# mine\n"
	write(t, dir, manifestFile, edited)
	if run(4, spareManifestFile); read(t, dir, manifestFile) != edited {
		t.Error("the user's sources.yaml was replaced")
	}
}

func TestFailedDownloadKeepsTheGoodFile(t *testing.T) {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	fmt.Fprint(z, "data of the next release")
	z.Close()
	body := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
	}
	for want, handler := range map[string]http.HandlerFunc{
		"answered 503":  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"is empty":      body(""),
		"web page":      body("<html>no data</html>"),
		"cut short":     body(packed.String()[:packed.Len()-4]),
		"does not have": body("The parameter is wrong."),
		"larger than":   body(strings.Repeat("data\n", 1<<20)),
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "data")
		},
		"sent nothing": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "data")
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		},
	} {
		dir, options := t.TempDir(), quick
		if want == "sent nothing" {
			options.Stall = 50 * time.Millisecond
		}
		if err := Run(t.Context(), dir, []Address{{File: "f", URL: serve(t, body("good data"))}}, quick, io.Discard); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		err := Run(t.Context(), dir, []Address{{File: "f", URL: serve(t, handler), Expect: "data"}}, options, &out)
		if err == nil || !strings.Contains(out.String(), want) || read(t, dir, "f") != "good data" {
			t.Errorf("%s: got %v\n%s", want, err, &out)
		}
	}
}

func TestFileInPlaceCountsAsFetched(t *testing.T) {
	url, dir := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was asked") }), t.TempDir()
	write(t, dir, "f", "my data")
	for range 2 {
		if err := Run(t.Context(), dir, []Address{{File: "f", URL: url, Expect: "data"}}, quick, io.Discard); err != nil || read(t, dir, "f") != "my data" {
			t.Fatalf("got %v and %q", err, read(t, dir, "f"))
		}
	}
}

// This makes no request: it shows that the entries of the built-in list are ones that training accepts.
func TestDefaultAddressesGiveAValidManifest(t *testing.T) {
	addresses, err := ReadAddresses(strings.NewReader(DefaultAddresses))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, a := range addresses {
		if a.File == "" {
			continue
		} else if write(t, dir, a.File, ""); a.Optional && a.Gives == "" || a.Terms == "" || a.URL != "" && a.Expect == "" {
			t.Errorf("%s lacks gives, terms or expect", a.File)
		}
	}
	write(t, dir, manifestFile, string(manifest(addresses, func(string) bool { return true })))
	if _, err := registry.Load(t.Context(), filepath.Join(dir, manifestFile)); err == nil || !strings.HasSuffix(err.Error(), "the file is empty") {
		t.Errorf("got %v, want to get as far as the empty files", err)
	}
}

func TestBadAddressesAreRefused(t *testing.T) {
	for _, text := range []string{
		"[]", "- {file: ../x, manual: m}", "- {file: sources.yaml, manual: m}", "- {file: a, manual: m}\n- {file: A, manual: m}",
		"- {file: a}", "- {file: a, url: 'file:///a'}", "- {file: a, manual: m, section: name}", "- {file: a, link: b}",
	} {
		if _, err := ReadAddresses(strings.NewReader(text)); err == nil {
			t.Errorf("%q passed", text)
		}
	}
}

func FuzzReadAddresses(f *testing.F) {
	f.Add("- {file: a.gz, url: 'http://127.0.0.1/a', section: names, entry: 'format: hgnc'}\n- {file: b, manual: m, optional: true}")
	f.Fuzz(func(t *testing.T, text string) {
		addresses, _ := ReadAddresses(strings.NewReader(text))
		for _, a := range addresses {
			if !filepath.IsLocal(a.File) || filepath.Base(a.File) != a.File {
				t.Fatalf("%q is not a file in the folder", a.File)
			}
		}
	})
}
