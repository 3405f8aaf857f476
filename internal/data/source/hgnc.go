package source

import (
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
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

func readHGNC(f *File) error {
	at, err := f.Columns(table.Column{"hgnc_id"}, table.Column{"symbol", "Approved symbol"}, table.Column{"locus_type"})
	if err != nil {
		return err
	}
	id, symbol, locusType := at[0], at[1], at[2]
	index := func(names ...string) int { return f.Table.Index(names) }
	status, name := index("status"), index("name", "Approved name")
	ensembl, entrez, mirbase := index("ensembl_gene_id"), index("entrez_id", "NCBI Gene ID"), index("mirbase")
	earlier, aliases := index("prev_symbol", "Previous symbols"), index("alias_symbol", "Alias symbols")
	uniprot, rnacentral := index("uniprot_ids"), index("rna_central_id", "rna_central_ids")
	refseq, mane, mgi, rgd := index("refseq_accession", "RefSeq IDs"), index("mane_select"), index("mgd_id"), index("rgd_id")
	return f.Each(func(row table.Row) (Reason, error) {
		switch {
		case strings.Contains(strings.ToLower(row.Cell(status)), "withdrawn"):
			return WithdrawnGene, nil
		case row.Cell(id) == "" || row.Cell(symbol) == "":
			return MissingName, nil
		}
		gene := naming.HGNCGene{
			ID: value(row, id), Symbol: strings.Clone(row.Cell(symbol)), Type: locusTypes[strings.ToLower(row.Cell(locusType))],
			Ensembl: value(row, ensembl), Entrez: integer(row, entrez), Precursor: value(row, mirbase),
			Earlier: values(row, earlier), Aliases: values(row, aliases), UniProt: values(row, uniprot), RNAcentral: values(row, rnacentral),
		}
		for _, id := range append(values(row, refseq), values(row, mane)...) {
			if id = withoutVersion(id); strings.HasPrefix(id, "ENST") {
				f.refer(id, gene.ID, naming.ByTranscript)
			} else if strings.Contains(id, "_") && !strings.HasPrefix(id, "NG_") { // a genomic region may hold several genes
				gene.RefSeq = append(gene.RefSeq, id)
			}
		}
		if ids := append(values(row, mgi), values(row, rgd)...); gene.Type == naming.LncRNAGene && ids != nil {
			f.tables.Orthologs = append(f.tables.Orthologs, naming.Ortholog{Human: gene.ID, Symbol: gene.Symbol, IDs: ids})
		}
		f.tables.HGNC = append(Roomy(f.tables.HGNC), gene)
		f.Record(gene.Symbol, gene.Ensembl+gene.Entrez)
		if gene.Type == naming.LncRNAGene && row.Cell(name) != "" {
			f.fullNames = append(f.fullNames, fullName{strings.ToLower(value(row, name)), gene.ID})
		}
		return Used, nil
	})
}

// values returns the items of a cell that HGNC joins with | or, in custom downloads, with ", ".
func values(row table.Row, column int) []string {
	cell := value(row, column)
	if cell == "" {
		return nil
	}
	return strings.Split(strings.ReplaceAll(cell, ", ", "|"), "|")
}
