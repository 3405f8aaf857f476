// Package role measures whether an RNA's short list names what it does.
//
// An RNA has themes, which are a few GO terms. A listed term is right if it is a theme, or reaches one
// over is_a, part_of and regulates links. A hit is a right term among the first five of the default reply.
package role

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/ontology"
)

// First is how many of a list's terms count.
const First = 5

// A Case is an RNA with its themes.
type Case struct {
	Node   naming.Node
	Themes []ontology.Term
}

// Right reports whether a term reaches any of the themes.
func Right(dag *ontology.DAG, term ontology.Term, themes []ontology.Term) bool {
	return reaches(support.Reach(dag, []ontology.Term{term}), themes)
}

func reaches(reached, themes []ontology.Term) bool {
	return slices.ContainsFunc(themes, func(theme ontology.Term) bool {
		_, found := slices.BinarySearch(reached, theme)
		return found
	})
}

// Hit returns the share of the cases whose own list has a hit, and
// the chance of that: the share when each case is given every other's list.
func Hit(dag *ontology.DAG, cases []Case, lists [][]ontology.Term) (hit, chance float64) {
	var own, others int
	reached := make([]bool, dag.Len())
	for i, list := range lists {
		clear(reached)
		for _, term := range support.Reach(dag, list[:min(First, len(list))]) {
			reached[term] = true
		}
		for j, c := range cases {
			switch {
			case !slices.ContainsFunc(c.Themes, func(theme ontology.Term) bool { return reached[theme] }):
			case i == j:
				own++
			default:
				others++
			}
		}
	}
	return share(own, len(cases)), share(others, len(cases)*(len(cases)-1))
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Terms returns the predictions' terms.
func Terms(predictions []support.Prediction) []ontology.Term {
	terms := make([]ontology.Term, len(predictions))
	for i, p := range predictions {
		terms[i] = p.Term
	}
	return terms
}

// Measure returns the figure of some cases, given the summary of each: over all
// of them, and over those whose first term has each confidence.
func Measure(dag *ontology.DAG, benchmark string, cases []Case, levels support.Levels, summary func(i int) support.Summary) support.Figure {
	var groups [support.High + 1]struct {
		cases []Case
		lists [][]ontology.Term
	}
	lists := make([][]ontology.Term, len(cases))
	for i, c := range cases {
		s, confidence := summary(i), support.None
		if lists[i] = Terms(s.Best(levels)); len(lists[i]) > 0 {
			confidence = levels.Confidence(s.Predictions[0].Support, s.Chance)
		}
		g := &groups[confidence]
		g.cases, g.lists = append(g.cases, c), append(g.lists, lists[i])
	}
	rate := func(cases []Case, lists [][]ontology.Term) support.HitRate {
		hit, chance := Hit(dag, cases, lists)
		return support.HitRate{Cases: len(cases), Hit: hit, Chance: chance}
	}
	of := func(c support.Confidence) support.HitRate { return rate(groups[c].cases, groups[c].lists) }
	return support.Figure{Benchmark: benchmark, HitRate: rate(cases, lists), Low: of(support.Low), Medium: of(support.Medium), High: of(support.High)}
}
