package gate_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/method"
	"rnago/internal/testkit/realdata"
)

var onRealData = flag.Bool("real", false, "damage the human data and retrain on it; see scripts/gate")

// human returns a copy of the human sources that can be linked to.
func human(t *testing.T) string {
	if !*onRealData {
		t.Skip("this takes minutes; run scripts/gate")
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(realdata.Path(t, "data/human"))))
	return filepath.Join(dir, "sources.yaml")
}

func TestRealSources(t *testing.T) { holdsEveryDamagedFile(t, human(t)) }

func TestRealRetrains(t *testing.T) {
	sources, settings := human(t), method.DefaultSettings()
	current := trained(t, sources, settings)
	for _, test := range []struct {
		file, format string
		change       damage
	}{
		{"goa_human_rna.gaf.gz", "gaf", nil},
		{"gene2go.gz", "gene2go", keepFirst(0.5)},
		{"E-MTAB-2836.tsv.gz", "matrix", shuffleIDs},
		{"string.tsv.gz", "string", keepFirst(0.1)},
	} {
		t.Run(test.file, func(t *testing.T) {
			v := publish(t, current, trained(t, damaged(t, sources, test.file, test.format, test.change), settings))
			if v.Promoted || !strings.HasPrefix(v.Reason, test.file) {
				t.Error("the verdict does not blame the file")
			}
		})
	}
	t.Run("new seed", func(t *testing.T) {
		reseeded := settings
		if reseeded.Seed++; !publish(t, current, trained(t, sources, reseeded)).Promoted {
			t.Error("held")
		}
	})
	t.Run("update", func(t *testing.T) {
		if !publish(t, current, trained(t, "../../model/starter/sources.yaml", settings)).Promoted {
			t.Error("held")
		}
	})
}
