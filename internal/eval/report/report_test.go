package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rnago/internal/eval"
	"rnago/internal/eval/metric"
	"rnago/internal/evidence/registry"
	"rnago/internal/method"
	"rnago/internal/testkit/synthetic"
)

func evaluate(t *testing.T) *eval.Results {
	t.Helper()
	sources, err := synthetic.Write(t.TempDir(), synthetic.Small)
	if err != nil {
		t.Fatal(err)
	}
	data, err := registry.Load(t.Context(), sources)
	if err != nil {
		t.Fatal(err)
	}
	results, err := eval.Run(t.Context(), data, eval.Plan{
		Methods: []method.Name{"enrichment"}, Settings: method.DefaultSettings(), Seeds: []uint64{1, 2}, Resamples: 50,
		Benchmarks: []eval.Benchmark{eval.MiRNA, eval.LncRNA}, Sweep: []int{8, 16},
		Networks: []eval.Network{eval.Full, eval.NoStrong}, Studies: []string{"LNC1"},
	})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestOutputs(t *testing.T) {
	results := evaluate(t)
	const markup = `<script>alert(1)</script>`
	results.Notes, results.Sources[0].File, results.Studies[0].Terms[0].Name = []string{markup}, markup, markup

	var text strings.Builder
	jsonPath, htmlPath := filepath.Join(t.TempDir(), "r.json"), filepath.Join(t.TempDir(), "r.html")
	outputs, err := NewOutputs(&text, jsonPath, htmlPath)
	if err != nil {
		t.Fatal(err)
	}
	if err := outputs.Write(results); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(jsonPath)
	var read eval.Results
	if err := json.Unmarshal(saved, &read); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(results.Rows[:1], read.Rows[:1]); diff != "" {
		t.Errorf("JSON loses: %s", diff)
	}

	content, _ := os.ReadFile(htmlPath)
	html := string(content)
	for _, want := range []string{interval(results.Rows[0].Fmax), "rna-frequency", "enrichment d=16 no-strong", "80 miRNAs", "mean of 2 splits", "LNC1 by"} {
		if !strings.Contains(text.String(), want) || !strings.Contains(html, want) {
			t.Errorf("the text or the page lacks %q", want)
		}
	}
	// Nine charts for miRNAs. The lncRNAs are too few for an AUC, which leaves five.
	if charts := strings.Count(html, `src="data:image/svg`); charts != 14 {
		t.Errorf("%d charts, want 14", charts)
	}
	if outside := regexp.MustCompile(`<script|<link|ZgotmplZ|(src|href)="[^d#]`).FindString(html); outside != "" {
		t.Errorf("the page holds %q", outside)
	}
}

func TestOutputsAreCheckedBeforeTheRun(t *testing.T) {
	folder := t.TempDir()
	input, same := filepath.Join(folder, "sources.yaml"), filepath.Join(folder, "out")
	if err := os.WriteFile(input, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, paths := range map[string][2]string{
		"is not a .json file": {input, ""},
		"is not a .html file": {"", folder},
		"cannot write":        {filepath.Join(folder, "absent", "r.json"), ""},
		"both":                {same, same},
	} {
		if _, err := NewOutputs(os.Stdout, paths[0], paths[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", paths, err, want)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("checking left %v", left)
	}
}

func TestOnlyIntervalsThatExcludeZeroAreStarred(t *testing.T) {
	for e, want := range map[*metric.Estimate]string{
		nil:                                  "-",
		{Value: 0.1, Low: 0.1, High: 0.1}:    "+0.100",
		{Value: 0.1, Low: 0, High: 0.2}:      "+0.100 (+0.000, +0.200)",
		{Value: -0.2, Low: -0.3, High: -0.1}: "-0.200 (-0.300, -0.100)*",
	} {
		if got := difference(e); got != want {
			t.Errorf("difference(%v) = %q, want %q", e, got, want)
		}
	}
}
