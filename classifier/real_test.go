package classifier

import (
	"slices"
	"testing"

	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/interaction"
	"rnago/internal/evidence/registry"
	"rnago/internal/numeric/kernel"
	"rnago/internal/testkit/realdata"
)

func TestAgreesWithLIBSVMOnRealTerms(t *testing.T) {
	l := newLIBSVM(t)
	data, err := registry.Load(t.Context(), realdata.Path(t, "data/human/sources.yaml"))
	l.check(err)
	var edges []embedding.Edge
	for _, i := range interaction.Of(data) {
		if data.Kinds[i.A] == naming.Protein && data.Kinds[i.B] == naming.Protein {
			edges = append(edges, embedding.Edge{A: int32(i.A), B: int32(i.B), Weight: i.Weight})
		}
	}
	graph, o := embedding.NewGraph(len(data.Kinds), edges), embedding.DefaultSpectralOptions()
	o.Dimensions, o.Restart.Steps = 64, 2
	vectors, err := embedding.Spectral(t.Context(), graph, o)
	l.check(err)
	for i := range vectors.Rows {
		kernel.Normalize(vectors.Row(i))
	}
	proteins := labels.New(data.Ontology, data.Annotations).Filter(func(node naming.Node) bool { return graph.Degree(int(node)) > 0 })

	for _, name := range []string{"RISC complex", "autophagosome assembly", "angiogenesis", "DNA repair", "kinase activity", "mitochondrion"} {
		term, ok := data.Ontology.Named(name)
		if !ok {
			t.Fatalf("no term is named %q", name)
		}
		var has, lacks, positives []int32
		for _, node := range proteins.Nodes() {
			if proteins.Has(node, term) {
				has, positives = append(has, int32(node)), append(positives, int32(len(has)))
			} else {
				lacks = append(lacks, int32(node))
			}
		}
		examples, queries := slices.Concat(has, lacks[:len(has)]), slices.Concat(has[:10], lacks[len(lacks)-300:])
		t.Run(name, func(t *testing.T) {
			agreeWithLIBSVM(t, kernel.CopyRows(vectors, examples), positives, kernel.CopyRows(vectors, queries), 1, 1)
		})
	}
}
