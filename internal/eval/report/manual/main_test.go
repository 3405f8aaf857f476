package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRefresh(t *testing.T) {
	folder := t.TempDir()
	const results = `{"rows": [{"benchmark": "mirna", "aspect": "biological_process", "method": "pmirgo", "network": "no-lncrnas",
		"fmax": {"value": 0.5, "low": 0.4, "high": 0.6}, "seeds": [{"seed": 2, "fmax": {"value": 0.3, "low": 0.2, "high": 0.4}}]}]}`
	if err := os.WriteFile(filepath.Join(folder, "a.json"), []byte(results), 0o600); err != nil {
		t.Fatal(err)
	}
	const start = `Before.
<!-- table {"show": "figures", "runs": ["a"], "benchmarks": ["mirna"], "seed": 2, "rename": {"a": "published"}} -->
`
	got, err := refresh([]byte(start+"stale\n<!-- end -->\nAfter."), folder)
	want := start + "| method | Fmax | term AUC | matched AUC |\n|---|---|---|---|\n| published | 0.300 (0.200, 0.400) | - | - |\n<!-- end -->\nAfter."
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := refresh(got, t.TempDir()); err == nil {
		t.Error("a table without rows is no error")
	}
}
