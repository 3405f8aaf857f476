package main

import (
	"context"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"rnago/internal/testkit/trainingtest"
)

func TestAnInterruptedTrainLeavesNoStore(t *testing.T) {
	location := filepath.Join(t.TempDir(), "models")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := execute(ctx, "", "train", "--sources", trainingtest.Sources(t), "--store", location)
	if _, missing := os.Stat(location); err == nil || missing == nil {
		t.Errorf("train returned %v; looking for the store gave %v", err, missing)
	}
}

func TestLIBSVMGivesATrainedModelsScores(t *testing.T) {
	dir := t.TempDir()
	location := filepath.Join(dir, "models")
	summary := mustExecute(t, "train", "--sources", trainingtest.Sources(t), "--store", location, "--method", "pmirgo", "--dimensions", "16", "--walks", "2")
	for _, want := range []string{"proteins.gaf", "rna-frequency", "is now current"} {
		if !strings.Contains(summary, want) {
			t.Errorf("the summary lacks %q:\n%s", want, summary)
		}
	}
	if _, err := exec.LookPath("svm-predict"); err != nil {
		t.Skip("svm-predict is not installed")
	}

	// Without ancestors, the best term's score is its own SVM's.
	best := strings.Fields(mustExecute(t, "annotate", "--store", location, "--format", "cafa", "--all", "--ancestors=false", "--limit", "1", "LNC1"))
	query := "0"
	for i, value := range strings.Fields(mustExecute(t, "export", "vectors", "--store", location, "LNC1"))[3:] {
		query += " " + strconv.Itoa(i+1) + ":" + value
	}
	for name, text := range map[string]string{"query": query + "\n", "svm": mustExecute(t, "export", "svm", "--store", location, best[1])} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	predict := exec.CommandContext(t.Context(), "svm-predict", "-q", "-b", "1", "query", "svm", "/dev/stdout")
	predict.Dir = dir
	out, err := predict.Output()
	fields := strings.Fields(string(out)) // labels 1 -1, then the prediction and both probabilities
	if err != nil || len(fields) != 6 {
		t.Fatalf("svm-predict printed %q: %v", out, err)
	}
	theirs, _ := strconv.ParseFloat(fields[4], 64)
	if ours, _ := strconv.ParseFloat(best[2], 64); ours == 0 || math.Abs(ours-theirs) > 0.005 {
		t.Errorf("we score %s at %v, LIBSVM at %v", best[1], ours, theirs)
	}
}
