package query

import (
	"fmt"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/model/starter"
	"rnago/ontology"
)

// BenchmarkStarter times the answers that are computed when asked.
func BenchmarkStarter(b *testing.B) {
	m, err := starter.Model()
	if err != nil {
		b.Fatal(err)
	}
	m.Warm()
	e := New(m)
	proteins, lncRNAs := e.names(m.OfKind(naming.Protein)), m.OfKind(naming.LncRNA)
	b.Run("new miRNA with 2,000 targets, 200 strong", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			targets := proteins[i*2000%(len(proteins)-2000):][:2000]
			n := NewRNA{Kind: naming.MiRNA, Partners: targets, StrongPartners: targets[:200]}
			if _, _, err := e.AnnotateNew(b.Context(), n, DefaultSelection); err != nil {
				b.Fatal(err)
			}
		}
	})
	for _, limit := range []int{25, 1000} {
		b.Run(fmt.Sprint("ranking of ", limit), func(b *testing.B) {
			position := must(e.FindTerm("angiogenesis"))
			for b.Loop() {
				must(e.Rank(b.Context(), position, 0, limit))
			}
		})
	}
	for kind, size := range map[naming.Kind]int{naming.MiRNA: 20, naming.LncRNA: 2000} {
		b.Run(fmt.Sprintf("enrichment of %d %ss", size, kind), func(b *testing.B) {
			ids := e.names(m.OfKind(kind)[:size])
			for b.Loop() {
				enrich(b, e, EnrichRequest{IDs: ids})
			}
		})
	}
	for _, aspect := range []ontology.Aspect{ontology.BiologicalProcess, ontology.MolecularFunction, ontology.CellularComponent} {
		b.Run("lncRNA in "+m.Ontology.AspectName(aspect), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				e.Annotate(lncRNAs[i%len(lncRNAs)], Selection{Aspects: 1 << aspect, MinScore: -1})
			}
		})
	}
}
