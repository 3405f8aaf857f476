package registry

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/provenance"
	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/support"
)

var tissues = strings.Fields("liver heart lung skin colon brain testis kidney spleen ovary")

// peaking returns a row that is high in one of the tissues, or in none.
func peaking(name string, tissue int) string {
	for i := range tissues {
		name += map[bool]string{true: "\t500.5", false: fmt.Sprintf("\t%d.5", i%2)}[i == tissue]
	}
	return name + "\n"
}

// In these files P1 to P9 peak in one tissue each, and P10 in P1's. P1 hosts hsa-miR-9001-5p, which shares its seed with hsa-miR-9002-5p.
func associationFiles() map[string]string {
	hgnc := "hgnc_id\tsymbol\tlocus_type\tensembl_gene_id\tmirbase\n" +
		"HGNC:20\tLNC\tRNA, long non-coding\tENSG00000000020\t\nHGNC:21\tMIR9002\tRNA, micro\tENSG00000000021\tMI0099002\n"
	header := "gene\t" + strings.Join(tissues, "\t") + "\n"
	genes := header + peaking("LNC", 1) + peaking("MIR9002", 4)
	sheet, samples := "cell,run\n", "miRNA"
	for i, tissue := range tissues {
		hgnc += fmt.Sprintf("HGNC:%d\tP%[1]d\tgene with protein product\tENSG%011[1]d\t\n", i+1)
		genes, sheet, samples = genes+peaking(fmt.Sprint("P", i+1), i%9), sheet+fmt.Sprintf("%s,R%d\n", tissue, i), samples+fmt.Sprint("\tR", i)
	}
	hairpin := func(n, start int) string {
		return fmt.Sprintf("chr1\t.\tmiRNA_primary_transcript\t%d\t%d\t.\t+\t.\tID=MI009%[3]d;Alias=MI009%[3]d;Name=hsa-mir-%[3]d\n"+
			"chr1\t.\tmiRNA\t%[1]d\t%[2]d\t.\t+\t.\tID=MIMAT009%[3]d;Alias=MIMAT009%[3]d;Name=hsa-miR-%[3]d-5p;Derives_from=MI009%[3]d\n", start, start+21, n)
	}
	return map[string]string{
		"go.obo": "[Term]\nid: GO:1\nname: biological_process\nnamespace: biological_process\n\n" +
			"[Term]\nid: GO:2\nname: heart development\nnamespace: biological_process\nis_a: GO:1\n\n" +
			"[Term]\nid: GO:3\nname: response to heart growth factor\nnamespace: biological_process\nis_a: GO:1\n",
		"hgnc": hgnc, "gff": hairpin(9001, 1500) + hairpin(9002, 9_000_000),
		"mature.fa": ">hsa-miR-9001-5p MIMAT0099001\nUACGUACGAAAAAAAAAAAAAA\n>hsa-miR-9002-5p MIMAT0099002\nUACGUACGCCCCCCCCCCCCCC\n",
		"places": "ensgene\tchr\tstart\tend\tstrand\nENSG00000000001\t1\t1000\t5000\t1\nENSG00000000020\t2\t1000\t2000\t-1.0\n" +
			"ENSG00000000003\t2\t1900\t9000\t1\nENSG00000000004\t2\t20000\t21000\t1\nENSG00000000005\t2\t900000\t900100\t1\nENSG00000000006\tCHR_HSCHR2_1\t1000\t2000\t1\n",
		"genes": genes, "sheet": sheet, "mirnas": samples + "\n" + peaking("hsa-miR-9001-5p/9002-5p", 2),
		"lists.gmt": "LNC\t\tP7\tnobody\tP8\n",
		"targetscan": "Gene Symbol\tmiRNA family\tSpecies ID\tCumulative weighted context++ score\n" +
			"P9\tACGUACG\t9606\t-0.9\nP10\tACGUACG\t9606\t-0.3\nP8\tACGUACG\t9606\t0\nP7\tACGUACG\t10090\t-1\n",
		"mirtarbase": "miRNA\tTarget Gene\tSupport Type\nhsa-miR-9001-5p\tP5\t\nhsa-miR-9002-5p\tP6\tFunctional MTI\nhsa-miR-9002-5p\tP7\tFunctional MTI (Weak)\n",
		"sources.yaml": `ontology: go.obo
names: [{file: hgnc, format: hgnc}, {file: gff, format: mirbase-gff}, {file: mature.fa, format: mirbase-mature}]
positions: [{file: places, format: ensembl}, {file: gff, format: mirbase-gff}]
interactions: [{file: targetscan, format: targetscan}, {file: mirtarbase, format: mirtarbase, evidence: strong}]
expression:
  - {file: genes, format: matrix}
  - {file: lists.gmt, format: gmt}
  - file: mirnas
    format: matrix
    samples: sheet
    group: cell
    tissues: {liver: [liver], heart: [R1], lung: [Lung], skin: [skin], colon: [colon], brain: [brain], testis: [testis], kidney: [kidney]}
`,
	}
}

func loadFiles(t *testing.T, files map[string]string) (*source.Dataset, error) {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(t.Context(), filepath.Join(dir, "sources.yaml"))
}

// describe writes each association as its context and its first two proteins or its terms.
func describe(d *source.Dataset, rna support.RNA) (lines []string) {
	for _, a := range rna.Associations {
		parts := []string{a.Context}
		for _, p := range a.Proteins[:min(len(a.Proteins), map[bool]int{true: 1, false: 2}[len(a.Proteins) > 2])] {
			parts = append(parts, fmt.Sprintf("%s %s %.1f", a.Phrases[p.Phrase], d.Names.Name(p.Node), p.Weight))
		}
		for _, v := range a.Terms {
			parts = append(parts, a.Phrases[0]+": "+d.Ontology.Name(v.Term))
		}
		lines = append(lines, strings.TrimPrefix(strings.Join(parts, "; "), "; "))
	}
	return lines
}

func TestEachKindAssociatesAnRNAWithItsProteins(t *testing.T) {
	d, err := loadFiles(t, associationFiles())
	if err != nil {
		t.Fatal(err)
	}
	set, net, err := Gather(t.Context(), d, network.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	for name, wanted := range map[string][]string{
		"LNC": {
			"expressed mainly in heart", "expressed in heart: heart development", "expressed in heart with P2 1.0",
			"co-expressed with P7 0.5; co-expressed with P8 0.5", "antisense to P3, next to P4; antisense to P3 0.1; next to P4 0.1",
		},
		"hsa-miR-9001-5p": {
			"expressed mainly in lung", "its host P1 is expressed in liver with P10 1.0", "expressed in lung with P3 1.0", "targets P5 1.0; its seed family targets P6 0.6",
			"has conserved sites in P10 0.5; has conserved sites in P9 1.0", "inside P1; inside P1 1.0",
		},
		"hsa-miR-9002-5p": {"its gene is co-expressed with P5 1.0", "its seed family targets P5 0.6; targets P6 1.0"},
	} {
		match, _ := d.Names.Resolve(name)
		rnas, err := set.Associate(t.Context(), d.Kinds, match.Nodes)
		if err != nil {
			t.Fatal(err)
		}
		got := describe(d, rnas[0])
		for _, want := range wanted {
			if !slices.Contains(got, want) {
				t.Errorf("%s lacks %q in\n%s", name, want, strings.Join(got, "\n"))
			}
		}
	}
	binds, beside := net.From(network.Interaction), net.From("neighbor")
	if !slices.ContainsFunc(net.Edges, beside) || slices.ContainsFunc(net.Edges, func(e network.Edge) bool { return beside(e) && binds(e) }) {
		t.Error("there is no neighbour, or one counts as a binding partner")
	}
	var summary strings.Builder
	if err := provenance.WriteSummary(&summary, d.Reports); err != nil || !strings.Contains(summary.String(), "matched to tissues: brain 1, colon 1") {
		t.Errorf("the summary does not say what was matched:\n%s", &summary)
	}
}

func TestFaultsInTheNewSourcesAreNamed(t *testing.T) {
	for want, edit := range map[string][3]string{
		`no sample is called "Lungs"`: {"sources.yaml", "[Lung]", "[Lungs]"},
		"give both":                   {"sources.yaml", "    group: cell\n", ""},
		"a list of samples":           {"sources.yaml", "[Lung]", "{a: b}"},
		"a seed of seven letters":     {"targetscan", "P9\tACGUACG", "P9\tmiR-1/206"},
		"no stretch of a chromosome":  {"places", "1900\t9000", "9000\t1900"},
		"is no strand":                {"places", "\t-1.0", "\t(1)"},
		"no position on a chromosome": {"places", "\t1900\t", "\t1900.5\t"},
	} {
		files := associationFiles()
		files[edit[0]] = strings.Replace(files[edit[0]], edit[1], edit[2], 1)
		if _, err := loadFiles(t, files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Sequencing one sample ten times as deep, with one gene that fills it, must change no other gene's profile.
func TestCountsAreNormalisedAndTPMIsNot(t *testing.T) {
	for _, fraction := range []string{"", ".5"} {
		files := map[string]string{
			"go.obo": associationFiles()["go.obo"], "hgnc": "hgnc_id\tsymbol\tlocus_type\n", "counts": "gene\ta\tb\tc\n",
			"sources.yaml": "ontology: go.obo\nnames: [{file: hgnc, format: hgnc}]\nexpression: [{file: counts, format: matrix}]",
		}

		for i := range 200 {
			deep := 10 * (i + 1)
			if i == 199 {
				deep = 500_000
			}
			files["hgnc"] += fmt.Sprintf("HGNC:%d\tG%03[1]d\tgene with protein product\n", i+1)
			files["counts"] += fmt.Sprintf("G%03d\t%d%s\t%[2]d\t%[4]d\n", i+1, i+1, fraction, deep)
		}
		d, err := loadFiles(t, files)
		if err != nil {
			t.Fatal(err)
		}
		row := source.All[*expression.Matrix](d)[0].Row(99)
		if ratio := row[2] / row[1]; fraction == "" && (ratio < 0.999 || ratio > 1.001 || row[1] < 4000) || fraction != "" && row[2] != 1000 {
			t.Errorf("fraction %q: the row is %v", fraction, row)
		}
	}
}

// FuzzNewFormats replaces one file of the fixture with any bytes.
func FuzzNewFormats(f *testing.F) {
	names := []string{"places", "gff", "lists.gmt", "targetscan", "sheet", "mirnas"}
	for i, name := range names {
		f.Add(uint8(i), associationFiles()[name])
	}
	f.Fuzz(func(t *testing.T, choice uint8, text string) {
		files := associationFiles()
		files[names[int(choice)%len(names)]] = text
		d, err := loadFiles(t, files)
		if err != nil {
			return
		}
		set, _, err := Gather(t.Context(), d, network.DefaultOptions())
		if err == nil {
			_, err = set.Associate(t.Context(), d.Kinds, []naming.Node{naming.Node(len(d.Kinds) - 1)})
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
