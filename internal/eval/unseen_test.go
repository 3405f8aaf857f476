package eval

import (
	"errors"
	"flag"
	"math"
	"slices"
	"testing"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/eval/metric"
	"rnago/internal/method"
	"rnago/internal/method/mirna"
	"rnago/internal/model"
	"rnago/internal/model/modelfile"
	"rnago/internal/testkit/realdata"
	"rnago/internal/testkit/synthetic"
	"rnago/ontology"
)

var unseenSeeds = flag.Uint64("unseen-seeds", 0, "test unseen miRNAs on the real data with this many splits; each takes minutes")

// Each fold's miRNAs are taken out of the data altogether and the method is trained
// anew. Given by their targets, they must score as they do when only their labels are held out.
func TestUnseenMiRNAsScoreLikeHeldOutOnes(t *testing.T) {
	sources, settings, seeds := writeSources(t, synthetic.Small), method.DefaultSettings(), max(*unseenSeeds, 1)
	if *unseenSeeds > 0 {
		sources = realdata.Path(t, "data/human/sources.yaml")
	} else {
		settings.SetDimensions(16)
	}
	data := load(t, sources)
	dag := data.Ontology
	data.Annotations = slices.DeleteFunc(data.Annotations, func(a labels.Annotation) bool { return dag.Aspect(a.Term) != ontology.BiologicalProcess })
	known := newCurated(data, data.Annotations)
	learn := func(data *source.Dataset) (*method.Input, method.Learned) {
		in := must(method.NewInput(t.Context(), data, settings))
		return in, must(must(lookup(method.Default)(t.Context(), in, settings)).LearnProteins(t.Context(), known.proteins))
	}
	fmax := func(cases []metric.Case[float32]) float64 {
		return must(metric.Assess(t.Context(), metric.NewScope(dag, ontology.BiologicalProcess, false, nil), cases, 0)).Best.F()
	}
	in, learned := learn(data)
	targets := mirna.TargetsIn(in.Network)

	for seed := uint64(1); seed <= seeds; seed++ {
		s := known.crossValidation(MiRNA, seed)
		var unseen [2][]metric.Case[float32] // with and without source tables
		for _, f := range s.folds {
			without, learned := learn(data.Without(source.Ablation{Node: func(node naming.Node) bool { return slices.Contains(f.test, node) }}))
			full := must(model.New(t.Context(), model.Info{}, model.Contents{
				Ontology: dag, Names: data.Names, Network: without.Network, Predictor: must(learned.LearnRNAs(t.Context(), f.rnas)).(model.Predictor),
				Annotations: slices.DeleteFunc(slices.Clone(data.Annotations), func(a labels.Annotation) bool { return known.proteins[a.Node] == nil && f.rnas[a.Node] == nil }),
			}, modelfile.Decoders))
			for i, m := range []*model.Model{full, must(full.Compact())} {
				for _, node := range f.test {
					p, scores := model.Profile{Kind: naming.MiRNA}, make([]float32, m.Terms().Len())
					for _, target := range slices.Concat(targets[node].Strong, targets[node].Weak) {
						p.Partners = append(p.Partners, model.Partner{Node: target, Strong: slices.Contains(targets[node].Strong, target)})
					}
					if _, err := m.PredictNew(t.Context(), p, scores); errors.Is(err, model.ErrNoEvidence) {
						clear(scores)
					} else if err != nil {
						t.Fatal(err)
					}
					unseen[i] = append(unseen[i], metric.Case[float32]{Truth: s.truth.Of(node), Terms: m.Terms().Terms(), Scores: scores})
				}
			}
		}
		heldOut, withTables, withoutTables := fmax(casesOf(must(s.predict(t.Context(), in, learned)))), fmax(unseen[0]), fmax(unseen[1])
		t.Logf("split %d: Fmax %.4f held out, %.4f unseen, %.4f unseen without source tables", seed, heldOut, withTables, withoutTables)
		if math.Abs(heldOut-withTables) > 0.03 {
			t.Error("unseen miRNAs are more than 0.03 from held-out ones")
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
