package model

import (
	"rnago/internal/method/mirna"
	"rnago/internal/numeric/wire"
)

// counts lists the evidence's fields in their stored order.
func (e *Evidence) counts() [4]*int {
	return [...]*int{&e.Proteins, &e.StrongProteins, &e.RNAs, &e.Coexpressed}
}

func (m *Model) appendStatistics(data []byte) []byte {
	column := make([]int, len(m.evidence))
	for field := range new(Evidence).counts() {
		for node := range m.evidence {
			column[node] = *m.evidence[node].counts()[field]
		}
		data = wire.AppendInts(data, column)
	}
	for _, rates := range m.baseRates {
		data = appendFloats(data, rates)
	}
	for _, means := range m.typical {
		data = appendFloats(data, means)
	}
	return data
}

func (m *Model) readStatistics(r *wire.Reader, s shape) {
	m.evidence = make([]Evidence, s.nodes)
	for field := range new(Evidence).counts() {
		for node, count := range readCounts[int](r, s.nodes) {
			*m.evidence[node].counts()[field] = count
		}
	}
	for kind := range m.baseRates {
		m.baseRates[kind] = sized(r, readShares(r), s.scored)
	}
	for range 2 * strataPerKind {
		means := readShares(r)
		r.Require(len(means) == 0 || len(means) == s.scored)
		m.typical = append(m.typical, means)
	}
}

func appendLayer(data []byte, p *mirna.Parameters) []byte {
	data = wire.AppendInts(wire.AppendInts(wire.AppendInts(data, p.Binders), p.StrongBinders), []int{p.MostStrong, p.MostTargets})
	data = appendFloats(appendFloats(appendFloats(data, p.Strong), p.Weak), p.ProteinRates)
	for _, a := range p.Aspects {
		data = wire.AppendInts(wire.AppendInts(data, []int{a.Cases}), a.Carriers)
		data = wire.AppendInts(wire.AppendInts(data, a.Leaves), a.Uses)
		for _, groups := range a.Weights {
			for _, weights := range groups {
				data = appendFloats(data, weights[:])
			}
		}
	}
	return data
}

func readLayer(r *wire.Reader, s shape, columns int) *mirna.Parameters {
	p := new(mirna.Parameters)
	p.Binders, p.StrongBinders = readCounts[int32](r, s.nodes), readCounts[int32](r, s.nodes)
	most := readCounts[int](r, 2)
	p.MostStrong, p.MostTargets = most[0], most[1]
	p.Strong, p.Weak = sized(r, readShares(r), columns), sized(r, readShares(r), columns)
	p.ProteinRates = sized(r, readShares(r), s.scored)
	for i := range p.Aspects {
		a := &p.Aspects[i]
		a.Cases, a.Carriers = readCounts[int](r, 1)[0], readCounts[int32](r, s.scored)
		a.Leaves = s.ascendingTerms(r)
		a.Uses = readCounts[int32](r, len(a.Leaves))
		for depth := range a.Weights {
			for group := range a.Weights[depth] {
				weights := a.Weights[depth][group][:]
				copy(weights, sized(r, readFloats(r), len(weights)))
			}
		}
	}
	return p
}
