package role

import (
	"cmp"
	"flag"
	"slices"
	"testing"

	"rnago/internal/data/labels"
	"rnago/internal/evidence/registry"
	"rnago/internal/evidence/support"
	"rnago/internal/method"
	"rnago/internal/testkit/realdata"
)

var fit = flag.Bool("fit", false, "fit the weights of support on the real data, which takes minutes")

// The weights are those of a grid that give the most hits on nine tenths of the stand-ins, and among ties the least chance.
// The tenth that training reports on takes no part. Co-expression is the unit, and stand-ins have no other kind of evidence.
func TestWeightsAreTheBestForTheStandIns(t *testing.T) {
	if !*fit {
		t.Skip("needs -fit")
	}
	realdata.Path(t, "data/human-2026")
	data, settings := must(registry.Load(t.Context(), "../../model/starter/sources.yaml")), method.DefaultSettings()
	in := must(method.NewInput(t.Context(), data, settings))
	proteins, _ := labels.New(data.Ontology, data.Annotations).Split(data.Kinds)
	var parts []*standIns
	for part := 1; part < 10; part++ {
		parts = append(parts, must(newStandIns(t.Context(), data, in, proteins, settings.Seed, part)))
	}

	type weights struct{ neighbors, tissue float32 }
	used := weights{parts[0].scorer.Weights[support.Neighbors], parts[0].scorer.Weights[support.Tissue]}
	type point struct {
		weights
		hit, chance float64
	}
	var grid []point
	var most float64
	for _, neighbors := range []float32{0, 0.5, 1, 1.25, 1.5, 1.75, 2, 2.5} {
		for _, tissue := range []float32{0, 0.5, 1, 1.5} {
			var hit, chance float64
			for _, s := range parts {
				s.scorer.Weights[support.Neighbors], s.scorer.Weights[support.Tissue] = neighbors, tissue
				f := Measure(data.Ontology, StandIn, must(s.list(t.Context())))
				hit, chance = hit+f.Hit/float64(len(parts)), chance+f.Chance/float64(len(parts))
			}
			t.Logf("neighbours %.2f, tissue %.1f: hit %.4f, chance %.4f", neighbors, tissue, hit, chance)
			grid, most = append(grid, point{weights{neighbors, tissue}, hit, chance}), max(most, hit)
		}
	}
	const tie = 0.0005 // seven stand-ins
	grid = slices.DeleteFunc(grid, func(p point) bool { return p.hit < most-tie })
	if best := slices.MinFunc(grid, func(a, b point) int { return cmp.Compare(a.chance, b.chance) }); best.weights != used {
		t.Errorf("the weights are %+v, but %+v are best", used, best)
	}
}
