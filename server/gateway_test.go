package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rnago/api"
	"rnago/internal/testkit/trainingtest"
)

func TestGatewayOffersEveryDocumentedCall(t *testing.T) {
	m := trainingtest.Model(t)
	s, _ := serveModel(t)
	defer http.DefaultClient.CloseIdleConnections()
	var documented struct{ Paths map[string]json.RawMessage }
	if err := json.Unmarshal(api.OpenAPI, &documented); err != nil {
		t.Fatal(err)
	}

	name, term := m.Names.Name(m.RNAs()[0]), m.Ontology.ID(m.Terms().Terms()[m.Terms().Len()-1])
	id := url.QueryEscape(name)
	for _, test := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"/v1/rnas:annotate?id=" + id, "", 200, `"base_rate"`},
		{"/v1/rnas:annotate?allTerms=true&aspects=ASPECT_BIOLOGICAL_PROCESS&min_score=0.5&id=" + id, "", 200, `"GO:0008150"`},
		{"/v1/rnas:annotate?id=nothing-like-it", "", 404, `rnago.v1.UnresolvedName`},
		{"/v1/rnas:annotate?minscore=0.5&id=" + id, "", 400, `unknown parameter`},
		{"/v1/rnas:annotate?id=%ff", "", 400, `UTF-8`},
		{"/v1/rnas:annotateNew", `{"kind": "KIND_MIRNA", "partners": []}`, 400, `partners`},
		{"/v1/rnas:batchAnnotate", fmt.Sprintf(`{"ids": [%q, "nothing-like-it"]}`, name), 200, `rnago.v1.UnresolvedName`},
		{"/v1/rnas:explain?term=" + term + "&id=" + id, "", 200, `"typical_score"`},
		{"/v1/rnas:draw?id=" + id, "", 200, `<svg`},
		{"/v1/rnas:rank?term=" + term, "", 200, `"next_page_token"`},
		{"/v1/terms:enrich", fmt.Sprintf(`{"ids": [%q]}`, name), 200, `"tested_terms"`},
		{"/v1/terms:enrich", fmt.Sprintf(`{"ids": [%q], "background": []}`, name), 400, `unknown field`},
		{"/v1/terms:enrich", `{"ids": ["` + strings.Repeat("x", s.config.MaxMessageBytes) + `"]}`, 400, `too large`},
		{"/v1/names:resolve", `{"ids": [` + strings.Repeat(`"",`, 1e6) + `""]}`, 400, `limit of 100000 items`},
		{"/v1/names:resolve?ids=x&ids=" + id, "", 200, `"matched_by"`},
		{"/v1/names:suggest?text=" + url.QueryEscape(name[:len(name)-1]), "", 200, `"accession"`},
		{"/v1/model", "", 200, m.Info.Version},
		{"/openapi.json", "", 200, `"swagger"`},
	} {
		method := http.MethodGet
		if test.body != "" {
			method = http.MethodPost
		}
		req, err := http.NewRequestWithContext(t.Context(), method, "http://"+s.addresses.JSON+test.path, strings.NewReader(test.body))
		if err != nil {
			t.Fatal(err)
		}
		response, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != test.status || !strings.Contains(string(body), test.want) {
			t.Errorf("%s: got %d %.300s, want %d with %s", test.path, response.StatusCode, body, test.status, test.want)
		}
		delete(documented.Paths, req.URL.Path)
	}
	for path := range documented.Paths {
		t.Errorf("%s is not tested", path)
	}
}
