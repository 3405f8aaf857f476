package eval

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/method"
	"rnago/internal/method/baseline"
	"rnago/internal/testkit/synthetic"
)

func editFile(t *testing.T, path string, edit func(string) string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(edit(string(content))), 0o600); err != nil {
		t.Fatal(err)
	}
}

// addGene2GO lists a gene2go file that gives each Entrez gene the term. Called again, it rewrites the file.
func addGene2GO(t *testing.T, sources, term string, genes ...int) {
	t.Helper()
	rows := "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n"
	for _, gene := range genes {
		rows += fmt.Sprintf("9606\t%d\t%s\tIDA\tinvolved_in\tsome process\t1\tProcess\n", gene, term)
	}
	editFile(t, filepath.Join(filepath.Dir(sources), "gene2go"), func(string) string { return rows })
	editFile(t, sources, func(yaml string) string {
		const entry = "  - {file: gene2go, format: gene2go}\n"
		return strings.Replace(strings.Replace(yaml, entry, "", 1), "annotations:\n", "annotations:\n"+entry, 1)
	})
}

// relabel gives all of a name's rows in the GAF files the term.
func relabel(t *testing.T, sources, name, term string) {
	t.Helper()
	for _, gaf := range []string{"proteins.gaf", "rnas.gaf"} {
		editFile(t, filepath.Join(filepath.Dir(sources), gaf), func(content string) string {
			lines := strings.Split(content, "\n")
			for i, line := range lines {
				if cells := strings.Split(line, "\t"); len(cells) > 4 && cells[2] == name {
					cells[4] = term
					lines[i] = strings.Join(cells, "\t")
				}
			}
			return strings.Join(lines, "\n")
		})
	}
}

// predictAll returns every method's predictions on the benchmark.
func predictAll(t *testing.T, data *source.Dataset, benchmark Benchmark) map[method.Name][]prediction {
	t.Helper()
	plan := quickPlan(MethodNames(), benchmark)
	dataVariants, err := plan.dataVariants(data, newCurated(data, data.Annotations), Full)
	if err != nil {
		t.Fatal(err)
	}
	in, err := dataVariants[0].input(t.Context(), Full, plan.Settings)
	if err != nil {
		t.Fatal(err)
	}
	all := make(map[method.Name][]prediction)
	for _, c := range plan.variants(Full) {
		err := dataVariants[0].predict(t.Context(), in, c, plan.Settings, func(_ split, predictions []prediction) error {
			all[c.Method] = predictions
			return nil
		})
		if err != nil {
			t.Fatal(c, err)
		}
	}
	return all
}

func sameScores(a, b prediction) bool {
	return slices.Equal(a.Terms, b.Terms) && slices.Equal(a.Scores, b.Scores)
}

func TestHeldOutLabelsChangeNoPrediction(t *testing.T) {
	const gafTerm, gene2goTerm = "GO:1000009", "GO:1000010"
	size := synthetic.Small
	size.Proteins, size.ProteinEdges = 160, 1600
	for _, benchmark := range []Benchmark{MiRNA, LncRNA, StandIn, Protein} {
		t.Run(string(benchmark), func(t *testing.T) {
			sources := writeSources(t, size)
			addGene2GO(t, sources, gene2goTerm, 1)
			data := load(t, sources)
			before := predictAll(t, data, benchmark)

			held := len(before[method.Default]) / 2
			name := data.Names.Name(before[method.Default][held].node)
			var gene int
			switch benchmark {
			case MiRNA:
				_, _ = fmt.Sscanf(name, "hsa-miR-%d", &gene)
				gene += 2_000_000
			case LncRNA:
				_, _ = fmt.Sscanf(name, "LNC%d", &gene)
				gene += 1_000_000
			default:
				_, _ = fmt.Sscanf(name, "PROT%d", &gene)
			}
			relabel(t, sources, name, gafTerm)
			addGene2GO(t, sources, gene2goTerm, 1, gene)
			after := predictAll(t, load(t, sources), benchmark)

			truth := after[method.Default][held].Truth
			for id, want := range map[string]bool{gafTerm: true, gene2goTerm: benchmark != MiRNA} { // a gene's row labels no arm
				if term, _ := data.Ontology.Lookup(id); slices.Contains(truth, term) != want || slices.Equal(truth, before[method.Default][held].Truth) {
					t.Fatalf("the edit left %s with the terms %v", name, truth)
				}
			}
			for m := range before {
				if !sameScores(before[m][held], after[m][held]) {
					t.Errorf("%s: the labels of %s changed its predictions", m, name)
				}
			}
			// The edit must show where it may: in the folds that train on it.
			if len(splitOf(data, benchmark).folds) > 1 && slices.EqualFunc(before[baseline.RNAFrequency], after[baseline.RNAFrequency], sameScores) {
				t.Error("the edit reached no fold")
			}
		})
	}
}

func splitOf(data *source.Dataset, benchmark Benchmark) split {
	known := newCurated(data, data.Annotations)
	if benchmark == Protein || benchmark == StandIn {
		return known.proteinTrial(benchmark, 1).splits[0]
	}
	return known.crossValidation(benchmark, 1)
}

// shuffleLabels hands each node's annotations to a random annotated node of its kind.
func shuffleLabels(data *source.Dataset, seed uint64) *source.Dataset {
	known, random := newCurated(data, data.Annotations), rand.New(rand.NewPCG(seed, 0))
	heir := make(map[naming.Node]naming.Node)
	for _, nodes := range [][]naming.Node{
		known.proteins.Nodes(), known.rnas.OfKind(data.Kinds, naming.MiRNA).Nodes(), known.rnas.OfKind(data.Kinds, naming.LncRNA).Nodes(),
	} {
		for i, j := range random.Perm(len(nodes)) {
			heir[nodes[i]] = nodes[j]
		}
	}
	shuffled := *data
	shuffled.Annotations = slices.Clone(data.Annotations)
	for i, annotation := range shuffled.Annotations {
		shuffled.Annotations[i].Node = heir[annotation.Node]
	}
	return &shuffled
}

func TestShuffledLabelsLeaveTermAUCAtChance(t *testing.T) {
	// Chance alone must stay well within 0.03, which takes many cases and unrelated terms.
	size := synthetic.Small
	size.MiRNAs, size.AnnotatedMiRNAs, size.Targets, size.LncRNAs, size.AnnotatedLncRNAs = 600, 600, 9000, 600, 600
	size.Modules, size.Terms, size.LncRNAProteinEdges = 16, 160, 4000
	data := load(t, writeSources(t, size))
	plan := quickPlan(MethodNames(), MiRNA, LncRNA)
	for _, row := range mustRun(t, shuffleLabels(data, 1), plan).Rows {
		if row.Aspect == "biological_process" && math.Abs(row.TermAUC.Value-0.5) > 0.03 {
			t.Errorf("%s on shuffled %s labels: term AUC %.3f", row.Method, row.Benchmark, row.TermAUC.Value)
		}
	}
}
