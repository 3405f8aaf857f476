package registry

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/neighbor"
)

func TestLncRNAsWithoutProfileOrPositionStillGetEdges(t *testing.T) {
	dir := t.TempDir()
	const coding, long = "\tgene with protein product\t", "\tRNA, long non-coding\t"
	for name, text := range map[string]string{
		"go.obo": "[Term]\nid: GO:0008150\nname: biological_process\nnamespace: biological_process\n",
		"hgnc.tsv": "hgnc_id\tsymbol\tlocus_type\tensembl_gene_id\talias_symbol\nHGNC:1\tABC1" + coding + "ENSG00000000001\tOLD1\nHGNC:2\tXYZ2" + coding + "ENSG00000000002\t\n" +
			"HGNC:3\tABC1-AS2" + long + "\t\nHGNC:4\tXYZ2-DT" + long + "\t\nHGNC:5\tOLD1-AS1" + long + "\t\nHGNC:6\tLINC6" + long + "\t\n" +
			"HGNC:7\tABC1-IT1" + long + "ENSG00000000007\t\n",
		"genes.tsv": "ensgene\tchr\tstart\tend\tstrand\nENSG00000000001\t1\t1000\t2000\t1\nENSG00000000002\t2\t1000\t9000\t1\nENSG00000000007\t2\t3000\t4000\t1\n",
		"lists.gmt": "LINC6\t\tABC1\tXYZ2\n",
		"go.gaf":    "!gaf-version: 2.2\nUniProtKB\tP1\tABC1\tinvolved_in\tGO:0008150\tPMID:1\tIDA\t\tP\t\t\tprotein\ttaxon:9606\t20200101\tUniProt\t\t\n",
		"sources.yaml": "ontology: go.obo\nnames: [{file: hgnc.tsv, format: hgnc}]\nannotations: [{file: go.gaf, format: gaf}]\n" +
			"positions: [{file: genes.tsv, format: ensembl}]\nexpression: [{file: lists.gmt, format: gmt}]\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := Load(t.Context(), filepath.Join(dir, "sources.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, e := range build(t, data, 1).Edges {
		got[data.Names.Name(e.B)] += data.Names.Name(e.A) + "; "
	}
	place := neighbor.Kind{}.Gather(data).(*neighbor.Gathered)
	for node := range naming.Node(data.Names.Len()) {
		if data.Kinds[node] == lncRNA {
			got[data.Names.Name(node)] += place.Around(node).Context
		}
	}
	want := map[string]string{
		"ABC1-AS2": "ABC1; antisense to ABC1", "XYZ2-DT": "XYZ2; next to XYZ2", "LINC6": "ABC1; XYZ2; ",
		"ABC1-IT1": "XYZ2; inside XYZ2", // a position outranks the symbol
		"OLD1-AS1": "",                  // an alias may stand for another gene
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
