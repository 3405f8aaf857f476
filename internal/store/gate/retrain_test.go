package gate_test

import (
	"strings"
	"testing"

	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/store/gate"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train"
)

func trained(t *testing.T, sources string, s method.Settings) *model.Model {
	t.Helper()
	m, err := train.Train(t.Context(), sources, method.Default, s)
	must(t, err)
	return m
}

// publish returns the verdict on a candidate in a store whose current model is given.
func publish(t *testing.T, current, candidate *model.Model) gate.Verdict {
	t.Helper()
	verdict, err := gate.Publish(t.Context(), seeded(t, current), candidate, gate.DefaultPolicy())
	must(t, err)
	t.Log("\n", verdict)
	return verdict
}

// A damaged retrain is held and blamed on its file. It is held by its own contents and answers too, which
// is all that there is to go by if the current model, as in format 1, has no sample of its sources' records.
func TestDamagedRetrainsAreHeld(t *testing.T) {
	good, sources := trainingtest.Model(t), trainingtest.Sources(t)
	undocumented := altered(good, func(info *model.Info) { info.Sources = nil })
	for _, test := range []struct {
		file, format string
		change       damage
		symptom      string
	}{
		{"rnas.gaf", "gaf", nil, "annotated miRNAs"},
		{"proteins.gaf", "gaf", keepFirst(0.5), "annotated proteins"},
		{"rnas.gaf", "gaf", shuffleIDs, "miRNAs with the current labels"},
		{"genes.tsv", "matrix", shuffleIDs, "lncRNAs"},
		{"string.txt", "string", keepFirst(0.1), "protein-protein edges"},
		{"mirtarbase.tsv", "mirtarbase", shuffleIDs, "miRNAs"},
		{"miFam.dat", "mirbase-families", nil, "miRNA families"},
	} {
		t.Run(test.file+" "+test.symptom, func(t *testing.T) {
			candidate := trained(t, damaged(t, sources, test.file, test.format, test.change), trainingtest.Settings())
			if v := publish(t, good, candidate); v.Promoted || !strings.HasPrefix(v.Reason, test.file) {
				t.Error("the verdict does not blame the file")
			}
			candidate.Info.Sources = nil
			if v := publish(t, undocumented, candidate); v.Promoted || !strings.Contains(v.Reason, test.symptom) {
				t.Errorf("the verdict does not mention the %s", test.symptom)
			}
		})
	}
}

func TestSoundRetrainsPass(t *testing.T) {
	good, reseeded := trainingtest.Model(t), trainingtest.Settings()
	reseeded.Seed++
	if !publish(t, good, trained(t, trainingtest.Sources(t), reseeded)).Promoted {
		t.Error("a new seed was held")
	}
	grown := synthetic.Small.TimesEdges(2)
	grown.AnnotatedLncRNAs += 8
	sources, err := synthetic.Write(t.TempDir(), grown)
	must(t, err)
	if !publish(t, good, trained(t, sources, trainingtest.Settings())).Promoted {
		t.Error("a larger release was held")
	}
}
