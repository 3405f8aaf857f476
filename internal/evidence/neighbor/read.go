package neighbor

import (
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
)

// OffAssembly is why a row is dropped that lies on a patch, an alternative haplotype or an unplaced scaffold.
const OffAssembly source.Reason = "not on a chromosome of the primary assembly"

// A layout gives the columns of a place.
type layout struct{ chromosome, start, end, strand int }

// The columns of GTF and GFF3.
var gff = layout{0, 3, 4, 6}

const gffType, gffAttributes = 2, 8

type reader struct {
	*source.File
	genes []genome.Gene
}

func reading(read func(*reader) error) func(*source.File) error {
	return func(f *source.File) error {
		r := &reader{File: f}
		err := read(r)
		f.Add(Positions{Genes: r.genes})
		return err
	}
}

// place adds a row's locus as a node's.
func (r *reader) place(node naming.Node, row table.Row, at layout) (source.Reason, error) {
	start, end, err := r.Table.Span(row, at.start, at.end)
	if err != nil {
		return source.Used, err
	}
	strand := genome.ParseStrand(row.Cell(at.strand))
	if strand == genome.NoStrand && strings.Trim(row.Cell(at.strand), ".*?0") != "" {
		return source.Used, r.Table.Errorf(row.Line, "%.40q is no strand; write + or -", row.Cell(at.strand))
	}
	locus, err := genome.NewLocus(row.Cell(at.chromosome), start, end, strand)
	if err != nil {
		return source.Used, r.Table.Errorf(row.Line, "%v", err)
	} else if len(locus.Chromosome) > 2 {
		return OffAssembly, nil
	}
	r.Record(r.Names.Accession(node), locus.Chromosome)
	r.genes = append(r.genes, genome.Gene{Node: node, Locus: locus})
	return source.Used, nil
}

// addGene places a protein-coding gene or a lncRNA.
func (r *reader) addGene(id string, row table.Row, at layout) (source.Reason, error) {
	if source.IsPARCopy(id) {
		return source.PARCopy, nil
	} else if strings.HasPrefix(id, "LRG_") { // a reference sequence for a gene that has its own row
		return source.NotNeeded, nil
	}
	gene := r.OfKind(r.Resolve(id), naming.Protein, naming.LncRNA)
	if gene.Why != source.Used {
		return gene.Why, nil
	}
	return r.place(gene.Node, row, at)
}

func readEnsembl(r *reader) error {
	at, err := r.Columns(
		table.Column{"ensgene", "Gene stable ID", "ensembl_gene_id", "gene_id"},
		table.Column{"chr", "chromosome", "Chromosome/scaffold name", "chromosome_name", "seqnames"},
		table.Column{"start", "Gene start (bp)", "start_position"},
		table.Column{"end", "Gene end (bp)", "end_position"},
		table.Column{"strand"})
	if err != nil {
		return err
	}
	return r.Each(func(row table.Row) (source.Reason, error) {
		return r.addGene(row.Cell(at[0]), row, layout{at[1], at[2], at[3], at[4]})
	})
}

// readGTF reads the genes of an Ensembl or GENCODE annotation.
func readGTF(r *reader) error {
	return r.Each(func(row table.Row) (source.Reason, error) {
		if err := r.NeedCells(row, gffAttributes+1); err != nil || row.Cells[gffType] != "gene" {
			return source.NotNeeded, err
		}
		return r.addGene(genome.Attributes(row.Cells[gffAttributes]).Get("gene_id"), row, gff)
	})
}

// readMiRBaseGFF places each mature miRNA once for each of its copies.
func readMiRBaseGFF(r *reader) error {
	return r.Each(func(row table.Row) (source.Reason, error) {
		if err := r.NeedCells(row, gffAttributes+1); err != nil || row.Cells[gffType] != "miRNA" {
			return source.NotNeeded, err
		}
		tags := genome.Attributes(row.Cells[gffAttributes])
		miRNA := r.OfKind(r.ResolveAny(tags.Get("Alias"), tags.Get("Name")), naming.MiRNA)
		if miRNA.Why != source.Used {
			return miRNA.Why, nil
		}
		return r.place(miRNA.Node, row, gff)
	})
}
