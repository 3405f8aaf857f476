package gate_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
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

// newer returns sources with the newer releases of the ontology and the annotations, and nothing added.
func newer(t *testing.T) string {
	sources := human(t)
	for _, file := range []string{"go-basic.obo.gz", "gene2go.gz", "goa_human_rna.gaf.gz"} {
		data, err := os.ReadFile(realdata.Path(t, "data/human-2026/"+file))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(filepath.Dir(sources), file), data, 0o600))
	}
	return sources
}

const starterSources = "../../model/starter/sources.yaml"

func TestRealSources(t *testing.T) { holdsEveryDamagedFile(t, human(t), "") }

// This damages the files that only the starter's sources have, with all of those in one folder.
func TestRealStarterSources(t *testing.T) {
	sources := human(t)
	text, err := os.ReadFile(starterSources)
	must(t, err)
	path := regexp.MustCompile(`[./]+shared/data/(human[^/]*)/([^\s,}]+)`)
	for _, match := range path.FindAllStringSubmatch(string(text), -1) {
		data, err := os.ReadFile(realdata.Path(t, "data/"+match[1]+"/"+match[2]))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(filepath.Dir(sources), match[1]+"_"+match[2]), data, 0o600))
	}
	must(t, os.WriteFile(sources, path.ReplaceAll(text, []byte("${1}_${2}")), 0o600))
	holdsEveryDamagedFile(t, sources, "human-2026_")
}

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
	for name, update := range map[string]string{"newer releases": newer(t), "more evidence": starterSources} {
		t.Run(name, func(t *testing.T) {
			if !publish(t, current, trained(t, update, settings)).Promoted {
				t.Error("held")
			}
		})
	}
}
