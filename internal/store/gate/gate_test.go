package gate_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// seeded returns a store whose current model is m.
func seeded(t *testing.T, m *model.Model) *store.Store {
	st, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	if ok, err := gate.Seed(t.Context(), st, m); !ok {
		t.Fatalf("not seeded: %v", err)
	}
	return st
}

func altered(m *model.Model, change func(*model.Info)) *model.Model {
	c := *m
	c.Info.Version, c.Info.Figures = fmt.Sprintf("20260101T000000Z-%012x", 1), slices.Clone(m.Info.Figures)
	c.Info.RoleFigures = slices.Clone(m.Info.RoleFigures)
	change(&c.Info)
	return &c
}

func TestPublish(t *testing.T) {
	good, tooFewWalks := trainingtest.Model(t), trainingtest.Settings()
	tooFewWalks.Walk.Walks, tooFewWalks.Walk.Length = 1, 2
	weak, err := train.Train(t.Context(), trainingtest.Sources(t), method.PmiRGO, tooFewWalks)
	must(t, err)
	bare, err := good.Compact()
	must(t, err)
	twin := altered(good, func(*model.Info) {})
	withFigure := func(m *model.Model, fmax float64) *model.Model {
		c := *m
		c.Info.Figures = []model.Figure{{Benchmark: "protein", Method: m.Info.Method, Cases: 1000, Fmax: fmax}}
		return &c
	}
	for name, test := range map[string]struct {
		current, candidate *model.Model
		promotion          gate.Promotion
		promoted           bool
		reason             string
	}{
		"equal":                  {good, twin, gate.Gated, true, "passed"},
		"better":                 {weak, good, gate.Gated, true, "passed"},
		"worse":                  {good, weak, gate.Gated, false, "Fmax on 80 miRNAs"},
		"worse than the starter": {bare, weak, gate.Gated, false, "Fmax on"},
		"as good as the starter": {bare, twin, gate.Gated, true, "passed"},
		"the starter":            {good, bare, gate.Gated, false, "lacks the source tables"},
		"a newer starter":        {bare, altered(bare, func(*model.Info) {}), gate.Gated, true, "passed"},
		"names fewer roles":      {good, altered(good, func(i *model.Info) { i.RoleFigures[0].Hit /= 4 }), gate.Gated, false, "stand-in hit at five"},
		"no support":             {good, trainingtest.ModelOf(t, method.PmiRGO), gate.Gated, false, "with a supported term"},
		"a lower stored figure":  {withFigure(good, 0.5), withFigure(twin, 0.47), gate.Gated, false, "stored protein Fmax"},
		"lost 5% of miRNAs":      {good, altered(good, func(i *model.Info) { i.MiRNAs = i.MiRNAs * 95 / 100 }), gate.Gated, false, "of its miRNAs"},
		"lost every lncRNA":      {good, altered(good, func(i *model.Info) { i.LncRNAs = 0 }), gate.Gated, false, "100% of its lncRNAs"},
		"lost one miRNA":         {good, altered(good, func(i *model.Info) { i.MiRNAs-- }), gate.Gated, true, "passed"},
		"worse, but forced":      {good, weak, gate.Always, true, "always"},
		"equal, but only to add": {good, twin, gate.Never, false, "never"},
	} {
		t.Run(name, func(t *testing.T) {
			st, policy := seeded(t, test.current), gate.DefaultPolicy()
			policy.Promotion = test.promotion
			verdict, err := gate.Publish(t.Context(), st, test.candidate, policy)
			if err != nil || verdict.Promoted != test.promoted || !strings.Contains(verdict.Reason, test.reason) {
				t.Fatalf("%v, %v", verdict, err)
			}
			m, err := st.Manifest(t.Context())
			if err != nil || len(m.Versions) != 2 || m.Versions[1].Note != verdict.Reason || (m.Current == verdict.Version) != test.promoted {
				t.Errorf("%+v, %v", m, err)
			}
		})
	}
}

func TestDamagedCurrentModelIsNoPass(t *testing.T) {
	m := trainingtest.Model(t)
	st := seeded(t, m)
	current, err := st.Find(t.Context(), "")
	must(t, err)
	must(t, os.Truncate(filepath.Join(st.Location(), "models", current.File), 10))
	if verdict, err := gate.Publish(t.Context(), st, altered(m, func(*model.Info) {}), gate.DefaultPolicy()); err != nil || verdict.Promoted {
		t.Errorf("%v, %v", verdict, err)
	}
}

func TestAModelThatDoesNotDecodeIsNotStored(t *testing.T) {
	m := trainingtest.Model(t)
	st, policy := seeded(t, m), gate.DefaultPolicy()
	policy.Promotion = gate.Always
	_, err := gate.Publish(t.Context(), st, altered(m, func(info *model.Info) { info.Version = "unreadable" }), policy)
	if after, _ := st.Manifest(t.Context()); !errors.Is(err, model.ErrCorrupt) || after.Revision != 1 {
		t.Errorf("%v, revision %d", err, after.Revision)
	}
}

func TestSeedLeavesAStoreWithAModelAlone(t *testing.T) {
	m := trainingtest.Model(t)
	st := seeded(t, m)
	ok, err := gate.Seed(t.Context(), st, altered(m, func(*model.Info) {}))
	if after, _ := st.Manifest(t.Context()); ok || err != nil || after.Revision != 1 {
		t.Errorf("%t, %v, revision %d", ok, err, after.Revision)
	}
}
