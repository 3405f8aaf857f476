package main

import (
	"slices"
	"strings"
	"testing"

	"rnago/internal/testkit/realdata"
)

// Each table is in the shape that some lab's tool writes.
func TestLabTables(t *testing.T) {
	for file, want := range map[string]struct{ rnas, message string }{
		"affy_names.csv":          {"hsa-miR-21-5p hsa-miR-155-5p hsa-miR-17-3p", "from column 1"},
		"direction_up.csv":        {"NEAT1 MALAT1 H19", `from column 1 ("gene_name")`},
		"gdc_isoforms.txt":        {"hsa-miR-21-5p hsa-miR-122-5p", "from column 6"},
		"mirdeep2_header.tsv":     {"hsa-miR-21-5p hsa-miR-16-5p", "from column 1"},
		"nearest_gene.tsv":        {"HOTAIR PVT1", `from column 1 ("lncRNA")`},
		"rownum_enst.csv":         {"MALAT1 NEAT1 HOTAIR", "from column 2"},
		"salmon_gencode.sf":       {"MALAT1 NEAT1 HOTAIR", "from column 1"},
		"unnamed_last_column.csv": {"hsa-miR-21-5p hsa-miR-155-5p", "from column 3"},
		"affy_probesets.csv":      {"", "no column holds known RNAs"},
		"header_only.csv":         {"", "has no rows"},
		"lnc_mirna_pairs.tsv":     {"", `1 ("lncRNA") and 2 ("miRNA")`},
		"samples_in_rows.csv":     {"", "run across the header"},
		"two_lists.csv":           {"", `1 ("up") and 2 ("down")`},
	} {
		stdout, stderr, err := execute(t.Context(), "", "resolve", "--format", "tsv", "--input", realdata.Path(t, "cases/files/"+file))
		if err != nil {
			stderr += err.Error()
		}
		var rnas []string
		for _, row := range strings.Split(stdout, "\n")[1:] {
			if cells := strings.Split(row, "\t"); len(cells) > 1 && cells[1] != "" {
				rnas = append(rnas, cells[1])
			}
		}
		if got := strings.Join(slices.Compact(rnas), " "); got != want.rnas || !strings.Contains(stderr, want.message) {
			t.Errorf("%s: got %q and %q, want %+v", file, got, stderr, want)
		}
	}
}
