package site_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client/site"
	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/testkit/trainingtest"
	"rnago/server"
)

const token = "secret"

// A visitor asks a server that needs the token.
type visitor struct {
	*testing.T
	address, password string
}

func serve(t *testing.T, m *model.Model) visitor {
	config := server.DefaultConfig()
	config.Model, config.ShutdownDelay, config.Listen = m, 0, server.Addresses{JSON: "127.0.0.1:0"}
	config.NewSite = func(service rnagov1.AnnotationServiceClient) server.Site { return site.New(service) }
	config.Public.Token = filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(config.Public.Token, []byte(token), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := server.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(t.Context()) })
	t.Cleanup(serving.Wait)
	return visitor{t, "http://" + s.Addresses().JSON, token}
}

// expect gets a path, or posts a form to it, checks the reply and returns its header.
func (v visitor) expect(path string, form map[string]string, code int, text string) http.Header {
	v.Helper()
	verb, body := http.MethodGet, new(bytes.Buffer)
	parts := multipart.NewWriter(body)
	for name, value := range form {
		verb = http.MethodPost
		if name == "file" {
			file, _ := parts.CreateFormFile(name, "upload.csv")
			_, _ = io.WriteString(file, value)
		} else {
			_ = parts.WriteField(name, value)
		}
	}
	if form != nil {
		parts.Close()
	}
	req, _ := http.NewRequestWithContext(v.Context(), verb, v.address+path, body)
	req.Header.Set("Content-Type", parts.FormDataContentType())
	req.Header.Set("Expect", "100-continue") // so that a refusal is read before a large body is sent
	req.SetBasicAuth("anyone", v.password)
	reply, err := http.DefaultClient.Do(req)
	if err != nil {
		v.Fatal(err)
	}
	defer reply.Body.Close()
	got, _ := io.ReadAll(reply.Body)
	if reply.StatusCode != code || !strings.Contains(string(got), text) || !strings.HasPrefix(reply.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		v.Errorf("%s: got %d under the policy %q, want %d with %q in\n%.3000s", path, reply.StatusCode, reply.Header.Get("Content-Security-Policy"), code, text, got)
	}
	return reply.Header
}

func TestEveryAddressNeedsTheToken(t *testing.T) {
	v := serve(t, trainingtest.Model(t))
	v.password = "wrong"
	for path, form := range map[string]map[string]string{"/": nil, "/rna/LNC1": nil, "/rna/LNC1?format=tsv": nil, "/suggest?q=l": nil, "/enrich": {"ids": "LNC1"}} {
		if header := v.expect(path, form, http.StatusUnauthorized, "token as the password"); !strings.HasPrefix(header.Get("WWW-Authenticate"), "Basic") {
			t.Errorf("%s does not make a browser ask", path)
		}
	}
}

// The papers' methods have no support, and some RNAs no evidence.
func TestEveryRNAOfAnyModelHasAPage(t *testing.T) {
	for _, name := range method.Names[:2] {
		m := trainingtest.ModelOf(t, name)
		v, term := serve(t, m), m.Ontology.ID(m.Terms().Terms()[m.Terms().Len()-1])
		for node := range naming.Node(m.Names.Len()) {
			if m.Names.Kind(node) != naming.Protein && (node%16 == 0 || m.Evidence(node).None()) {
				page := "/rna/" + url.PathEscape(m.Names.Name(node))
				v.expect(page, nil, http.StatusOK, "</html>")
				v.expect(page+"/"+term, nil, http.StatusOK, "</html>")
			}
		}
		v.expect("/term/"+term, nil, http.StatusOK, "</html>")
	}
}

func TestDownloads(t *testing.T) {
	m := trainingtest.Model(t)
	v, term := serve(t, m), m.Ontology.ID(m.Terms().Terms()[m.Terms().Len()-1])
	for path, want := range map[string]string{
		"/rna/LNC1?format=tsv&all": "query\trna\tterm", "/rna/LNC1?format=json": `"model_version"`,
		"/term/" + term + "?format=tsv": "rank\trna", "/term/" + term + "?kind=mirna&format=json": `"total_size"`,
	} {
		if header := v.expect(path, nil, http.StatusOK, want); !strings.HasPrefix(header.Get("Content-Disposition"), "attachment") {
			t.Errorf("%s is not saved", path)
		}
	}
	v.expect("/rna/LNC1?format=exe", nil, http.StatusBadRequest, "one of tsv, json")
}

func TestAPastedListIsReadHoweverItIsSeparated(t *testing.T) {
	v := serve(t, trainingtest.Model(t))
	for _, ids := range []string{
		"LNC1\r\nLNC2\r\n\r\nLNC4", "LNC1, LNC2,\nLNC4", "LNC1 LNC2\nLNC4", " LNC1; LNC2; LNC4; ", "Gene\nLNC1\nLNC2\nLNC4",
		"gene\tnote\nLNC1\tseen twice\nLNC2\t\nLNC4\tnew", "gene,count\nLNC1,5\nLNC2,6\nLNC4,7",
	} {
		v.expect("/enrich", map[string]string{"ids": ids}, http.StatusOK, "The test used 3 miRNAs or lncRNAs")
	}
}

func TestBadFormsAreRefusedWithTheCause(t *testing.T) {
	v := serve(t, trainingtest.Model(t))
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	noise, random := make([]byte, 40), rand.NewChaCha8([32]byte{})
	for range 13_000 { // rows of 4 KB, which shrink no more than real data can
		_, _ = random.Read(noise)
		_, _ = io.WriteString(w, "LNC1,"+url.QueryEscape(string(noise))+strings.Repeat("x", 4000)+"\n")
	}
	w.Close()
	for want, form := range map[string]map[string]string{
		"paste some RNAs":  {"ids": " "},
		"give only one":    {"ids": "LNC1", "file": "LNC2"},
		"adjusted p-value": {"ids": "LNC1", "padj": "NaN"},
		"too large":        {"file": strings.Repeat("x", 17<<20)},
		"limit of 48 MiB":  {"file": packed.String()},
		"nothing-like-it":  {"ids": "nothing-like-it"},
	} {
		v.expect("/enrich", form, http.StatusBadRequest, want)
	}
	v.expect("/enrich/save", map[string]string{"request": "{", "format": "tsv"}, http.StatusBadRequest, "not one from")
}
