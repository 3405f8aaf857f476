package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/testkit/trainingtest"
)

func TestAResultTableBecomesAFigure(t *testing.T) {
	m, dir := trainingtest.Model(t), t.TempDir()
	remote, input := serverFlag(t, m), filepath.Join(dir, "deseq2.csv")
	rows := ",log2FoldChange,padj\n"
	for i, node := range m.OfKind(naming.MiRNA) {
		rows += fmt.Sprintf("%s,%d,%v\n", m.Names.Name(node), 1-i%2*2, float64(i)/400)
	}
	rows += m.Names.Name(m.OfKind(naming.Protein)[0]) + ",1,0\nno-such-id,1,0\n"
	if err := os.WriteFile(input, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	plot, page := filepath.Join(dir, "plot.SVG"), filepath.Join(dir, "page.html")
	stdout, stderr, err := execute(t.Context(), "", "enrich", "--input", input, "--fdr", "1", "--format", "tsv", "--plot", plot, "--html", page, remote)
	if err != nil || !strings.Contains(stdout, "\tup\t") || !strings.Contains(stdout, "\tdown\t") {
		t.Fatalf("%v\n%.500s", err, stdout)
	}
	for _, want := range []string{"padj < 0.05 (22 of", "1 id of protein-coding", "1 id that did not resolve", `"no-such-id"`} {
		if !strings.Contains(stderr, want) {
			t.Errorf("no %q in\n%s", want, stderr)
		}
	}
	for _, path := range []string{plot, page} {
		if data, err := os.ReadFile(path); err != nil || !strings.Contains(string(data), "Down: 10 RNAs") {
			t.Errorf("%s: %v\n%.300s", path, err, data)
		}
	}

	for args, want := range map[string]string{
		"--input TABLE --html TABLE":          "is an input",
		"--input TABLE --plot figure.jpg":     "must end in .svg",
		"--input TABLE LNC1":                  "cannot be added",
		"--input TABLE --ranked --padj 0.1":   "none of the others",
		"--input TABLE --as-list":             "nothing to compare with",
		"LNC1 LNC2 --min-log2fc 1":            "thresholds need",
		"LNC1 LNC2 no-such-id":                "did not resolve",
		"--input TABLE --plot TABLE/plot.png": "writing",
	} {
		words := strings.Fields("enrich " + strings.ReplaceAll(args, "TABLE", input) + " " + remote)
		if _, _, err := execute(t.Context(), "", words...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", args, err)
		}
	}
}
