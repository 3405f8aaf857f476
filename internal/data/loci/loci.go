// Package loci reads the places of a user's genes from a BED, GTF or GFF3 file.
package loci

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/table"
)

// MaxGenes is several times what an assembly of human transcripts has.
const MaxGenes = 1_000_000

// A Gene spans all the rows that have its name.
type Gene struct {
	Name  string
	Locus genome.Locus
	// Reference is the id of the annotated gene that StringTie matched it to, if any.
	Reference string
	Line      int // of its first row
}

// Read returns a file's genes in their order; name is what errors call the file.
func Read(r io.Reader, name string) ([]Gene, error) {
	t, err := table.NewReader(r, name, table.Options{})
	if err != nil {
		return nil, err
	}
	defer t.Close()
	var genes []Gene
	positions := map[string]int{}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		g, err := parse(t, row, len(genes) == 0)
		if err != nil {
			return nil, err
		}
		switch i, seen := positions[g.Name]; {
		case g.Name == "":
		case !seen && len(genes) == MaxGenes:
			return nil, t.Errorf(row.Line, "the file has more than %d genes", MaxGenes)
		case !seen:
			g.Name, g.Reference = strings.Clone(g.Name), strings.Clone(g.Reference)
			positions[g.Name], genes = len(genes), append(genes, g)
		case !genes[i].extend(g):
			return nil, t.Errorf(row.Line, "%.60q lies at %s on line %d too; each gene needs a name of its own", g.Name, genes[i].Locus, genes[i].Line)
		}
	}
	if len(genes) == 0 {
		return nil, fmt.Errorf("%s: the file has no rows of BED (chromosome, start, end, name) or GTF", name)
	}
	return genes, nil
}

// extend adds another transcript or exon, unless it lies too far away to be of the same gene.
func (g *Gene) extend(part Gene) bool {
	const longestIntron = 3_000_000
	if g.Locus.Chromosome != part.Locus.Chromosome || g.Locus.Distance(part.Locus) > longestIntron {
		return false
	}
	g.Locus.Start, g.Locus.End = min(g.Locus.Start, part.Locus.Start), max(g.Locus.End, part.Locus.End)
	if g.Locus.Strand = cmp.Or(g.Locus.Strand, part.Locus.Strand); g.Reference == "" {
		g.Reference = strings.Clone(part.Reference)
	}
	return true
}

// parse returns the gene of a row. It has no name if the row is a header, or part of a GFF3 gene that has its own row.
func parse(t *table.Reader, row table.Row, atTop bool) (g Gene, err error) {
	const bedStart, bedName, bedStrand, gffStart, gffStrand, gffAttributes = 1, 3, 5, 3, 6, 8
	isBED := table.IsNumber(row.Cell(bedStart)) || table.IsNumber(row.Cell(bedStart+1))
	switch first, _, _ := strings.Cut(row.Cell(0), " "); {
	case first == "track" || first == "browser" || atTop && !slices.ContainsFunc(row.Cells, table.IsNumber):
		return g, nil
	case isBED:
		g.Locus, err = locus(t, row, bedStart, 1, bedStrand) // BED counts starts from 0
		if g.Name = row.Cell(bedName); table.IsMissing(g.Name) {
			g.Name = g.Locus.String()
		}
	case row.Cell(gffAttributes) == "":
		return g, t.Errorf(row.Line, "the row is neither BED (chromosome, start, end, name) nor GTF (nine columns)")
	default:
		g.Locus, err = locus(t, row, gffStart, 0, gffStrand)
		tags := genome.Attributes(row.Cell(gffAttributes))
		g.Name, g.Reference = tags.Get("gene_id"), tags.Get("ref_gene_id")
		if g.Name == "" && tags.Get("Parent") == "" {
			if g.Name = cmp.Or(tags.Get("geneID"), tags.Get("ID"), tags.Get("transcript_id")); g.Name == "" && err == nil {
				err = t.Errorf(row.Line, "the row has no gene_id")
			}
		}
	}
	g.Line = row.Line
	return g, err
}

func locus(t *table.Reader, row table.Row, startColumn, shift, strandColumn int) (genome.Locus, error) {
	start, end, err := t.Span(row, startColumn, startColumn+1)
	if err != nil {
		return genome.Locus{}, err
	}
	l, err := genome.NewLocus(row.Cell(0), start+shift, end, genome.ParseStrand(row.Cell(strandColumn)))
	if err != nil {
		return l, t.Errorf(row.Line, "%w", err)
	}
	return l, nil
}
