package loci_test

import (
	"fmt"
	"strings"
	"testing"

	"rnago/internal/data/loci"
)

func read(text string) string {
	genes, err := loci.Read(strings.NewReader(strings.ReplaceAll(text, "~", "\t")), "in")
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, g := range genes {
		all = append(all, strings.TrimSpace(fmt.Sprintf("%s %s %d %s", g.Name, g.Locus, g.Locus.Strand, g.Reference)))
	}
	return strings.Join(all, "; ")
}

const stringTie = `# stringtie --merge
chr2~StringTie~transcript~100~900~1000~-~.~gene_id "MSTRG.1"; transcript_id "MSTRG.1.1";
chr2~StringTie~exon~100~200~1000~-~.~gene_id "MSTRG.1"; transcript_id "MSTRG.1.1"; exon_number "1";
chrX~StringTie~transcript~5~9~1000~.~.~gene_id "MSTRG.2"; transcript_id "MSTRG.2.1";
chr2~StringTie~transcript~50~700~1000~-~.~gene_id "MSTRG.1"; transcript_id "ENST7"; ref_gene_id "ENSG7";
`

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		stringTie: "MSTRG.1 chr2:50-900 -1 ENSG7; MSTRG.2 chrX:5-9 0",
		"track name=mine\nchr1~0~10~a~0~+\n1~20~30~a~0~+\nchrM~4~8~.\n": "a chr1:1-30 1; chrMT:5-8 chrMT:5-8 0",
		"chrom,start,end,name\r\nchr1,999,2000,a\r\n":                   "a chr1:1000-2000 0",
		"chr1 9 20\n": "chr1:10-20 chr1:10-20 0",
		"1~.~gene~3~9~.~+~.~ID=g1\n1~.~exon~3~4~.~+~.~ID=e1;Parent=g1\n":    "g1 chr1:3-9 1",
		"chr1~0~10~a\nchr2~0~10~a\n":                                        `in: line 2: "a" lies at chr1:1-10 on line 1 too; each gene needs a name of its own`,
		"chr1~0~10~a\nchr1~30~20~b\n":                                       "in: line 2: chr1:31-20 is no stretch of a chromosome",
		"chr1~0~10~a\nchr1~x~20~b\n":                                        `in: line 2: column 2: "x" is not a number`,
		"chr1~0~10~a\nchr1~1.5~20~b\n":                                      `in: line 2: "1.5" is no position on a chromosome`,
		"chr1~0~10~a\nNEAT1~up\n":                                           "in: line 2: the row is neither BED (chromosome, start, end, name) nor GTF (nine columns)",
		"1~.~exon~x~9~.~+~.~gene_id \"a\";\n":                               `in: line 1: column 4: "x" is not a number`,
		"NEAT1\nH19\n":                                                      "in: the file has no rows of BED (chromosome, start, end, name) or GTF",
		"1~.~transcript~3~9~.~+~.~my_gene_id \"a\"; gene_identity \"b\";\n": "in: line 1: the row has no gene_id",
	} {
		if got := read(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(strings.ReplaceAll(stringTie, "~", "\t"))
	f.Add("chr1\t0\t10\ta\t0\t+\n")
	f.Fuzz(func(t *testing.T, text string) {
		genes, _ := loci.Read(strings.NewReader(text), "in")
		for _, g := range genes {
			if g.Name == "" || g.Locus.Start < 1 || g.Locus.End < g.Locus.Start {
				t.Fatalf("got %+v", g)
			}
		}
	})
}
