package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/eval"
	"rnago/internal/testkit/synthetic"
)

func TestEvaluateAndScore(t *testing.T) {
	folder := t.TempDir()
	sources, err := synthetic.Write(folder, synthetic.Small)
	if err != nil {
		t.Fatal(err)
	}
	pairs := filepath.Join(folder, "pairs.tsv")
	if err := os.WriteFile(pairs, []byte("hsa-miR-1-5p\tGO:1000006\t0.8\n"), 0o600); err != nil {
		t.Fatal(err)
	}

	var results eval.Results
	if err := json.Unmarshal([]byte(mustExecute(t, "evaluate", "--sources", sources, "--method", "enrichment", "--test-set", pairs, "--json", "-")), &results); err != nil {
		t.Fatal(err)
	}
	if len(results.Rows) != 4 || results.Rows[3].Benchmark != eval.UserSet {
		t.Errorf("want the method and three baselines on the test set alone, got %d rows", len(results.Rows))
	}

	text := mustExecute(t, "evaluate", "--sources", sources, "--method", "enrichment", "--benchmarks", "protein", "--seeds", "1,2", "--split-date", "2022-01-01")
	if !strings.Contains(text, "proteins (mean of 2 splits)") || !strings.Contains(text, "== date") || strings.Contains(text, "== mirna") {
		t.Errorf("want the protein benchmark and the date split, got\n%s", text)
	}

	if tsv := mustExecute(t, "score", "--ontology", filepath.Join(folder, "go.obo"), "--truth", pairs, pairs); !strings.Contains(tsv, pairs+"\tbiological_process\t1\t1.000000") {
		t.Errorf("the truth scored against itself gives\n%s", tsv)
	}
}
