package source_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/registry"
)

// tsv writes a fixture's cells with ~ between them.
func tsv(text string) string { return strings.ReplaceAll(strings.TrimPrefix(text, "\n"), "~", "\t") }

var baseFiles = map[string]string{
	"go.obo": `data-version: releases/2024-01-01
default-namespace: biological_process
[Term]
id: GO:1
[Term]
id: GO:2
alt_id: GO:20
is_a: GO:1
[Term]
id: GO:3
is_a: GO:1
[Term]
id: GO:8
is_obsolete: true
replaced_by: GO:3
[Term]
id: GO:9
is_obsolete: true
consider: GO:3
`,
	"hgnc": tsv(`
hgnc_id~symbol~name~locus_type~status~prev_symbol~entrez_id~ensembl_gene_id~uniprot_ids~mirbase~rna_central_id
HGNC:1~PA~~gene with protein product~Approved~"OLDA|OLDER"~11~ENSG00000000001~P00001~~
HGNC:2~PB~~gene with protein product~Approved~~12~ENSG00000000002~P00002~~
HGNC:3~PC~~gene with protein product~Approved~~13~ENSG00000000003~P00003~~
HGNC:4~LA~long RNA A~RNA, long non-coding~Approved~~14~ENSG00000000004~P00004~~URS0000000004
HGNC:5~MIR1~~RNA, micro~Approved~~15~ENSG00000000005~~MI0000001~URS0000000005
HGNC:6~MIR2~~RNA, micro~Approved~~16~~~MI0000002~
HGNC:7~GONE~~unknown~Entry Withdrawn~~~~~~
`),
	"gtf": tsv(`
#!genome-build GRCh38
1~havana~gene~1~9~.~+~.~gene_id "ENSG00000000007.2"; gene_type "lncRNA"; gene_name "ENSG00000000007";
1~havana~exon~1~9~.~+~.~gene_id "ENSG00000000007.2"; gene_type "lncRNA";
`),
	"gff": tsv(`
1~.~miRNA_primary_transcript~1~9~.~+~.~ID=MI0000001;Name=hsa-mir-1
1~.~miRNA~1~9~.~+~.~ID=MIMAT0000011;Name=hsa-miR-1-5p;Derives_from=MI0000001
1~.~miRNA~1~9~.~+~.~ID=MIMAT0000012;Name=hsa-miR-1-3p;Derives_from=MI0000001
1~.~miRNA_primary_transcript~1~9~.~+~.~ID=MI0000002;Name=hsa-mir-2
1~.~miRNA~1~9~.~+~.~ID=MIMAT0000021_1;Name=hsa-miR-2;Derives_from=MI0000002
`),
	"rnacentral": tsv(`
URS0000000012~MIRBASE~MIMAT0000012~9606~miRNA~
URS0000000012~MIRBASE~MIMAT0000999~10090~miRNA~
URS0000000007~ENSEMBL~ENST00000000007~9606~lncRNA~ENSG00000000007.2
`),
	"info": tsv(`
#string_protein_id~preferred_name~protein_size
9606.ENSP1~OLDA~1
9606.ENSP2~PB~1
9606.ENSP3~ENSP3~1
9606.ENSP4~LA~1
`),
	"aliases": tsv(`
#string_protein_id~alias~source
9606.ENSP1~PB~UniProt_GN_Synonyms
9606.ENSP3~ENSG00000000003~Ensembl_gene
9606.ENSP3~PA~Ensembl_HGNC_symbol
`),
}

const baseManifest = `ontology: go.obo
names:
  - {file: hgnc, format: hgnc}
  - {file: gtf, format: gtf}
  - {file: gff, format: mirbase-gff}
  - {file: rnacentral, format: rnacentral}
`

func writeFiles(tb testing.TB, files map[string]string) (sourcesYAML string) {
	dir, all := tb.TempDir(), maps.Clone(baseFiles)
	maps.Copy(all, files)
	for name, text := range all {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return filepath.Join(dir, "sources.yaml")
}

// loadOne loads the base files and one more, named "data", whose entry has the format and any further keys.
func loadOne(tb testing.TB, formatAndKeys, text string) (*source.Dataset, error) {
	format, _, _ := strings.Cut(formatAndKeys, ",")
	heading := map[string]string{"gaf": "annotations:", "gene2go": "annotations:"}[format] // a name table continues the last list
	for _, f := range registry.Formats() {
		if f.Name == format && f.Section != "positions" { // those share their names with name tables
			heading = string(f.Section) + ":"
		}
	}
	manifest := fmt.Sprintf("%s%s\n  - {file: data, format: %s}\n", baseManifest, heading, formatAndKeys)
	return registry.Load(tb.Context(), writeFiles(tb, map[string]string{"sources.yaml": manifest, "data": text}))
}

// describe lists a data set's rows.
func describe(d *source.Dataset) string {
	var rows []string
	name := d.Names.Name
	for _, a := range d.Annotations {
		row := fmt.Sprint(name(a.Node), " ", d.Ontology.ID(a.Term), " ", a.Evidence, " ", a.Reference)
		if !a.Date.IsZero() {
			row += a.Date.Format(" 2006")
		}
		rows = append(rows, strings.TrimSpace(row))
	}
	for _, e := range source.All[*expression.Matrix](d) {
		for i, node := range e.Nodes {
			rows = append(rows, fmt.Sprint(name(node), " ", e.Row(i)))
		}
	}
	for _, pairs := range source.All[expression.Pairs](d) {
		for _, p := range pairs {
			rows = append(rows, fmt.Sprintf("%s with %s %.3g", name(p.A), name(p.B), p.Weight))
		}
	}
	for _, p := range interaction.Of(d) {
		rows = append(rows, fmt.Sprintf("%s %s %.3g%s", name(p.A), name(p.B), p.Weight, map[bool]string{true: " strong"}[p.Strong]))
	}
	return strings.Join(rows, "; ")
}

// gaf writes a GAF row from its database, id, symbol, qualifier, term, evidence, name and type.
func gaf(row string) string {
	c := strings.Split(row, "~")
	return tsv(fmt.Sprintf("%s~%s~%s~%s~%s~PMID:1~%s~~P~%s~~%s~taxon:9606~20200101~Test~~\n", c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]))
}
