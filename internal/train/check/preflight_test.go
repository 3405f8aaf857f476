package check

import (
	"os"
	"slices"
	"strings"
	"testing"

	"rnago/internal/method"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train"
)

// without writes a synthetic set whose sources.yaml lacks the named files.
func without(t *testing.T, files string) string {
	path, err := synthetic.Write(t.TempDir(), synthetic.Small)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool {
		return slices.ContainsFunc(strings.Fields(files), func(file string) bool { return strings.Contains(line, " "+file) })
	})
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCheckPointsOutEmptyBlocksAndFailsWhereTrainingDoes(t *testing.T) {
	for files, want := range map[string]struct {
		empty int
		fails bool
	}{
		"":                    {},
		"mirnas.csv rnas.gaf": {empty: 1},
		"genes partners":      {empty: 3},
		"string mirtarbase":   {empty: 2},
		"proteins.gaf":        {fails: true},
		"string mirtarbase genes partners mirnas.csv": {empty: 6, fails: true},
	} {
		t.Run("without "+files, func(t *testing.T) {
			sources := without(t, files)
			var out strings.Builder
			_, err := Check(t.Context(), sources, &out)
			if strings.Count(out.String(), "EMPTY") != want.empty || (err != nil) != want.fails {
				t.Errorf("got %v and\n%s", err, &out)
			}
			if _, trainErr := train.Train(t.Context(), sources, method.Default, trainingtest.Settings()); (trainErr != nil) != (err != nil) {
				t.Errorf("check: %v; training: %v", err, trainErr)
			}
		})
	}
}
