package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

// refer records a further name of what an id or current name stands for.
func (f *File) refer(name, of string, rule naming.Rule) Reason {
	if name == "" || of == "" {
		return MissingName
	}
	f.Record(name, of)
	f.tables.References = append(Roomy(f.tables.References), naming.Reference{Name: name, Of: of, Rule: rule})
	return Used
}

var ensemblGeneColumn = table.Column{"ensgene", "Gene stable ID", "ensembl_gene_id", "gene_id", "GENEID"}

// readTranscripts reads a table of Ensembl transcripts and their genes.
func readTranscripts(f *File) error {
	at, err := f.Columns(table.Column{"enstxp", "Transcript stable ID", "ensembl_transcript_id", "transcript_id", "TXNAME"}, ensemblGeneColumn)
	if err != nil {
		return err
	}
	return f.Each(func(row table.Row) (Reason, error) {
		return f.refer(withoutVersion(value(row, at[0])), value(row, at[1]), naming.ByTranscript), nil
	})
}

func withoutVersion(id string) string {
	id, _, _ = strings.Cut(id, ".")
	return id
}

// readEarlierNames reads the names that earlier Ensembl releases gave to genes.
func readEarlierNames(f *File) error {
	at, err := f.Columns(table.Column{"name", "symbol", "Gene name", "external_gene_name"}, ensemblGeneColumn)
	if err != nil {
		return err
	}
	return f.Each(func(row table.Row) (Reason, error) {
		return f.refer(value(row, at[0]), value(row, at[1]), naming.ByEarlierName), nil
	})
}

// readEarlierGTF takes the same from an earlier release's own annotation, and nothing else.
func readEarlierGTF(f *File) error {
	return f.Each(func(row table.Row) (Reason, error) {
		if err := f.NeedCells(row, gffAttributes+1); err != nil || row.Cells[gffType] != "gene" {
			return NotNeeded, err
		}
		tags := genome.Attributes(row.Cells[gffAttributes])
		return f.refer(tags.Get("gene_name"), withoutVersion(tags.Get("gene_id")), naming.ByEarlierName), nil
	})
}

var mirGeneDBVariant = regexp.MustCompile(`-v\d+$`)

// readMirGeneDB reads MirGeneDB's table of genes, which gives miRBase's precursor and the accession of each arm.
func readMirGeneDB(f *File) error {
	at, err := f.Columns(table.Column{"MirGeneDB_ID"}, table.Column{"MiRBase_ID"}, table.Column{"5p accession"}, table.Column{"3p accession"})
	if err != nil {
		return err
	}
	return f.Each(func(row table.Row) (Reason, error) {
		gene := mirGeneDBVariant.ReplaceAllString(value(row, at[0]), "")
		if gene == "" {
			return MissingName, nil
		} else if !isHumanMiRNA(strings.ToLower(gene)) {
			return OtherSpecies, nil
		}
		f.refer(gene+"_5p", value(row, at[2]), naming.ByMirGeneDB)
		f.refer(gene+"_3p", value(row, at[3]), naming.ByMirGeneDB)
		return f.refer(gene, value(row, at[1]), naming.ByMirGeneDB), nil
	})
}

// readOrthologs reads HCOP's table of human genes and their orthologs. Only those of lncRNAs are kept.
func readOrthologs(f *File) error {
	at, err := f.Columns(table.Column{"human_ensembl", "human_ensembl_gene"}, table.Column{"symbol", "mouse_symbol", "rat_symbol"},
		table.Column{"ensembl", "mouse_ensembl_gene", "rat_ensembl_gene"})
	if err != nil {
		return err
	}
	taxon, humanSymbol := f.Table.Index(table.Column{"taxon_id"}), f.Table.Index(table.Column{"human_symbol"})
	return f.Each(func(row table.Row) (Reason, error) {
		if !slices.Contains([]string{"", "10090", "10116"}, integer(row, taxon)) {
			return OtherSpecies, nil
		}
		o := naming.Ortholog{Human: cmp.Or(value(row, at[0]), value(row, humanSymbol)), Symbol: value(row, at[1]), IDs: values(row, at[2])}
		if o.Human == "" || o.Symbol == "" {
			return MissingName, nil
		}
		f.Record(o.Human, o.Symbol)
		f.tables.Orthologs = append(f.tables.Orthologs, o)
		return Used, nil
	})
}
