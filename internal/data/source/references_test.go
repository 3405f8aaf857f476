package source_test

import (
	"strings"
	"testing"

	"rnago/internal/evidence/registry"
)

func TestFurtherNameTables(t *testing.T) {
	for _, c := range []struct{ entry, text, query, want string }{
		{"transcripts", "Transcript stable ID,Gene stable ID\nENST00000000041.2,ENSG00000000004\n", "ENST00000000041.7", "LA"},
		{"gtf", `1~havana~transcript~1~9~.~+~.~gene_id "ENSG00000000004.2"; transcript_id "ENST00000000042.1";`, "ENST00000000042", "LA"},
		{"hgnc", "hgnc_id~symbol~locus_type~refseq_accession\nHGNC:8~LB~RNA, long non-coding~NR_000008\n", "NR_000008.1", "LB"},
		{"earlier-names", "name~ensgene\nRP1-1A1.1~ENSG00000000004\n", "RP1-1A1.1", "LA"},
		{"earlier-gtf", `1~lincRNA~gene~1~9~.~+~.~gene_id "ENSG00000000004"; gene_name "RP1-1A1.2";`, "RP1-1A1.2", "LA"},
		{"mirgenedb", "MirGeneDB_ID;MiRBase_ID;5p accession;3p accession\nHsa-Mir-1-P1-v1;hsa-mir-1;None;MIMAT0000012\n", "Hsa-Mir-1-P1_3p", "hsa-miR-1-3p"},
		{"orthologs", "human_ensembl~symbol~ensembl\nENSG00000000004~Laos~ENSMUSG00000000001\n", "ENSMUSG00000000001", "LA"},
		{
			"mirbase-mature", ">hsa-miR-3 MIMAT0000031 Homo sapiens miR-3\nTGGAATGTAAAGAAGTATG\n>mmu-miR-3a MIMAT0000901 Mus musculus\nUGGAAUGUAAAGAAGUAUG\n",
			"mmu-miR-3a", "hsa-miR-3",
		},
	} {
		d, err := loadOne(t, c.entry, tsv(c.text))
		if err != nil {
			t.Fatal(err)
		}
		if match, err := d.Names.Resolve(c.query); err != nil || d.Names.Name(match.Nodes[0]) != c.want {
			t.Errorf("%s: got %v, %v", c.query, match, err)
		}
	}
}

func TestAnEntryCanAcceptUnknownNames(t *testing.T) {
	if _, err := loadOne(t, "table, from: a, to: b, max_unknown: 0.5", "a,b\n"+strings.Repeat("PA,PB\nPA,PC\nX,PA\n", 20)); err != nil {
		t.Error(err)
	}
}

func TestAnOlderGene2GOFillsGapsOfRNAsOnly(t *testing.T) {
	const head = "#tax_id~GeneID~GO_ID~Evidence~Qualifier~PubMed\n"
	for rows, want := range map[string]string{
		"9606~14~GO:2~IDA~-~-\n9606~14~GO:2~IMP~-~-\n": "LA GO:2 IDA PMID:1|PMID:2; LA GO:2 IMP",
		"9606~12~GO:2~IDA~-~-\n":                       "PB GO:2 IDA; LA GO:2 IDA PMID:1|PMID:2; LA GO:3 IDA PMID:3",
	} {
		d, err := registry.Load(t.Context(), writeFiles(t, map[string]string{
			"new": tsv(head + rows), "old": tsv(head + "9606~14~GO:2~IDA~-~1|2\n9606~14~GO:3~IDA~-~3\n9606~11~GO:3~IDA~-~4\n"),
			"sources.yaml": baseManifest + "annotations:\n  - {file: new, format: gene2go, older: old}",
		}))
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(d); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
