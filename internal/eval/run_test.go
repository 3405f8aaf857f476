package eval

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/eval/metric"
	"rnago/internal/evidence/registry"
	"rnago/internal/method"
	"rnago/internal/method/baseline"
	"rnago/internal/testkit/realdata"
	"rnago/internal/testkit/synthetic"
)

func writeSources(t *testing.T, size synthetic.Options) string {
	t.Helper()
	sources, err := synthetic.Write(t.TempDir(), size)
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func load(t *testing.T, sources string) *source.Dataset {
	t.Helper()
	data, err := registry.Load(t.Context(), sources)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func quickPlan(methods []method.Name, benchmarks ...Benchmark) Plan {
	settings := method.DefaultSettings()
	settings.SetDimensions(16)
	settings.Network.Neighbors = 5
	settings.Walk.Walks, settings.Walk.Length, settings.Walk.Window = 5, 20, 4
	settings.DNGR.Hidden, settings.DNGR.Batch, settings.DNGR.Restart.Keep = []int{32}, 32, 64
	return Plan{Methods: methods, Settings: settings, Benchmarks: benchmarks, Seeds: []uint64{1}, Networks: []Network{Full}}
}

func mustRun(t *testing.T, data *source.Dataset, plan Plan) *Results {
	t.Helper()
	results, err := Run(t.Context(), data, plan)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func rowOf(t *testing.T, results *Results, benchmark Benchmark, c Variant) Row {
	t.Helper()
	i := slices.IndexFunc(results.Rows, func(row Row) bool { return row.Key == Key{benchmark, "biological_process", c} })
	if i < 0 {
		t.Fatalf("no row for %s on %s", c, benchmark)
	}
	return results.Rows[i]
}

func onFull(name method.Name) Variant { return Variant{Method: name, Network: Full} }

// This is the control for the test on shuffled labels.
func TestEveryMethodFindsPlantedModules(t *testing.T) {
	size := synthetic.Small
	size.AnnotatedLncRNAs = size.LncRNAs
	results := mustRun(t, load(t, writeSources(t, size)), quickPlan(MethodNames(), LncRNA))
	for _, name := range MethodNames() {
		if auc := rowOf(t, results, LncRNA, onFull(name)).TermAUC.Value; !onFull(name).IsBaseline() && auc < 0.6 {
			t.Errorf("%s: term AUC %.3f", name, auc)
		}
	}
}

func TestFoldsTestEachRNAOnceAndKeepFamiliesTogether(t *testing.T) {
	data := load(t, writeSources(t, synthetic.Small))
	known := newCurated(data, data.Annotations)
	s := known.crossValidation(MiRNA, 1)
	var tested []naming.Node
	for _, f := range s.folds {
		tested = append(tested, f.test...)
		if len(f.rnas)+len(f.test) != len(known.rnas) || len(f.test) < 12 || len(f.test) > 20 {
			t.Errorf("a fold tests %d and trains on %d of %d RNAs", len(f.test), len(f.rnas), len(known.rnas))
		}
		for _, node := range f.test {
			if slices.ContainsFunc(f.rnas.Nodes(), func(n naming.Node) bool { return known.family(n) == known.family(node) }) {
				t.Errorf("%s is tested after training on its family", data.Names.Name(node))
			}
		}
	}
	if slices.Sort(tested); len(s.folds) != 5 || !slices.Equal(tested, s.truth.Nodes()) {
		t.Errorf("%d folds test %v", len(s.folds), tested)
	}
	if slices.Equal(s.folds[0].test, known.crossValidation(MiRNA, 2).folds[0].test) {
		t.Error("two seeds give the same fold")
	}
}

func TestStandInsHaveOnlyALncRNAsEvidence(t *testing.T) {
	data := load(t, writeSources(t, synthetic.Small))
	plan := quickPlan(nil, StandIn)
	dataVariants, err := plan.dataVariants(data, newCurated(data, data.Annotations), Full)
	if err != nil {
		t.Fatal(err)
	}
	w := dataVariants[0]
	in, err := w.input(t.Context(), Full, plan.Settings)
	if err != nil {
		t.Fatal(err)
	}
	var coexpressed, bound int
	binds := in.Network.From(network.Interaction)
	for _, e := range in.Network.Edges {
		switch {
		case !contains(w.standIns, e.A) && !contains(w.standIns, e.B):
		case e.Strong || binds(e) && e.Block != network.LncRNAMiRNA:
			t.Fatalf("a stand-in keeps %+v", e)
		case binds(e):
			bound++
		default:
			coexpressed++
		}
	}
	lncRNAs := w.trials[0].splits[0].folds[0].rnas.OfKind(in.Kinds, naming.LncRNA)
	if coexpressed == 0 || bound == 0 || len(lncRNAs) > 0 || data.Kinds[w.standIns[0]] != naming.Protein {
		t.Errorf("%d co-expression edges, %d miRNA edges, %d labelled lncRNAs", coexpressed, bound, len(lncRNAs))
	}
}

func TestAblationsRemoveWhatTheyName(t *testing.T) {
	w := dataVariant{data: load(t, writeSources(t, synthetic.Small))}
	inputOf := func(n Network) *method.Input {
		in, err := w.input(t.Context(), n, quickPlan(nil).Settings)
		if err != nil {
			t.Fatal(err)
		}
		return in
	}
	full := inputOf(Full).Network
	for n, gone := range map[Network][]network.Block{
		NoPPI:     {network.ProteinProtein},
		NoMiRNAs:  {network.MiRNAProtein, network.LncRNAMiRNA, network.MiRNAMiRNA},
		NoLncRNAs: {network.LncRNAProtein, network.LncRNAMiRNA, network.LncRNALncRNA},
		NoStrong:  nil,
	} {
		reduced := inputOf(n).Network
		for block := range network.Blocks {
			want := full.Count(block)
			if slices.Contains(gone, block) {
				want = 0
			}
			if got := reduced.Count(block); got != want || full.Count(block) == 0 {
				t.Errorf("%s has %d edges in block %v, want %d", n, got, block, want)
			}
		}
		if strong := slices.ContainsFunc(reduced.Edges, func(e network.Edge) bool { return e.Strong }); strong != (n == NoPPI || n == NoLncRNAs) {
			t.Errorf("%s has strong edges: %v", n, strong)
		}
	}
}

func TestRunReportsSeedsSweepAndAblations(t *testing.T) {
	plan := quickPlan([]method.Name{method.PmiRGO}, MiRNA, Protein)
	plan.Seeds, plan.Sweep, plan.Networks, plan.Resamples = []uint64{3, 4}, []int{4, 16}, Networks, 50
	plan.Studies = []string{"miR-1-5p"}
	results := mustRun(t, load(t, writeSources(t, synthetic.Small)), plan)

	row := rowOf(t, results, MiRNA, Variant{method.PmiRGO, NoPPI, 4})
	if len(row.Seeds) != 2 || row.Seeds[1].Seed != 4 || math.Abs(row.Fmax.Value-(row.Seeds[0].Fmax.Value+row.Seeds[1].Fmax.Value)/2) > 1e-9 {
		t.Errorf("mean Fmax %v of the seeds %+v", row.Fmax, row.Seeds)
	}
	// The other dimension and three baselines on its network, and itself on three others.
	if len(row.Versus) != 7 {
		t.Errorf("%d comparisons, want 7", len(row.Versus))
	}
	for _, c := range row.Versus {
		if want := row.Fmax.Value - rowOf(t, results, MiRNA, c.Variant).Fmax.Value; math.Abs(c.Fmax.Value-want) > 1e-9 {
			t.Errorf("Fmax minus that of %s = %v, want %v", c.Variant, c.Fmax.Value, want)
		}
	}
	if row.Fmax.Value == rowOf(t, results, MiRNA, Variant{method.PmiRGO, NoPPI, 16}).Fmax.Value {
		t.Error("the dimensions make no difference")
	}
	if slices.ContainsFunc(results.Rows, func(row Row) bool { return row.Benchmark == MiRNA && row.Network == NoMiRNAs }) {
		t.Error("miRNAs are tested on the network without them")
	}
	if study := results.Studies[0]; study.RNA != "hsa-miR-1-5p" || !slices.ContainsFunc(study.Terms[:3], func(s StudiedTerm) bool { return s.Curated }) {
		t.Errorf("case study = %+v", study)
	}
}

func TestQuickAgreesWithRun(t *testing.T) {
	data := load(t, writeSources(t, synthetic.Small))
	const name = "enrichment"
	plan := quickPlan([]method.Name{name}, MiRNA, LncRNA)
	plan.Resamples = metric.DefaultResamples
	results, known := mustRun(t, data, plan), newCurated(data, data.Annotations)

	in, err := method.NewInput(t.Context(), data, plan.Settings)
	if err != nil {
		t.Fatal(err)
	}
	embedded, err := lookup(name)(t.Context(), in, plan.Settings)
	if err != nil {
		t.Fatal(err)
	}
	learned, err := embedded.LearnProteins(t.Context(), known.proteins)
	if err != nil {
		t.Fatal(err)
	}
	figures, err := Quick(t.Context(), in, learned, known.proteins, known.rnas, name, 1)
	if err != nil || len(figures) != 8 {
		t.Fatalf("%d figures, error %v", len(figures), err)
	}
	for _, f := range figures {
		want := rowOf(t, results, Benchmark(f.Benchmark), onFull(method.Name(f.Method)))
		if (metric.Estimate{Value: f.Fmax, Low: f.FmaxLow, High: f.FmaxHigh}) != *want.Fmax || f.MatchedAUC != valueOrZero(want.MatchedAUC) {
			t.Errorf("figure %+v, want %+v", f, want.Fmax)
		}
	}
}

func TestUserSetIsTheTruthAndIsWithheld(t *testing.T) {
	sources := writeSources(t, synthetic.Small)
	data, path := load(t, sources), filepath.Join(t.TempDir(), "set.csv")
	editFile(t, path, func(string) string {
		return "miRNA;GO\nmiR-1-5p;GO:1000009\nL1ALIAS;GO:1000010\nhsa-mir-2;GO:1000009\nPROT1;GO:1000009\nLNC2;GO:3000000\n"
	})
	plan := quickPlan(nil)
	var err error
	if plan.TestSet, err = ReadTestSet(path, data); err != nil {
		t.Fatal(err)
	}
	results := mustRun(t, data, plan)
	if row := rowOf(t, results, UserSet, onFull(baseline.RNAFrequency)); row.Cases != 2 {
		t.Errorf("%d cases, want 2", row.Cases)
	}
	// Of 96 annotated RNAs go one lncRNA and both arms of two precursors.
	for _, want := range []string{"which arm", "line 5", "obsolete", "91 annotated RNAs"} {
		if !strings.Contains(strings.Join(results.Notes, " "), want) {
			t.Errorf("notes %q lack %q", results.Notes, want)
		}
	}
}

func TestDateSplit(t *testing.T) {
	sources := writeSources(t, synthetic.Small)
	data := load(t, sources)
	date := time.Date(2022, 6, 15, 0, 0, 0, 0, time.UTC)
	tr, err := dateTrial(data, newCurated(data, data.Annotations), date)
	if err != nil {
		t.Fatal(err)
	}
	f := tr.splits[0].folds[0]
	for _, a := range data.Annotations { // each synthetic node has one date
		trained, tested := tr.proteins.Of(a.Node) != nil || f.rnas.Of(a.Node) != nil, contains(f.test, a.Node)
		if trained != a.Date.Before(date) || tested != (!trained && data.Kinds[a.Node] != naming.Protein) {
			t.Fatalf("%s of %v: trained on %v, tested %v", data.Names.Name(a.Node), a.Date, trained, tested)
		}
	}

	plan := quickPlan(nil)
	plan.Date = date
	if row := rowOf(t, mustRun(t, data, plan), DateSplit, onFull(baseline.RNAFrequency)); row.Cases != len(f.test) {
		t.Errorf("%d cases, want %d", row.Cases, len(f.test))
	}
	addGene2GO(t, sources, "GO:1000009", 1)
	if _, err := Run(t.Context(), load(t, sources), plan); err == nil || !strings.Contains(err.Error(), "no date in gene2go") {
		t.Errorf("with gene2go: error = %v", err)
	}
}

func TestFaultyPlans(t *testing.T) {
	data := load(t, writeSources(t, synthetic.Small))
	for want, spoil := range map[string]func(*Plan){
		`unknown method "magic"`:   func(p *Plan) { p.Methods = []method.Name{"magic"} },
		"unknown benchmark":        func(p *Plan) { p.Benchmarks = []Benchmark{UserSet} },
		"seed 1 is given twice":    func(p *Plan) { p.Seeds = []uint64{1, 1} },
		"must be positive":         func(p *Plan) { p.Sweep = []int{0} },
		"resamples must be":        func(p *Plan) { p.Resamples = -1 },
		"nothing to evaluate":      func(p *Plan) { p.Networks = []Network{NoMiRNAs} },
		"case study":               func(p *Plan) { p.Studies = []string{"PROT1"} },
		"no protein was annotated": func(p *Plan) { p.Date = time.Unix(0, 0) },
	} {
		plan := quickPlan(nil, MiRNA)
		spoil(&plan)
		if _, err := Run(t.Context(), data, plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, data, quickPlan(nil, MiRNA)); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: error = %v", err)
	}
}

// The expected figures are those of an independent prototype in Python.
func TestBaselinesOnHumanData(t *testing.T) {
	results := mustRun(t, load(t, realdata.Path(t, "data/human/sources.yaml")), quickPlan(nil, MiRNA))
	for name, want := range map[method.Name][2]float64{baseline.ProteinFrequency: {0.297, 0.214}, baseline.RNAFrequency: {0.569, 0.568}} {
		row := rowOf(t, results, MiRNA, onFull(name))
		if math.Abs(row.Fmax.Value-want[0]) > 0.005 || math.Abs(row.WeightedFmax.Value-want[1]) > 0.005 || row.MatchedAUC.Value != 0.5 {
			t.Errorf("%s: Fmax %v, weighted %v, matched AUC %v; want %v and 0.5", name, row.Fmax, row.WeightedFmax, row.MatchedAUC, want)
		}
	}
}
