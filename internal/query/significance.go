package query

import (
	"cmp"
	"context"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
	"rnago/internal/numeric/saddlepoint"
	"rnago/ontology"
)

// levels is how many a unit's value for a term is rounded to.
const levels = 64

// An outcome is the test of one term.
type outcome struct {
	term     ontology.Term
	profiles *profiles
	column   uint16
	counts   [][levels]int32 // by stratum, of the units at each level above 0
	listed   []listedValue   // the list's units among those; after the test, only those above their peers' mean

	p, fold  float64
	expected float64 // how many of the list's units would be above that mean by chance
}

type listedValue struct {
	unit           *unit
	stratum, level int
}

// testColumns tests the terms of some columns.
func testColumns(ctx context.Context, p *profiles, columns []int, strata []stratum, list weights) ([]*outcome, error) {
	outcomes, byColumn := make([]*outcome, len(columns)), make([]*outcome, len(p.terms))
	for i, column := range columns {
		outcomes[i] = &outcome{term: p.terms[column], profiles: p, column: uint16(column), counts: make([][levels]int32, len(strata))}
		byColumn[column] = outcomes[i]
	}
	profile := unitProfile{values: make([]float32, len(p.terms))}
	for s, stratum := range strata {
		for i := range stratum.units {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			u := &stratum.units[i]
			profile.set(p, u, list)
			for _, column := range profile.columns {
				if o, level := byColumn[column], min(int(profile.values[column]+0.5), levels-1); o != nil && level > 0 {
					if o.counts[s][level]++; u.weight > 0 {
						o.listed = append(o.listed, listedValue{u, s, level})
					}
				}
			}
		}
	}
	return outcomes, parallel.For(ctx, len(outcomes), func(i int) { outcomes[i].test(strata) })
}

// A unitProfile is a sparse vector of one unit's values.
type unitProfile struct {
	values  []float32
	columns []uint16 // at which values is not 0
}

// set makes it the weighted mean of the members' rows, scaled to a common length, since some RNAs
// have more support for everything. A row with hardly any support stays shorter than that.
func (v *unitProfile) set(p *profiles, u *unit, list weights) {
	const length, shortTenths = 100, 100
	for _, column := range v.columns {
		v.values[column] = 0
	}
	v.columns = v.columns[:0]
	var total, squares float32
	for _, member := range u.members {
		weight := float32(1)
		if u.weight > 0 {
			weight = float32(list[member.node])
		}
		columns, tenths := p.row(member.node)
		for i, column := range columns {
			if v.values[column] == 0 {
				v.columns = append(v.columns, column)
			}
			v.values[column] += weight * float32(tenths[i])
		}
		total += weight
	}
	for _, column := range v.columns {
		squares += v.values[column] * v.values[column]
	}
	scale := length / float32(math.Hypot(math.Sqrt(float64(squares)), float64(shortTenths*total)))
	for _, column := range v.columns {
		v.values[column] *= scale
	}
}

// test compares the weighted sum of the list's values with the sums that permuting the weights within each stratum gives.
func (o *outcome) test(strata []stratum) {
	null, means := make([]saddlepoint.Stratum, len(strata)), make([]float64, len(strata))
	var sum, meanSum float64
	for s, stratum := range strata {
		size := float64(len(stratum.units))
		values := []saddlepoint.Value{{Count: size}}
		for level, count := range &o.counts[s] {
			if count > 0 {
				values = append(values, saddlepoint.Value{Value: float64(level), Count: float64(count)})
				values[0].Count -= float64(count)
				means[s] += float64(level) * float64(count) / size
			}
		}
		for _, v := range values {
			if v.Value > means[s] {
				o.expected += v.Count * (1 - stratum.shares[0])
			}
		}
		for weight, share := range stratum.shares {
			meanSum += float64(weight) * share * size * means[s]
		}
		null[s] = saddlepoint.Stratum{Values: values, Shares: stratum.shares}
	}
	for _, v := range o.listed {
		sum += float64(v.unit.weight * v.level)
	}
	if o.p = 1; sum > 0 {
		o.p, o.fold = saddlepoint.Tail(null, sum), sum/meanSum
	}
	o.listed = slices.DeleteFunc(o.listed, func(v listedValue) bool { return float64(v.level) <= means[v.stratum] })
}

// rnas returns the members, of the units that stand out, that have a value for the term. The highest comes first.
func (o *outcome) rnas() (nodes []naming.Node) {
	values := map[naming.Node]uint8{}
	for _, v := range o.listed {
		for _, member := range v.unit.members {
			columns, tenths := o.profiles.row(member.node)
			if i, ok := slices.BinarySearch(columns, o.column); ok {
				nodes, values[member.node] = append(nodes, member.node), tenths[i]
			}
		}
	}
	slices.SortFunc(nodes, func(a, b naming.Node) int { return cmp.Or(cmp.Compare(values[b], values[a]), int(a-b)) })
	return nodes
}
