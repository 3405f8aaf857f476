package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/table"
	"rnago/internal/eval/role"
	"rnago/internal/model"
	"rnago/internal/model/starter"
	"rnago/internal/testkit/realdata"
	"rnago/ontology"
)

func starterModel(tb testing.TB) *model.Model {
	m, err := starter.Model()
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func tempFile(tb testing.TB, name, text string) string {
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// predicted runs annotate, and returns the predicted terms by query, and the messages.
func predicted(t *testing.T, dag *ontology.DAG, args ...string) (map[string][]ontology.Term, string) {
	t.Helper()
	stdout, stderr, err := execute(t.Context(), "", append([]string{"annotate", "--format", "tsv"}, args...)...)
	if err != nil {
		stderr += err.Error()
	}
	lists, rows := map[string][]ontology.Term{}, strings.Split(strings.TrimSuffix(stdout, "\n"), "\n")
	support := slices.Index(strings.Split(rows[0], "\t"), "support")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		if term, err := dag.Lookup(cells[2]); err == nil && cells[support] != "" {
			lists[cells[0]] = append(lists[cells[0]], term)
		}
	}
	return lists, stderr
}

func wantTheme(t *testing.T, dag *ontology.DAG, list []ontology.Term, within int, theme string) {
	t.Helper()
	term, ok := dag.Named(theme)
	if !ok {
		t.Fatalf("GO has no %q", theme)
	}
	var names []string
	for _, listed := range list[:min(within, len(list))] {
		if names = append(names, dag.Name(listed)); role.Right(dag, listed, []ontology.Term{term}) {
			return
		}
	}
	t.Errorf("the first %d terms are %q; want one of %s", within, names, theme)
}

var mitoticGenes = strings.Fields("CDK1 CCNB1 CCNB2 PLK1 AURKA AURKB BUB1 BUB1B CDC20 KIF11 CENPE TTK NDC80 MAD2L1 TOP2A NUF2 KIF23 PRC1 SPC25 TPX2")

// The themes are textbook ones.
func TestNewRNAsGetTheirTextbookRoles(t *testing.T) {
	dag := starterModel(t).Ontology
	for _, c := range []struct {
		args, theme string
		within      int
	}{
		{"--kind lncrna " + strings.Join(mitoticGenes[:12], " "), "cell cycle", 1},
		{"--all-strong ZEB1 ZEB2 SNAI1 SNAI2 TWIST1", "epithelial to mesenchymal transition", 1},
		{"COL1A1 COL1A2 COL3A1 COL4A1 COL5A1 COL5A2", "extracellular matrix organization", 1},
		{"--kind lncrna miR-1-3p miR-133a-3p miR-206", "muscle structure development", 2},
		{"--locus chr2:176,120,500-176,122,000", "pattern specification process", 2}, // among the HOXD genes
	} {
		lists, _ := predicted(t, dag, append([]string{"--new", "x"}, strings.Fields(c.args)...)...)
		wantTheme(t, dag, lists["x"], c.within, c.theme)
	}
}

// countMatrix returns counts for so many of the model's proteins, in libraries of very different sizes.
// The mitotic genes and the given rows rise and fall together, and all others vary by themselves.
func countMatrix(m *model.Model, proteins, samples int, rows ...string) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("gene_id,Length")
	depths, cycling := make([]float64, samples), make([]float64, samples)
	for i := range samples {
		depths[i], cycling[i] = math.Exp(random.NormFloat64()), random.NormFloat64()
		fmt.Fprintf(&text, ",s%d", i)
	}
	write := func(id string, coupling float64) {
		level := math.Exp(5 + random.NormFloat64())
		text.WriteString("\n" + id + ",1500")
		for i := range samples {
			fmt.Fprintf(&text, ",%.0f", level*depths[i]*math.Exp(coupling*cycling[i]+0.4*random.NormFloat64()))
		}
	}
	for _, id := range slices.Concat(rows, mitoticGenes) {
		write(id, 1)
	}
	write("unrelated", 0)
	for _, node := range m.OfKind(naming.Protein)[:proteins] {
		if name := m.Names.Name(node); !slices.Contains(mitoticGenes, name) {
			write(name, 0)
		}
	}
	return text.String() + "\nsilent,1500" + strings.Repeat(",0", samples) + "\n"
}

func TestLncRNAsInAUsersMatrix(t *testing.T) {
	m := starterModel(t)
	matrix := tempFile(t, "counts.csv", countMatrix(m, 3000, 12, "MSTRG.1", "MSTRG.2|NEAT1"))
	const gtf = "chr%s\tStringTie\ttranscript\t%d\t%d\t1000\t+\t.\tgene_id %q; transcript_id \"t\"; %s\n"
	loci := tempFile(t, "merged.gtf", fmt.Sprintf(gtf, "13", 62_000_000, 62_001_000, "MSTRG.1", "")+
		fmt.Sprintf(gtf, "17", 7_668_000, 7_687_000, "MSTRG.3", `ref_gene_id "ENSG00000141510";`)+
		fmt.Sprintf(gtf, "2", 176_120_500, 176_122_000, "MSTRG.4", "")+
		fmt.Sprintf(gtf, "Un_1", 1, 900, "MSTRG.5", ""))

	lists, messages := predicted(t, m.Ontology, "--loci", loci, "--expression", matrix)
	wantTheme(t, m.Ontology, lists["MSTRG.1"], 1, "cell cycle")
	wantTheme(t, m.Ontology, lists["MSTRG.4"], 2, "pattern specification process") // it has no row
	for _, want := range []string{"12 samples", "counts, normalised", `["Length"]`, "left out 1 genes", "merged.gtf:4: chrUN_1:1-900", "1 of 3 ids"} {
		if !strings.Contains(messages, want) {
			t.Errorf("the messages lack %q:\n%s", want, messages)
		}
	}

	lists, messages = predicted(t, m.Ontology, "ENSG00000245532", "H19", "--expression", matrix)
	if wantTheme(t, m.Ontology, lists["ENSG00000245532"], 1, "cell cycle"); !strings.Contains(messages, `"H19": it has no row`) {
		t.Errorf("got the messages %s", messages)
	}
	if stdout := mustExecute(t, "annotate", "--new", "unrelated", "--expression", matrix); strings.Contains(stdout, " medium ") || strings.Contains(stdout, " high ") {
		t.Errorf("noise gave a confident term:\n%s", stdout)
	}
	for want, args := range map[string][]string{
		"does not vary":      {"--new", "silent", "--expression", matrix},
		"give counts, TPM":   {"NEAT1", "--expression", tempFile(t, "shares.csv", regexp.MustCompile(`,(\d)`).ReplaceAllString(countMatrix(m, 300, 12), ",0.0$1"))},
		"needs at least 200": {"NEAT1", "--expression", tempFile(t, "few.csv", countMatrix(m, 50, 12))},
		"not a locus":        {"--new", "x", "--locus", "chr2"},
		"name it with --new": {"--locus", "chr2:1-9"},
		"give it no ids":     {"--loci", loci, "NEAT1"},
	} {
		if _, messages := predicted(t, m.Ontology, args...); !strings.Contains(messages, want) {
			t.Errorf("%q: got %q, want %q", args, messages, want)
		}
	}
}

// Known lncRNAs, renamed and given only by their places and their rows of one table, should do about as well as under their names.
func TestKnownLncRNAsAsNew(t *testing.T) {
	m := starterModel(t)
	cases, err := role.ReadCases(realdata.Path(t, "cases/roles/known_roles.tsv"), m.Ontology, m.Names)
	if err != nil {
		t.Fatal(err)
	}
	cases = slices.DeleteFunc(cases, func(c role.Case) bool { return m.Names.Kind(c.Node) != naming.LncRNA })
	var names, disguises []string
	var bed strings.Builder
	for i, c := range cases {
		names, disguises = append(names, m.Names.Name(c.Node)), append(disguises, fmt.Sprint("XLOC_", i))
		if loci := model.Genome.Must(m).Of(c.Node); len(loci) > 0 {
			l := loci[0]
			fmt.Fprintf(&bed, "%s\t%d\t%d\t%s\t0\t%s\n", l.Chromosome, l.Start-1, l.End, disguises[i], map[genome.Strand]string{genome.Forward: "+", genome.Reverse: "-"}[l.Strand])
		}
	}
	// hit counts the cases that the matrix, if there is one, has a row for.
	hit := func(what, matrix string, queries []string, args ...string) float64 {
		byQuery, _ := predicted(t, m.Ontology, args...)
		var counted []role.Case
		var lists [][]ontology.Term
		for i, query := range queries {
			if matrix == "" || strings.Contains(matrix, "\n"+disguises[i]+"\t") {
				counted, lists = append(counted, cases[i]), append(lists, byQuery[query])
			}
		}
		hit, chance := role.Hit(m.Ontology, counted, lists)
		t.Logf("%s: hit %.2f, chance %.2f, of %d", what, hit, chance, len(counted))
		return hit
	}
	loci := tempFile(t, "new.bed", bed.String())
	hit("by name", "", names, names...)
	hit("by locus", "", disguises, "--loci", loci)
	for _, path := range []string{"human/E-MTAB-2836.tsv.gz", "human-2026/gtex_v6_recount2_mean_counts.tsv.gz"} {
		matrix := renameRows(t, realdata.Path(t, "data/"+path), m.Names.WithoutSuggestions(), names, disguises)
		known := hit("by name, those in "+path, matrix, names, names...)
		if asNew := hit("by locus and that table", matrix, disguises, "--loci", loci, "--expression", tempFile(t, "matrix.tsv", matrix)); asNew < known-0.1 || known == 0 {
			t.Errorf("with %s the hit is %.2f, against %.2f by name", path, asNew, known)
		}
	}
}

func renameRows(t *testing.T, path string, catalog *naming.Catalog, from, to []string) string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := table.Text(file, table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer unpacked.Close()
	text, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	var renamed strings.Builder
	for line := range strings.Lines(string(text)) {
		id, rest, _ := strings.Cut(line, "\t")
		if match, err := catalog.Resolve(id); err == nil {
			if i := slices.Index(from, catalog.Name(match.Nodes[0])); i >= 0 {
				id = to[i]
			}
		}
		renamed.WriteString(id + "\t" + rest)
	}
	return renamed.String()
}

// BenchmarkOwnMatrix answers one lncRNA from a matrix of 500 samples. A third of its rows are proteins.
func BenchmarkOwnMatrix(b *testing.B) {
	for _, genes := range []int{6000, 60_000} {
		rows := make([]string, 2*genes/3+genes/20)
		for i := range rows {
			rows[i] = fmt.Sprintf("ENSG%011d", 230_000+i)
		}
		matrix := tempFile(b, "counts.csv", countMatrix(starterModel(b), genes-len(rows), 500, append(rows, "new")...))
		b.Run(fmt.Sprint(genes, "Genes"), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := execute(b.Context(), "", "annotate", "--new", "new", "--expression", matrix); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
