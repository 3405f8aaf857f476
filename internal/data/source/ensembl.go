package source

import (
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

// geneType reads Ensembl's biotypes, with those that lncRNA replaced in release 97.
func geneType(biotype string) naming.GeneType {
	switch strings.ToLower(biotype) {
	case "protein_coding":
		return naming.ProteinGene
	case "lncrna", "lincrna", "antisense", "antisense_rna", "sense_intronic", "sense_overlapping", "processed_transcript",
		"3prime_overlapping_ncrna", "bidirectional_promoter_lncrna", "macro_lncrna", "non_coding":
		return naming.LncRNAGene
	case "mirna":
		return naming.MiRNAGene
	}
	return naming.OtherGene
}

func readEnsembl(f *File) error {
	at, err := f.Columns(
		ensemblGeneColumn,
		table.Column{"biotype", "Gene type", "gene_biotype"})
	if err != nil {
		return err
	}
	symbol := f.Table.Index(table.Column{"symbol", "Gene name", "external_gene_name", "HGNC symbol"})
	entrez := f.Table.Index(table.Column{"entrez", "NCBI gene (formerly Entrezgene) ID", "entrezgene_id"})
	return f.Each(func(row table.Row) (Reason, error) {
		return f.addEnsemblGene(value(row, at[0]), value(row, symbol), integer(row, entrez), row.Cell(at[1])), nil
	})
}

func (f *File) addEnsemblGene(id, symbol, entrez, biotype string) Reason {
	switch {
	case id == "":
		return MissingName
	case IsPARCopy(id):
		return PARCopy
	case strings.HasPrefix(id, "LRG_"): // a reference sequence for a gene that has its own row
		return NotNeeded
	case strings.HasPrefix(id, "ENS") && !strings.HasPrefix(id, "ENSG0"):
		return OtherSpecies
	case strings.HasPrefix(id, "ENS"):
		id, _, _ = strings.Cut(id, ".")
	}
	if symbol == id {
		symbol = ""
	}
	f.Record(id, symbol+biotype)
	f.tables.Ensembl = append(f.tables.Ensembl, naming.EnsemblGene{ID: id, Symbol: symbol, Entrez: entrez, Type: geneType(biotype)})
	return Used
}

// IsPARCopy reports whether a gene id is GENCODE's second listing of a pseudoautosomal gene.
func IsPARCopy(id string) bool { return strings.HasSuffix(strings.ToUpper(id), "_PAR_Y") }

// The columns of GTF and GFF3.
const (
	gffType       = 2
	gffAttributes = 8
)

// readGTF reads the genes and transcripts of an Ensembl or GENCODE annotation.
func readGTF(f *File) error {
	return f.Each(func(row table.Row) (Reason, error) {
		if err := f.NeedCells(row, gffAttributes+1); err != nil || row.Cells[gffType] != "gene" && row.Cells[gffType] != "transcript" {
			return NotNeeded, err
		}
		tags := genome.Attributes(row.Cells[gffAttributes])
		if row.Cells[gffType] == "transcript" {
			return f.refer(withoutVersion(tags.Get("transcript_id")), tags.Get("gene_id"), naming.ByTranscript), nil
		}
		return f.addEnsemblGene(tags.Get("gene_id"), tags.Get("gene_name"), "", tags.Get("gene_biotype")+tags.Get("gene_type")), nil
	})
}
