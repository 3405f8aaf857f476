package source_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/registry"
	"rnago/internal/testkit/synthetic"
)

// checkSound checks what a Dataset promises.
func checkSound(t *testing.T, d *source.Dataset) {
	for _, r := range d.Reports {
		rows := r.Used
		for _, count := range r.Dropped {
			rows += count
		}
		if rows != r.Read {
			t.Errorf("%s: read %d rows, accounted for %d", r.File, r.Read, rows)
		}
	}
	pairs := interaction.Of(d)
	for i, p := range pairs {
		if p.A >= p.B || !(p.Weight > 0 && p.Weight <= 1) || i > 0 && pairs[i-1].Compare(p) >= 0 {
			t.Fatalf("interaction %d: %+v", i, p)
		}
	}
	for _, e := range source.All[*expression.Matrix](d) {
		notFinite := func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }
		if len(e.Values) != len(e.Nodes)*len(e.Samples) || !slices.IsSorted(e.Nodes) || slices.ContainsFunc(e.Values, notFinite) {
			t.Fatalf("%s: %v for the nodes %v", e.Name, e.Values, e.Nodes)
		}
	}
	stored, _ := d.Names.MarshalBinary()
	if _, err := naming.Decode(stored); err != nil {
		t.Error(err)
	}
}

func TestSyntheticDataLoadsWhole(t *testing.T) {
	path, err := synthetic.Write(t.TempDir(), synthetic.Small)
	if err != nil {
		t.Fatal(err)
	}
	d, err := registry.Load(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, d)
	linked := map[naming.Node]bool{}
	for _, p := range interaction.Of(d) {
		linked[p.A], linked[p.B] = true, true
	}
	o := synthetic.Small
	if nodes := o.Proteins + o.LncRNAs + o.MiRNAs; d.Names.Len() != nodes || len(linked) != nodes-2*synthetic.Isolated || d.Ontology.Len() != o.Terms {
		t.Errorf("%d nodes, %d with edges, %d terms", d.Names.Len(), len(linked), d.Ontology.Len())
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := registry.Load(cancelled, path); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestSourcesMergeToTheBestSupport(t *testing.T) {
	const weak = "a,b,w\nPA,PB,0.9\nPA,LA,0.1\n"
	d, err := registry.Load(t.Context(), writeFiles(t, map[string]string{"weak": weak, "strong": "a,b,w\nPB,PA,0.2\n", "sources.yaml": baseManifest + `interactions:
  - {file: strong, format: table, from: a, to: b, weight: w, evidence: strong}
  - {file: weak, format: table, from: a, to: b, weight: w}`}))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(d); got != "PA PB 0.9 strong; PA LA 0.1" {
		t.Errorf("got %s", got)
	}
	if got := d.Reports[len(d.Reports)-1].SHA256; got != fmt.Sprintf("%x", sha256.Sum256([]byte(weak))) {
		t.Errorf("hash %s", got)
	}
}

func TestUnusableSourcesStopLoading(t *testing.T) {
	const pairs = "table, from: a, to: b"
	for want, c := range map[string]struct{ entry, text string }{
		"the file is empty":          {"gaf", ""},
		"the file is a web page":     {"string", "<html><body>429 Too Many Requests</body></html>"},
		"the file is cut short":      {"gene2go", "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff\x01\xff\x00\x00\xff#tax"},
		"the file has no rows":       {pairs, "a,b\n"},
		`unknown names are "X" (50)`: {pairs, "a,b\nPA,PB\n" + strings.Repeat("X,PA\n", 50)},
		`20 of 60 rows (33%) have a name that the name tables lack; the commonest unknown names are "Y" (12), "X" (8)`: {
			pairs, "a,b\n" + strings.Repeat("PA,PB\n", 40) + strings.Repeat("X,PA\n", 8) + strings.Repeat("PA,Y\n", 12),
		},
		"not the whole sequence":             {"mirbase-mature", ">hsa-miR-2 MIMAT0000021\nUGAGG\n"},
		"0 of 1 rows can be used (1: anoth":  {"mirtarbase", miRTarBaseHead + "1,mmu-miR-2,Mus musculus,Pa,1,Mus musculus,Functional MTI\n"},
		`no header with a column "Target`:    {"mirtarbase", "miRNA,gene\nhsa-miR-2,PA\n"},
		"line 3: the row has 2 cells":        {"gaf", gafHead + "UniProtKB\tP00001\n"},
		`the date "1/2/20"`:                  {"gaf", strings.Replace(gaf("UniProtKB~P00001~PA~~GO:2~IDA~~protein"), "20200101", "1/2/20", 1)},
		"need STRING's protein.info":         {"string", "protein1 protein2 combined_score\n9606.ENSP1 9606.ENSP2 900\n"},
		"protein.links.detailed":             {"string, text_mining: false", "protein1 protein2 combined_score\nPA PB 900\n"},
		"no header that names the samples":   {"matrix", "PA,1,2,3\nPB,1,2,4\n"},
		"no column holds the names":          {"matrix", "a,b,c,d\n11,1,2,3\n0.5,1,2,4\n"},
		"is transposed":                      {"matrix", "sample,hsa-miR-2,hsa-miR-1-5p,hsa-miR-1-3p\n11,1,2,3\n12,1,2,4\n"},
		"are statistics, not samples":        {"matrix", ",baseMean,log2FoldChange,lfcSE,stat,pvalue,padj\nPA,1,2,3,4,0.1,0.2\n"},
		"needs at least 3 samples":           {"matrix", "gene,a,b\nPA,1,2\n"},
		`line 4: column 3: "x" is not a num`: {"matrix", "gene,a,b,c\nPA,1,2,3\nPB,1,2,3\nPC,1,x,3\n"},
	} {
		if _, err := loadOne(t, c.entry, c.text); err == nil || !strings.HasPrefix(err.Error(), "data: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestManifestAsSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(baseManifest)
	for _, text := range []string{
		utf16, "\ufeff" + strings.ReplaceAll(baseManifest, "\n", "\r"),
		strings.NewReplacer("ontology", "Ontology", "format: hgnc", "Format: HGNC").Replace(baseManifest) + "expression:\n",
	} {
		if d, err := registry.Load(t.Context(), writeFiles(t, map[string]string{"sources.yaml": text})); err != nil || d.Names.Len() != 8 {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestManifestFaults(t *testing.T) {
	entry := func(keys string) string { return baseManifest + "interactions:\n  - {" + keys + "}\n" }
	for want, text := range map[string]string{
		`line 7: unknown key "interaction"`:     baseManifest + "interaction: []",
		`line 7: "names" is given twice`:        baseManifest + "Names: []",
		"no ontology":                           "names: []",
		"no name table":                         "ontology: go.obo",
		"line 7: annotations must be a list":    baseManifest + "annotations: x.gaf",
		`"gaf" is not one for interactions`:     entry("file: hgnc, format: gaf"),
		`line 8: the format table needs "to"`:   entry("file: hgnc, format: table, from: a"),
		`line 8: unknown key "min_score"`:       entry("file: hgnc, format: encori, min_score: 5"),
		"must be strong or weak":                entry("file: hgnc, format: table, from: a, to: b, evidence: high"),
		"max_unknown is 30":                     entry("file: hgnc, format: string, max_unknown: 30"),
		"must be from 0 to 1000":                entry("file: hgnc, format: string, min_score: .nan"),
		"absent: no such file":                  entry("file: absent, format: string"),
		"the file is larger than 1 MiB":         strings.Repeat("# padding\n", 200_000),
		"line 1: expected \"key: value\" pairs": "go.obo",
	} {
		if _, err := registry.Load(t.Context(), writeFiles(t, map[string]string{"sources.yaml": text})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(baseManifest + "interactions:\n  - &a {file: a, format: string, min_score: 1, text_mining: no}\n  - {file: b, format: table, from: &c a, to: *c}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if strings.ContainsAny(string(data), `/\!`) {
			t.Skip("it may name a file outside the fixture")
		}
		if d, err := registry.Load(t.Context(), writeFiles(t, map[string]string{"sources.yaml": string(data)})); err == nil {
			checkSound(t, d)
		}
	})
}
