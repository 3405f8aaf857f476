package gate_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/provenance"
	"rnago/internal/data/table"
	"rnago/internal/evidence/registry"
	"rnago/internal/store/gate"
	"rnago/internal/testkit/trainingtest"
)

// A damage returns a damaged copy of the text of a file in some format.
type damage func(text, format string) string

// keepFirst cuts a file between two rows.
func keepFirst(share float64) damage {
	return func(text, _ string) string {
		return text[:strings.LastIndexAny(text[:int(share*float64(len(text)))], "\r\n")+1]
	}
}

// shuffleIDs sorts one column apart from the others, as a slip in a spreadsheet does.
func shuffleIDs(text, format string) string {
	pattern, ok := map[string]string{
		"obo": `\nname: .*`, "hgnc": `ENSG\d+`, "mirbase-gff": `Name=hsa-mi[rR][^;\s]+`, "mirbase-families": `MI\d{7}`,
		"gaf": `GO:\d{7}`, "gene2go": `GO:\d{7}`, "mirbase-mature": `MIMAT\d+`, "orthologs": `ENSG\d+`,
		"mirtarbase": `hsa-[\w-]+`, "targetscan": `\t[ACGU]{7}\t`,
	}[format]
	if !ok {
		pattern = `[\r\n][^\t, \r\n]+` // the first cell
	}
	id := regexp.MustCompile(pattern)
	ids := id.FindAllString(text, -1)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return id.ReplaceAllStringFunc(text, func(string) (next string) {
		next, ids = ids[0], ids[1:]
		return next
	})
}

// damaged returns a copy of the sources in which one file is damaged or, for a nil damage, no longer listed.
func damaged(t *testing.T, sources, file, format string, change damage) string {
	t.Helper()
	if change == nil {
		listing := regexp.MustCompile(`.*file: ` + regexp.QuoteMeta(file) + `.*\n`)
		return damaged(t, sources, filepath.Base(sources), "", func(text, _ string) string { return listing.ReplaceAllString(text, "") })
	}
	from, to := filepath.Dir(sources), t.TempDir()
	entries, err := os.ReadDir(from)
	must(t, err)
	for _, entry := range entries {
		if entry.Name() != file {
			must(t, os.Link(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
		}
	}
	packed, err := os.Open(filepath.Join(from, file))
	must(t, err)
	defer packed.Close()
	unpacked, err := table.Text(packed, table.Options{})
	must(t, err)
	defer unpacked.Close()
	text, err := io.ReadAll(unpacked)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(to, file), []byte(change(string(text), format)), 0o600))
	return filepath.Join(to, filepath.Base(sources))
}

func reports(t *testing.T, sources string) []provenance.Report {
	t.Helper()
	data, err := registry.Load(t.Context(), sources)
	must(t, err)
	return data.Reports
}

// holdsEveryDamagedFile wants each damage to each file with the prefix either refused by the reader or blamed on that file.
func holdsEveryDamagedFile(t *testing.T, sources, prefix string) {
	sound := reports(t, sources)
	listed, err := os.ReadFile(sources)
	must(t, err)
	for _, source := range sound {
		for name, change := range map[string]damage{"cut": keepFirst(0.5), "shuffled": shuffleIDs, "left out": nil} {
			// An entry can be left out only if it is one line of its own.
			if !strings.HasPrefix(source.File, prefix) || change == nil && !bytes.Contains(listed, []byte("{file: "+source.File)) {
				continue
			}
			t.Run(source.File+" "+name, func(t *testing.T) {
				data, err := registry.Load(t.Context(), damaged(t, sources, source.File, source.Format, change))
				if err != nil {
					t.Logf("refused: %.150s", err)
					return
				}
				faults := gate.DefaultPolicy().CompareSources(sound, data.Reports).Faults()
				if t.Log(faults); !strings.HasPrefix(faults, source.File+" ") {
					t.Error("the first fault does not name the file")
				}
			})
		}
	}
}

func TestEveryDamagedFileIsNamed(t *testing.T) { holdsEveryDamagedFile(t, trainingtest.Sources(t), "") }

func TestSourcesAreMatchedAcrossUpdates(t *testing.T) {
	sources := trainingtest.Sources(t)
	sound := reports(t, sources)
	shuffled := reports(t, damaged(t, sources, "genes.tsv", "matrix", shuffleIDs))
	edit := func(reports []provenance.Report, file string, change func(*provenance.Report)) []provenance.Report {
		reports = slices.Clone(reports)
		change(&reports[slices.IndexFunc(reports, func(r provenance.Report) bool { return r.File == file })])
		return reports
	}
	for name, test := range map[string]struct {
		after []provenance.Report
		fault string
	}{
		"moved":                 {edit(sound, "genes.tsv", func(r *provenance.Report) { r.File = "2027/tpm.tsv" }), ""},
		"a little smaller":      {edit(sound, "genes.tsv", func(r *provenance.Report) { r.SHA256, r.Used = "", r.Used*95/100 }), ""},
		"filtered":              {edit(sound, "rnas.gaf", func(r *provenance.Report) { r.SHA256, r.Read = "", r.Read/2 }), ""},
		"cut among unused rows": {edit(sound, "rnas.gaf", func(r *provenance.Report) { r.SHA256, r.Read, r.Used = "", r.Read/2, r.Used-9 }), "rnas.gaf lost 50%"},
		"GO retired terms":      {edit(sound, "go.obo", func(r *provenance.Report) { r.SHA256, r.Used = "", r.Used*88/100 }), ""},
		"another data set":      {edit(shuffled, "genes.tsv", func(r *provenance.Report) { r.File, r.Read = "atlas.tsv", r.Read+9 }), ""},
		"another format":        {edit(sound, "proteins.gaf", func(r *provenance.Report) { r.File, r.Format = "gene2go", "gene2go" }), ""},
		"packed and shuffled":   {edit(shuffled, "genes.tsv", func(r *provenance.Report) { r.File += ".gz" }), "genes.tsv.gz has only"},
		"renamed and shuffled":  {edit(shuffled, "genes.tsv", func(r *provenance.Report) { r.File = "new.tsv" }), "new.tsv has only"},
		"renamed and cut":       {edit(shuffled, "genes.tsv", func(r *provenance.Report) { r.File, r.Read, r.Used = "new.tsv", 9, 9 }), "new.tsv lost"},
	} {
		if got := gate.DefaultPolicy().CompareSources(sound, test.after).Faults(); !strings.HasPrefix(got, test.fault) || got != "" && test.fault == "" {
			t.Errorf("%s: got the faults %q, want %q", name, got, test.fault)
		}
	}
}
