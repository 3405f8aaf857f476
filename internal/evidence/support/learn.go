package support

import (
	"maps"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/ontology"
)

// Learn returns the scorer for some RNAs' evidence. It gives support to those of the candidate terms, which ascend, that are
// specific processes. Of the annotations it uses only the proteins', and of the network only their interactions.
func Learn(dag *ontology.DAG, candidates []ontology.Term, annotations []labels.Annotation, net *network.Network, rnas []RNA) *Scorer {
	s := &Scorer{Parameters: Parameters{
		// A test of package role fits the neighbours and the tissue against co-expression, on stand-ins, which have no targets.
		Weights:     map[Kind]float32{Coexpression: 1.2, Neighbors: 1.75, Tissue: 0.5, PredictedTargets: 0.8},
		Pseudocount: 0.1,
		Levels:      Levels{Low: 1.2, Medium: 3, High: 5},
	}}
	s.annotate(dag, candidates, annotations, net.Kinds)
	s.weighAnnotations(net)
	s.countRates(rnas)
	return s.derive()
}

// Reach returns the terms with all that they reach over is_a, part_of and regulates links, ascending.
func Reach(dag *ontology.DAG, terms []ontology.Term) []ontology.Term {
	for reached := dag.Closure(terms); ; {
		more := slices.Clone(reached)
		for _, term := range reached {
			for _, link := range dag.Regulates(term) {
				if _, ok := slices.BinarySearch(reached, link.Target); !ok {
					more = append(more, link.Target)
				}
			}
		}
		if len(more) == len(reached) {
			return reached
		}
		reached = dag.Closure(more)
	}
}

// annotate chooses the terms, and gives each protein its own with the number of records for each. A regulator counts towards
// the process that it regulates, and "regulation of" terms are left out, since the evidence names a process but no direction.
func (s *Scorer) annotate(dag *ontology.DAG, candidates []ontology.Term, annotations []labels.Annotation, kinds []naming.Kind) {
	const fewest, most = 10, 750 // proteins
	reach, records := map[ontology.Term][]ontology.Term{}, make([]map[ontology.Term]int, len(kinds))
	counts := make([]int, dag.Len())
	for _, a := range annotations {
		if kinds[a.Node] != naming.Protein || dag.Aspect(a.Term) != ontology.BiologicalProcess {
			continue
		}
		if reach[a.Term] == nil {
			reach[a.Term] = Reach(dag, []ontology.Term{a.Term})
		}
		if records[a.Node] == nil {
			records[a.Node] = map[ontology.Term]int{}
		}
		for _, term := range reach[a.Term] {
			if records[a.Node][term]++; records[a.Node][term] == 1 {
				counts[term]++
			}
		}
	}
	for _, term := range candidates {
		regulation := len(dag.Regulates(term)) > 0 || strings.Contains(dag.Name(term), "regulation of")
		if fewest <= counts[term] && counts[term] <= most && !regulation && !dag.IsRoot(term) && len(s.terms) <= math.MaxUint16 {
			s.terms = append(s.terms, term)
		}
	}
	rows := &s.annotations
	rows.starts = make([]int32, len(kinds)+1)
	for node, own := range records {
		for _, term := range slices.Sorted(maps.Keys(own)) {
			if column, ok := slices.BinarySearch(s.terms, term); ok {
				rows.columns, rows.bytes = append(rows.columns, uint16(column)), append(rows.bytes, uint8(min(own[term], math.MaxUint8)))
			}
		}
		rows.starts[node+1] = int32(len(rows.columns))
	}
}

// weighAnnotations turns the counts of records into weights. A protein's term weighs more if it has been recorded
// several times, and if its binding partners share it. That tells its main work from the side effects that one paper saw.
func (s *Scorer) weighAnnotations(net *network.Network) {
	const least, forRecords, forSharing = 0.3, 0.4, 0.3
	partners, binds := make([][]naming.Node, len(net.Kinds)), net.From(network.Interaction)
	for _, e := range net.Edges {
		if binds(e) && s.termCount(e.A) > 0 && s.termCount(e.B) > 0 {
			partners[e.A], partners[e.B] = append(partners[e.A], e.B), append(partners[e.B], e.A)
		}
	}
	shared := make([]float32, len(s.terms))
	for node := range partners {
		columns, centrality := s.annotations.row(node)
		for _, column := range columns {
			shared[column] = 0
		}
		for _, partner := range partners[node] {
			theirs, _ := s.annotations.row(int(partner))
			for _, column := range theirs {
				shared[column]++
			}
		}
		for i, column := range columns {
			const steps = 15 // few distinct values compress well
			weight := least + forRecords*(1-1/float32(centrality[i])) + forSharing*sqrt(shared[column]/float32(len(partners[node])+2))
			centrality[i] = uint8(weight*steps+0.5) * (math.MaxUint8 / steps)
		}
	}
}

// countRates finds the rate of each term among all proteins, and for each kind of targets the mean of
// that and its rate among all miRNAs' targets: those are much studied, but they are also what miRNAs really act on.
func (s *Scorer) countRates(rnas []RNA) {
	nodes := s.nodes()
	ratesOf := func(weight func(naming.Node) float32) (rates []float32, total float32) {
		proteins := make([]Protein, nodes)
		for node := range naming.Node(nodes) {
			proteins[node] = Protein{Node: node, Weight: weight(node)}
		}
		rates = make([]float32, len(s.terms))
		total = s.observe(rates, proteins, nil)
		for column := range rates {
			rates[column] /= total
		}
		return rates, total
	}
	var annotated float32
	s.rates, annotated = ratesOf(func(naming.Node) float32 { return 1 })
	s.targetRates = map[Kind][]float32{}
	for _, kind := range []Kind{ValidatedTargets, PredictedTargets} {
		weights, total := make([]float32, nodes), float32(0)
		for _, rna := range rnas {
			for _, a := range rna.Associations {
				if a.Kind != kind || rna.Kind != naming.MiRNA {
					continue
				}
				for _, p := range a.Proteins {
					weights[p.Node], total = weights[p.Node]+p.Weight, total+p.Weight
				}
			}
		}
		if total > 0 {
			s.targetRates[kind], _ = ratesOf(func(n naming.Node) float32 { return weights[n] + total/annotated })
		}
	}
	s.setPrior(annotated)
}

func (s *Scorer) setPrior(annotated float32) {
	const usualSize, exponent, pseudoProteins = 60, -0.12, 6
	for _, rate := range s.rates {
		s.prior = append(s.prior, float32(math.Pow(float64((rate*annotated+pseudoProteins)/usualSize), exponent)))
	}
}
