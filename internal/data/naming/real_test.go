package naming_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/registry"
	"rnago/internal/testkit/realdata"
)

const (
	release22Names = `
  - {file: $/human/hgnc_complete_set.txt.gz, format: hgnc}
  - {file: $/human/ensembl_genes.tsv.gz, format: ensembl}
  - {file: $/human/hsa.gff3, format: mirbase-gff}
  - {file: $/human/aliases.txt.gz, format: mirbase-aliases}
  - {file: $/human/miFam.dat.gz, format: mirbase-families}`
	furtherNames = `
  - {file: $/human-2026/mature.fa.gz, format: mirbase-mature}
  - {file: $/human-2026/hsa_MirGeneDB_to_miRBase.csv.gz, format: mirgenedb}
  - {file: $/human-2026/ensembl_tx2gene.tsv.gz, format: transcripts}
  - {file: $/human-2026/old_gene_names.tsv.gz, format: earlier-names}
  - {file: $/human-2026/orthologs_hcop.tsv.gz, format: orthologs}`
	targets = `
interactions:
  - {file: $/human/mirtarbase_all.tsv.gz, format: table, from: miRNA, to: gene}
  - {file: $/human/mirtarbase_strong.tsv.gz, format: table, from: miRNA, to: Target Gene, evidence: strong}
  - {file: $/layouts/hsa_MTI.csv.gz, format: mirtarbase}`
)

func loadReal(tb testing.TB, entries string) *source.Dataset {
	path := filepath.Join(tb.TempDir(), "sources.yaml")
	manifest := strings.ReplaceAll("ontology: $/layouts/goslim_generic.2026-01-23.obo\nnames:"+entries, "$", realdata.Path(tb, "data"))
	if err := os.WriteFile(path, []byte(manifest), 0o600); err != nil {
		tb.Fatal(err)
	}
	data, err := registry.Load(tb.Context(), path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func readReal(t *testing.T, name string) string {
	text, err := os.ReadFile(realdata.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRealNames(t *testing.T) {
	// A word of a case's description, and what the message must then say.
	messages := map[string]string{
		"suggests": "did you mean hsa-", "species": "another species", "no longer": "no longer in miRBase", "lists both": "could mean hsa-",
		"a protein": "protein-coding", "date": "made a date", "lacks this arm": "lacks the 5p arm", "a family": "29c-3p",
		"not found; today": "not found", "different genes": "could mean", "HGNC now": "HGNC now calls",
	}
	for cases, tables := range map[string]string{"cases/names.tsv": release22Names, "cases/more_names.tsv": release22Names + furtherNames} {
		c, err := naming.Decode(marshal(loadReal(t, tables).Names))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimSpace(readReal(t, cases)), "\n")[1:] {
			cells := strings.Split(line, "\t")
			match, err := c.Resolve(cells[0])
			told := err == nil
			for word, message := range messages {
				told = told || strings.Contains(cells[2], word) && strings.Contains(err.Error(), message)
			}
			if got := names(c, match); got != cells[1] || !told {
				t.Errorf("%s: got %q and %v", line, got, err)
			}
		}
		for n := range naming.Node(c.Len()) {
			for _, query := range []string{c.Name(n), c.Accession(n)} {
				if match, err := c.ResolvePartner(query); !slices.Equal(match.Nodes, []naming.Node{n}) {
					t.Errorf("%s does not lead back to %s: %s", query, c.Name(n), outcome(c, match, err))
				}
			}
		}
	}

}

// release23 renames the mature miRNAs of a GFF file as that release did: it adds the arm to
// each name that lacks one, and a copy number to each name that several precursors share.
func release23(gff string) (_ string, renamed int) {
	names := map[string]string{}
	var out strings.Builder
	var precursor string
	var middle int
	for line := range strings.Lines(gff) {
		cells := strings.Split(line, "\t")
		if len(cells) < 9 {
			continue
		}
		start, _ := strconv.Atoi(cells[3])
		end, _ := strconv.Atoi(cells[4])
		_, name, _ := strings.Cut(strings.TrimSpace(cells[8]), "Name=")
		if name, _, _ = strings.Cut(name, ";"); cells[2] != "miRNA" {
			precursor, middle = strings.Replace(name, "mir", "miR", 1), start+end
			out.WriteString(line)
			continue
		}
		if names[name] == "" {
			arm := map[bool]string{true: "-5p", false: "-3p"}[(start+end < middle) == (cells[6] == "+")]
			if strings.HasSuffix(name, "-5p") || strings.HasSuffix(name, "-3p") {
				arm = name[len(name)-3:]
			}
			if names[name] = precursor + arm; names[name] != name {
				renamed++
			}
		}
		out.WriteString(strings.Replace(line, "Name="+name, "Name="+names[name], 1))
	}
	return out.String(), renamed
}

func TestRelease23LosesNoTargetOrFamily(t *testing.T) {
	gff, renamed := release23(readReal(t, "data/human/hsa.gff3"))
	path := filepath.Join(t.TempDir(), "hsa.gff3")
	if err := os.WriteFile(path, []byte(gff), 0o600); err != nil || renamed < 850 {
		t.Fatalf("%d renamed: %v", renamed, err)
	}
	genes, _, _ := strings.Cut(release22Names, "\n  - {file: $/human/hsa.gff3")
	before, after := loadReal(t, release22Names+targets), loadReal(t, genes+"\n  - {file: "+path+", format: mirbase-gff}"+targets)

	// Each miRNA's partners and family members, by accession.
	describe := func(d *source.Dataset) map[string][]string {
		facts, families := map[string][]string{}, map[int][]string{}
		for _, p := range interaction.Of(d) {
			facts[d.Names.Accession(p.B)] = append(facts[d.Names.Accession(p.B)], fmt.Sprint(d.Names.Accession(p.A), p.Strong))
		}
		for n := range naming.Node(d.Names.Len()) {
			families[d.Names.Family(n)] = append(families[d.Names.Family(n)], d.Names.Accession(n))
		}
		for _, members := range families {
			for _, accession := range members {
				facts[accession] = append(facts[accession], members...)
				slices.Sort(facts[accession])
			}
		}
		return facts
	}
	got := describe(after)
	for accession, want := range describe(before) {
		if !slices.Equal(got[accession], want) {
			t.Errorf("%s has %d targets and relatives, and had %d", accession, len(got[accession]), len(want))
		}
	}
	for _, pair := range [][2]*naming.Catalog{{before.Names, after.Names}, {after.Names, before.Names}} {
		for n := range naming.Node(pair[0].Len()) {
			if match, err := pair[1].ResolvePartner(pair[0].Name(n)); len(match.Nodes) != 1 || pair[1].Accession(match.Nodes[0]) != pair[0].Accession(n) {
				t.Errorf("%s in the other release: %s", pair[0].Name(n), outcome(pair[1], match, err))
			}
		}
	}
}

func BenchmarkOpenAndResolve(b *testing.B) {
	stored := marshal(loadReal(b, release22Names+furtherNames).Names)
	for _, query := range []string{"NEAT1", "ENST00000534336.1", "MALTA1"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				c, _ := naming.Decode(stored)
				_, _ = c.Resolve(query)
			}
		})
	}
}
