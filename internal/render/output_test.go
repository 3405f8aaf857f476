package render

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	rnagov1 "rnago/api/rnago/v1"
)

var day = time.Date(2030, 5, 17, 0, 0, 0, 0, time.UTC)

func reply(query string, rna *rnagov1.RNA) *rnagov1.StreamAnnotateRNAResponse {
	const process, function, component = 1, 2, 3
	curation := &rnagov1.Curation{Term: &rnagov1.Term{Id: "GO:0000009", Name: "fine growth"}, EvidenceCode: "IDA", Reference: "PMID:1"}
	return &rnagov1.StreamAnnotateRNAResponse{Id: query, Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: &rnagov1.AnnotateRNAResponse{
		MatchedBy: "alias", ModelVersion: "v7",
		Annotations: []*rnagov1.Annotation{{
			Rna: rna, Evidence: &rnagov1.Evidence{Proteins: 9, StrongProteins: 2}, Curated: []*rnagov1.Curation{curation},
			Known:   []*rnagov1.KnownTerm{{Term: curation.Term, EvidenceCodes: []string{"IDA", "IMP"}, References: []string{"PMID:1", "PMID:2", "PMID:3"}}},
			Context: "inside HOST1",
			Terms: []*rnagov1.ScoredTerm{
				{Id: "GO:0008150", Name: "biological_process", Aspect: process, Score: 1, BaseRate: 1, Lift: 1},
				{Id: "GO:0000001", Name: "growth", Aspect: process, Score: 0.5, BaseRate: 0.125, Lift: 4, Curation: curation,
					Support: 3.5, Confidence: rnagov1.Confidence_CONFIDENCE_MEDIUM, Reasons: []*rnagov1.Reason{{Text: "targets A, B"}, {Text: "next to C"}}},
				{Id: "GO:0000002", Name: "binding", Aspect: function, Score: 0.25},
				{Id: "GO:0000003", Name: "some complex", Aspect: component, Score: 0.125, Complex: true},
				{Id: "GO:0000004", Name: "some place", Aspect: component, Score: 0.00001},
			},
		}},
	}}}
}

var miRNA = &rnagov1.RNA{Name: "hsa-miR-1", Accession: "MIMAT0000001", Kind: rnagov1.Kind_KIND_MIRNA, RnacentralId: "URS0000000001"}

func annotations(t rapid.TB, format Format, replies ...*rnagov1.StreamAnnotateRNAResponse) string {
	var written strings.Builder
	out := NewAnnotations(&written, format, day)
	var err error
	for _, r := range replies {
		err = errors.Join(err, out.Write(r))
	}
	if err := errors.Join(err, out.Close()); err != nil {
		t.Fatal(err)
	}
	return written.String()
}

func TestTSV(t *testing.T) {
	lines := strings.Split(annotations(t, TSV, reply("one", miRNA)), "\n")
	for line, cells := range map[int]map[string]string{
		1: {"basis": "known", "term": "GO:0000009", "score": "", "evidence_code": "IDA|IMP", "reference": "PMID:1|PMID:2|PMID:3", "context": "inside HOST1"},
		3: {
			"query": "one", "rna": "hsa-miR-1", "term": "GO:0000001", "name": "growth", "aspect": "biological_process", "score": "0.5",
			"base_rate": "0.125", "lift": "4.00", "curated_term": "GO:0000009", "evidence_code": "IDA", "reference": "PMID:1",
			"matched_by": "alias", "proteins": "9", "strong_proteins": "2", "model_version": "v7",
			"basis": "predicted", "support": "3.5", "confidence": "medium", "reasons": "targets A, B; next to C", "context": "inside HOST1",
		},
	} {
		header, row := strings.Split(lines[0], "\t"), strings.Split(lines[line], "\t")
		for column, want := range cells {
			if got := row[slices.Index(header, column)]; got != want || len(row) != len(header) {
				t.Errorf("line %d has %d cells, and its %s is %q, want %q", line, len(row), column, got, want)
			}
		}
	}
}

func TestATableShowsWhatIsKnownThenContextThenPredictions(t *testing.T) {
	short := reply("one", miRNA)
	a := short.GetResponse().GetAnnotations()[0]
	a.Terms = a.Terms[1:2]
	rest := annotations(t, Table, short)
	for _, want := range []string{
		"Model v7", `matched to "one" by alias`, "fine growth (IDA IMP PMID:1 PMID:2 and 1 more)", "Context: inside HOST1", "targets 9 (strong 2)",
		"3.5", "medium", "growth  [curated: IDA PMID:1 for GO:0000009]", "targets A, B", "next to C", "not a p-value",
	} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %q in\n%s", want, rest)
		}
		rest = after
	}
	if n := strings.Count(annotations(t, Table, short, short), "Key:"); n != 1 {
		t.Errorf("two RNAs have %d keys, want 1", n)
	}
}

func TestCAFAListsAnRNAOnceAndNoZero(t *testing.T) {
	got := annotations(t, CAFA, reply("one", miRNA), reply("again", miRNA))
	want := "hsa-miR-1\tGO:0008150\t1.0000\nhsa-miR-1\tGO:0000001\t0.5000\nhsa-miR-1\tGO:0000002\t0.2500\nhsa-miR-1\tGO:0000003\t0.1250\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestJSONIsOneArray(t *testing.T) {
	for n := range 3 {
		var decoded []struct{ ID string }
		written := annotations(t, JSON, slices.Repeat([]*rnagov1.StreamAnnotateRNAResponse{reply("one", miRNA)}, n)...)
		if err := json.Unmarshal([]byte(written), &decoded); err != nil || len(decoded) != n {
			t.Errorf("%d replies decode to %v: %v", n, decoded, err)
		}
	}
}

// gafRow is a row as GAF 2.2 defines it, with the relations that each aspect allows.
var gafRow = regexp.MustCompile(`^\w+\t[^\s|]+\t[^\s|]+\t` +
	`(acts_upstream_of_or_within\tGO:\d{7}\t\w+:\S+\tIEA\t\w+:\S+\tP|enables\tGO:\d{7}\t\w+:\S+\tIEA\t\w+:\S+\tF|(located_in|part_of)\tGO:\d{7}\t\w+:\S+\tIEA\t\w+:\S+\tC)` +
	`\t\t\S*\t(miRNA|lncRNA)\ttaxon:9606\t20300517\trnago\t\t$`)

func TestGAF(t *testing.T) {
	lncRNA := &rnagov1.RNA{Name: "LINC1", Accession: "ENSG00000000001", Kind: rnagov1.Kind_KIND_LNCRNA}
	novel := &rnagov1.RNA{Name: "my new|one", Kind: rnagov1.Kind_KIND_MIRNA}
	written := annotations(t, GAF, reply("a", miRNA), reply("b", lncRNA), reply("c", novel))
	if !strings.HasPrefix(written, "!gaf-version: 2.2\n!generated-by: rnago\n!date-generated: 2030-05-17\n") {
		t.Errorf("bad header in\n%s", written)
	}
	rows := strings.Split(strings.TrimSuffix(written, "\n"), "\n")[4:]
	for _, row := range rows {
		if !gafRow.MatchString(row) || strings.Count(row, "\t") != 16 {
			t.Errorf("invalid row %q", row)
		}
	}
	if len(rows) != 12 {
		t.Errorf("%d rows, want 4 for each RNA and none for the root", len(rows))
	}
	for _, want := range []string{"RNAcentral\tURS0000000001_9606\thsa-miR-1\tpart_of\tGO:0000003", "ENSEMBL\tENSG00000000001\tLINC1\tlocated_in\tGO:0000004", "rnago\tmy_new_one\t"} {
		if !strings.Contains(written, want) {
			t.Errorf("no %q in\n%s", want, written)
		}
	}
}

func TestGAFKeepsGOsRules(t *testing.T) {
	r := reply("a", &rnagov1.RNA{Name: "hsa-miR-2", Accession: "MIMAT0000002", HgncId: "HGNC:12", Kind: rnagov1.Kind_KIND_MIRNA})
	a := r.GetResponse().GetAnnotations()[0]
	a.Terms = nil
	for _, id := range []string{"GO:0005488", "GO:0005515", "GO:0003723"} {
		a.Terms = append(a.Terms, &rnagov1.ScoredTerm{Id: id, Aspect: rnagov1.Aspect_ASPECT_MOLECULAR_FUNCTION})
	}
	rows := strings.Split(strings.TrimSuffix(annotations(t, GAF, r), "\n"), "\n")[4:]
	if len(rows) != 1 || !strings.HasPrefix(rows[0], "HGNC\t12\thsa-miR-2\tenables\tGO:0003723\t") || !strings.Contains(rows[0], "\tMIMAT0000002\t") {
		t.Errorf("got %q", rows)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	hostile := rapid.StringOf(rapid.OneOf(rapid.RuneFrom([]rune("=+-@\"\t\r\n \x1b\u0085\u2028\u202ea")), rapid.Rune()))
	rapid.Check(t, func(t *rapid.T) {
		query := hostile.Draw(t, "query")
		var resolved strings.Builder
		err := Resolutions(&resolved, TSV, &rnagov1.ResolveNamesResponse{Resolutions: []*rnagov1.Resolution{
			{Id: query, Unresolved: &rnagov1.UnresolvedName{Reason: "NOT_FOUND"}},
		}})
		if err != nil {
			t.Fatal(err)
		}
		for written, wantRows := range map[string]int{resolved.String(): 2, annotations(t, TSV, reply(query, &rnagov1.RNA{Name: query})): 7} {
			reader := csv.NewReader(strings.NewReader(written)) // reads quotes as a spreadsheet does
			reader.Comma, reader.LazyQuotes = '\t', true
			rows, err := reader.ReadAll()
			if err != nil || len(rows) != wantRows {
				t.Fatalf("%d rows, want %d: %v", len(rows), wantRows, err)
			}
			for _, value := range slices.Concat(rows...) {
				if strings.IndexAny(strings.TrimSpace(value), "=+-@") == 0 || strings.ContainsFunc(value, unicode.IsControl) || strings.ContainsAny(value, "\u2028\u202e") {
					t.Fatalf("unsafe cell %q", value)
				}
			}
		}
	})
}
