package source_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/provenance"
	"rnago/internal/data/source"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/registry"
	"rnago/internal/testkit/realdata"
)

const layoutsManifest = `ontology: $/human/go-basic.obo.gz
names:
  - {file: $/human/hgnc_complete_set.txt.gz, format: hgnc}
  - {file: $/human/ensembl_genes.tsv.gz, format: ensembl}
  - {file: $/human/hsa.gff3, format: mirbase-gff}
  - {file: $/human/aliases.txt.gz, format: mirbase-aliases}
annotations:
  - {file: $/layouts/goa_human.2025-10.head.gaf.gz, format: gaf}
  - {file: $/layouts/goa_human_head.gav21.gaf, format: gaf}
expression:
  - {file: $/layouts/E-MTAB-2836-query-results.tpms.tsv.gz, format: atlas}
interactions:
  - {file: $/layouts/9606.protein.links.v12.0.head.txt.gz, format: string, info: $/layouts/9606.protein.info.v12.0.txt.gz}
  - file: $/layouts/9606.protein.links.detailed.v12.0.head.txt.gz
    format: string
    info: $/layouts/9606.protein.info.v12.0.txt.gz
    min_score: 400
    text_mining: false
  - {file: $/layouts/hsa_MTI.csv.gz, format: mirtarbase}
  - {file: $/layouts/test_mirtarbase.xlsx, format: mirtarbase}
  - {file: $/layouts/interaction_NPInterv4.expr.txt, format: npinter}
`

// The counts come from a separate Python reader with its own name look-up. Where rows used have
// a tolerance, that look-up is simpler: it merges any genes of one symbol, needs the hsa- prefix, knows no LOC, RefSeq or transcript names,
// and does not tell mir from miR.
func TestPublishersLayouts(t *testing.T) {
	manifest := strings.ReplaceAll(layoutsManifest, "$", realdata.Path(t, "data"))
	d, err := registry.Load(t.Context(), writeFiles(t, map[string]string{"sources.yaml": manifest}))
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, d)
	for file, want := range map[string]struct {
		read, used, tolerance int
		dropped               drops
	}{
		"goa_human.2025-10":   {969, 170, 0, drops{source.Uncurated: 795}},
		"gav21":               {6, 1, 0, drops{source.Uncurated: 5}},
		"E-MTAB-2836":         {45946, 32244 + 617, 10, nil}, // and the rows of miRNA genes
		"protein.info":        {19699, 19225, 25, nil},
		"protein.links.v12":   {1000, 992, 0, nil},
		"links.detailed":      {5000, 351, 0, nil},
		"hsa_MTI":             {39110, 36832, 0, drops{source.OtherSpecies: 31, interaction.NonFunctional: 478}},
		"test_mirtarbase":     {10, 4, 0, drops{source.OtherSpecies: 3, source.Repeated: 3}},
		"interaction_NPInter": {3026, 924, 45, nil},
	} {
		got := d.Reports[slices.IndexFunc(d.Reports, func(r provenance.Report) bool { return strings.Contains(r.File, file) })]
		if got.Read != want.read || math.Abs(float64(got.Used-want.used)) > float64(want.tolerance) {
			t.Errorf("%s: read %d and used %d, want %+v", file, got.Read, got.Used, want)
		}
		for reason, count := range want.dropped {
			if got.Dropped[reason] != count {
				t.Errorf("%s: %d dropped as %q, want %d", file, got.Dropped[reason], reason, count)
			}
		}
	}
}
