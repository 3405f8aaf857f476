package source

import (
	"strings"

	"rnago/internal/naming"
	"rnago/internal/table"
)

// A fullName is how HGNC spells out a lncRNA's symbol.
type fullName struct{ name, id string }

var locusTypes = map[string]naming.GeneType{
	"gene with protein product": naming.ProteinGene,
	"immunoglobulin gene":       naming.ProteinGene,
	"t cell receptor gene":      naming.ProteinGene,
	"rna, long non-coding":      naming.LncRNAGene,
	"rna, micro":                naming.MiRNAGene,
}

func readHGNC(j *job) error {
	at, err := j.columns(table.Column{"hgnc_id"}, table.Column{"symbol", "Approved symbol"}, table.Column{"locus_type"})
	if err != nil {
		return err
	}
	id, symbol, locusType := at[0], at[1], at[2]
	index := func(names ...string) int { return j.table.Index(names) }
	status, name := index("status"), index("name", "Approved name")
	ensembl, entrez, mirbase := index("ensembl_gene_id"), index("entrez_id", "NCBI Gene ID"), index("mirbase")
	earlier, aliases := index("prev_symbol", "Previous symbols"), index("alias_symbol", "Alias symbols")
	uniprot, rnacentral := index("uniprot_ids"), index("rna_central_id", "rna_central_ids")
	return j.each(func(row table.Row) (Reason, error) {
		switch {
		case strings.Contains(strings.ToLower(row.Cell(status)), "withdrawn"):
			return WithdrawnGene, nil
		case row.Cell(id) == "" || row.Cell(symbol) == "":
			return MissingName, nil
		}
		gene := naming.HGNCGene{
			ID: value(row, id), Symbol: strings.Clone(row.Cell(symbol)), Type: locusTypes[strings.ToLower(row.Cell(locusType))],
			Ensembl: value(row, ensembl), Entrez: entrezID(row, entrez), Precursor: value(row, mirbase),
			Earlier: values(row, earlier), Aliases: values(row, aliases), UniProt: values(row, uniprot), RNAcentral: values(row, rnacentral),
		}
		j.tables.HGNC = append(roomy(j.tables.HGNC), gene)
		if gene.Type == naming.LncRNAGene && row.Cell(name) != "" {
			j.fullNames = append(j.fullNames, fullName{strings.ToLower(value(row, name)), gene.ID})
		}
		return used, nil
	})
}

// value returns a copy of a cell, or "" if it says that it has no value.
func value(row table.Row, column int) string {
	if cell := row.Cell(column); !table.IsMissing(cell) {
		return strings.Clone(cell)
	}
	return ""
}

func entrezID(row table.Row, column int) string { return strings.TrimSuffix(value(row, column), ".0") }

// values returns the items of a cell that HGNC joins with | or, in custom downloads, with ", ".
func values(row table.Row, column int) []string {
	cell := value(row, column)
	if cell == "" {
		return nil
	}
	return strings.Split(strings.ReplaceAll(cell, ", ", "|"), "|")
}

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

func readEnsembl(j *job) error {
	at, err := j.columns(
		table.Column{"ensgene", "Gene stable ID", "ensembl_gene_id", "gene_id"},
		table.Column{"biotype", "Gene type", "gene_biotype"})
	if err != nil {
		return err
	}
	symbol := j.table.Index(table.Column{"symbol", "Gene name", "external_gene_name", "HGNC symbol"})
	entrez := j.table.Index(table.Column{"entrez", "NCBI gene (formerly Entrezgene) ID", "entrezgene_id"})
	return j.each(func(row table.Row) (Reason, error) {
		return j.addEnsemblGene(value(row, at[0]), value(row, symbol), entrezID(row, entrez), row.Cell(at[1])), nil
	})
}

func (j *job) addEnsemblGene(id, symbol, entrez, biotype string) Reason {
	switch {
	case id == "":
		return MissingName
	case isPARCopy(id):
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
	j.tables.Ensembl = append(j.tables.Ensembl, naming.EnsemblGene{ID: id, Symbol: symbol, Entrez: entrez, Type: geneType(biotype)})
	return used
}

func isPARCopy(id string) bool { return strings.HasSuffix(strings.ToUpper(id), "_PAR_Y") }

// The columns of GTF and GFF3.
const (
	gffType       = 2
	gffAttributes = 8
)

// readGTF reads the genes of an Ensembl or GENCODE annotation.
func readGTF(j *job) error {
	return j.each(func(row table.Row) (Reason, error) {
		if err := j.needCells(row, gffAttributes+1); err != nil || row.Cells[gffType] != "gene" {
			return NotNeeded, err
		}
		tags := attributes(row, " ")
		return j.addEnsemblGene(tags["gene_id"], tags["gene_name"], "", tags["gene_biotype"]+tags["gene_type"]), nil
	})
}

// attributes returns the tags of a GTF or GFF3 row.
func attributes(row table.Row, equals string) map[string]string {
	tags := map[string]string{}
	for tag := range strings.SplitSeq(row.Cells[gffAttributes], ";") {
		key, text, _ := strings.Cut(strings.TrimSpace(tag), equals)
		tags[key] = strings.Clone(strings.Trim(text, `"`))
	}
	return tags
}
