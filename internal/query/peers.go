package query

import (
	"cmp"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
)

// byEvidence returns the RNAs that have evidence by kind, and then from the best known to the least.
func byEvidence(m *model.Model) []naming.Node {
	return slices.SortedFunc(slices.Values(m.RNAs()), func(a, b naming.Node) int {
		x, y := m.Evidence(a), m.Evidence(b)
		return cmp.Or(cmp.Compare(m.Names.Kind(a), m.Names.Kind(b)),
			y.StrongProteins-x.StrongProteins, y.Proteins-x.Proteins, y.RNAs-x.RNAs, y.Coexpressed-x.Coexpressed, int(a-b))
	})
}

// A unit is relatives that count as one observation. Either all of them are in the list or none is.
type unit struct {
	members []*candidate // the best known first
	weight  int          // the greatest of theirs, or 0 outside the list
}

// unitsOf returns the units of a list, and with them those of the rest of the background, from the best known.
func unitsOf(candidates []*candidate, list weights) (units []unit, listedUnits int) {
	var listed, rest []*candidate
	for _, c := range candidates {
		if list[c.node] > 0 {
			listed = append(listed, c)
		} else {
			rest = append(rest, c)
		}
	}
	if len(listed) == 0 {
		return nil, 0
	}
	for _, group := range groupRelatives(listed) {
		heaviest := slices.MaxFunc(group, func(a, b *candidate) int { return list[a.node] - list[b.node] })
		units = append(units, unit{group, list[heaviest.node]})
	}
	listedUnits = len(units)
	// A random list is likelier to touch a large group than one RNA, so the group is dealt into that many times more units.
	share := float64(len(listed)) / float64(len(candidates))
	for _, group := range groupRelatives(rest) {
		dealt := make([]unit, int(math.Round((1-math.Pow(1-share, float64(len(group))))/share)))
		for i, c := range group {
			dealt[i%len(dealt)].members = append(dealt[i%len(dealt)].members, c)
		}
		units = append(units, dealt...)
	}
	slices.SortFunc(units, func(a, b unit) int { return a.members[0].rank - b.members[0].rank })
	return units, listedUnits
}

// A stratum is units of one kind with about as much evidence. Well-studied RNAs have support
// for other terms than the rest, and are in most lists, so a unit is compared with these peers alone.
type stratum struct {
	units  []unit
	shares []float64 // of the units that have each weight
}

// stratify returns the strata that the list has a unit in. Evidence differs
// most among the best-known RNAs, so each stratum is as large as all before it.
func (e *Engine) stratify(units []unit) (strata []stratum) {
	const smallest = 128
	for _, kind := range rnaKinds {
		ofKind := slices.DeleteFunc(slices.Clone(units), func(u unit) bool { return e.model.Names.Kind(u.members[0].node) != kind })
		for lo, hi := 0, smallest; lo < len(ofKind); lo, hi = hi, 2*hi {
			if len(ofKind) < hi+hi/2 {
				hi = len(ofKind)
			}
			if s := newStratum(ofKind[lo:hi]); len(s.shares) > 1 {
				strata = append(strata, s)
			}
		}
	}
	return strata
}

func newStratum(units []unit) stratum {
	s := stratum{units: units}
	for _, u := range units {
		s.shares = append(s.shares, make([]float64, max(0, u.weight+1-len(s.shares)))...)
		s.shares[u.weight] += 1 / float64(len(units))
	}
	return s
}
