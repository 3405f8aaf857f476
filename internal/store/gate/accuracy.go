package gate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/eval/metric"
	"rnago/internal/model"
	"rnago/ontology"
)

// compareAccuracy measures each kind of RNA on each model's labels, since damage to the labels hides from a test on
// those same labels.
func (p Policy) compareAccuracy(current, candidate *model.Model) (table Table) {
	measured := map[string]bool{} // by the name of the stored benchmark
	for i, reference := range []*model.Model{current, candidate} {
		curated := reference.Labels().InAspect(reference.Ontology, ontology.BiologicalProcess)
		// A model is fitted to its own release's links, so a sound update loses about 0.015 on the older one's labels.
		leeway := 1.0
		if reference == current && current.Info.GORelease != candidate.Info.GORelease {
			leeway = 2
		}
		common := commonTerms(reference.Ontology, current, candidate)
		for node, terms := range curated {
			curated[node] = slices.DeleteFunc(terms, func(t ontology.Term) bool { return !common[t] })
		}
		for _, kind := range rnaKinds {
			rnas := shared(reference, curated.OfKind(reference.Names.Kinds(), kind).Nodes(), current, candidate)
			if len(rnas.inReference) == 0 {
				continue
			}
			fmax := func(m *model.Model, nodes []naming.Node) float64 {
				truth := labels.Set{}
				for i, node := range nodes {
					truth[node] = curated.Of(rnas.inReference[i])
				}
				return metric.ProcessFmax(reference.Ontology, translate(m, reference.Ontology, common), truth)
			}
			cases, benchmark := len(rnas.inReference), strings.ToLower(kind.String())
			measure := fmt.Sprintf("Fmax on %d %ss with the %s labels", cases, kind, [...]string{"current", "new"}[i])
			row := figureRow(measure, fmax(current, rnas.inCurrent), fmax(candidate, rnas.inCandidate), leeway*p.drop(cases))
			row.minor, measured[benchmark] = measured[benchmark], true
			table = append(table, row)
		}
	}
	return append(table, p.compareFigures(current.Info, candidate.Info, measured)...)
}

// compareFigures compares the figures that training stored, but for the benchmarks that were measured afresh.
func (p Policy) compareFigures(current, candidate model.Info, measured map[string]bool) (table Table) {
	for _, before := range current.Figures {
		for _, now := range candidate.Figures {
			if before.Benchmark == now.Benchmark && !measured[now.Benchmark] && before.Method == current.Method && now.Method == candidate.Method {
				table = append(table, figureRow("stored "+now.Benchmark+" Fmax", before.Fmax, now.Fmax, p.drop(min(before.Cases, now.Cases))))
			}
		}
	}
	for _, before := range current.RoleFigures {
		for _, now := range candidate.RoleFigures {
			if before.Benchmark == now.Benchmark && min(before.Cases, now.Cases) > 0 {
				// Each seed holds out other proteins, so allow two standard errors of the difference.
				variance := before.Hit*(1-before.Hit)/float64(before.Cases) + now.Hit*(1-now.Hit)/float64(now.Cases)
				table = append(table, figureRow(now.Benchmark+" hit at five", before.Hit, now.Hit, p.FmaxDrop+2*math.Sqrt(variance)))
			}
		}
	}
	return table
}

// drop widens the limit on a fall in accuracy with the standard error, for fewer cases than there are curated miRNAs.
func (p Policy) drop(cases int) float64 {
	const enough = 250
	return p.FmaxDrop * math.Sqrt(max(1, enough/float64(max(cases, 1))))
}

var rnaKinds = []naming.Kind{naming.MiRNA, naming.LncRNA}
