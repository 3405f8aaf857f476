package model

import (
	"context"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/internal/numeric/wire"
	"rnago/internal/progress"
)

// statistics are what an RNA's scores are compared with.
type statistics struct {
	evidence  []Evidence   // by node
	baseRates [3][]float32 // by kind
	typical   [][]float32  // mean scores, by stratum
}

// BaseRates returns the share of the curated nodes of a kind that have each term, smoothed
// towards the share among proteins so that none is zero.
func (s *statistics) BaseRates(kind naming.Kind) []float32 { return s.baseRates[kind] }

func (m *Model) countBaseRates(all labels.Set) {
	dag := m.Ontology
	amongProteins := all.OfKind(m.kinds, naming.Protein).Rates(dag)
	for kind := range m.baseRates {
		curated := all.OfKind(m.kinds, naming.Kind(kind))
		counts, cases := curated.Counts(dag), curated.CountByAspect(dag)
		for _, term := range m.Terms().Terms() {
			rate := labels.Blend(int(counts[term]), cases[dag.Aspect(term)], amongProteins[term])
			if dag.IsRoot(term) {
				rate = 1
			}
			m.baseRates[kind] = append(m.baseRates[kind], rate)
		}
	}
}

// averageStrata estimates each stratum's mean scores from an even sample of its RNAs.
func (m *Model) averageStrata(ctx context.Context) error {
	const batchSize, sampleSize = 64, 512
	members := make([][]naming.Node, 2*strataPerKind)
	for _, node := range m.rnas {
		members[m.Stratum(node)] = append(members[m.Stratum(node)], node)
	}
	var total int
	for s, all := range members {
		sample := make([]naming.Node, min(len(all), sampleSize))
		for i := range sample {
			sample[i] = all[i*len(all)/len(sample)]
		}
		members[s], total = sample, total+len(sample)
	}
	stage := progress.Begin(ctx, "typical scores", total)
	defer stage.End()
	m.typical = make([][]float32, len(members))
	return parallel.For(ctx, len(members), func(s int) {
		if len(members[s]) == 0 {
			return
		}
		m.typical[s] = make([]float32, m.Terms().Len())
		scores := kernel.NewMatrix(batchSize, m.Terms().Len())
		for batch := range slices.Chunk(members[s], batchSize) {
			m.Predict(batch, scores.Slice(0, len(batch)))
			for i := range batch {
				kernel.Axpy(1/float32(len(members[s])), scores.Row(i), m.typical[s])
			}
			stage.Add(int64(len(batch)))
		}
	})
}

// counts lists the evidence's fields in their stored order.
func counts(e *Evidence) [5]*int {
	return [...]*int{&e.Proteins, &e.StrongProteins, &e.RNAs, &e.Coexpressed, &e.Other}
}

func (s *statistics) encode() (data []byte) {
	column := make([]int, len(s.evidence))
	for field := range counts(new(Evidence)) {
		for node := range s.evidence {
			column[node] = *counts(&s.evidence[node])[field]
		}
		data = wire.AppendInts(data, column)
	}
	for _, column := range slices.Concat(s.baseRates[:], s.typical) {
		data = AppendFloats(data, column)
	}
	return data
}

var statisticsPart = Columns("statistics", func(r *Reader) (s statistics) {
	terms := r.Model.Terms().Len()
	s.evidence = make([]Evidence, r.Model.Names.Len())
	for field := range counts(new(Evidence)) {
		for node, count := range Counts[int](r, len(s.evidence)) {
			*counts(&s.evidence[node])[field] = count
		}
	}
	for kind := range s.baseRates {
		s.baseRates[kind] = Sized(r, r.Probabilities(), terms)
	}
	for range 2 * strataPerKind {
		means := r.Probabilities()
		r.Require(len(means) == 0 || len(means) == terms)
		s.typical = append(s.typical, means)
	}
	return s
})
