// Package role measures whether an RNA's short list names what it does.
//
// Each case names what its RNA is known for by some GO terms, its themes. We call a prediction right when is_a, part_of
// and regulates links lead from it to a theme, and count a hit when the default reply's first five hold such a prediction.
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

// A Listed case has the first terms of its default reply, and the confidence of each.
type Listed struct {
	Case
	Terms       []ontology.Term
	Confidences []support.Confidence
}

// List returns the case with the list that its summary gives.
func List(c Case, s support.Summary, levels support.Levels) Listed {
	l, best := Listed{Case: c}, s.Best(levels)
	for _, p := range best[:min(First, len(best))] {
		l.Terms, l.Confidences = append(l.Terms, p.Term), append(l.Confidences, levels.Confidence(p.Support, s.Chance))
	}
	return l
}

// Measure returns the hit rate over all of the cases, and over those whose first term has each confidence.
func Measure(dag *ontology.DAG, benchmark string, listed []Listed) support.Figure {
	return figure(benchmark, func(counts func(support.Confidence) bool) support.HitRate {
		var cases []Case
		var lists [][]ontology.Term
		for _, l := range listed {
			if len(l.Terms) == 0 && counts(support.None) || len(l.Terms) > 0 && counts(l.Confidences[0]) {
				cases, lists = append(cases, l.Case), append(lists, l.Terms)
			}
		}
		hit, chance := Hit(dag, cases, lists)
		return support.HitRate{Cases: len(cases), Hit: hit, Chance: chance}
	})
}

// MeasureTerms is [Measure] for single terms: the share of the listed terms of each confidence that
// are right. Its chance is the share of the other cases for which they would be.
func MeasureTerms(dag *ontology.DAG, benchmark string, listed []Listed) support.Figure {
	suited := map[ontology.Term]int{} // cases
	for _, l := range listed {
		for _, term := range l.Terms {
			suited[term] = 0
		}
	}
	for term := range suited {
		reached := support.Reach(dag, []ontology.Term{term})
		for _, l := range listed {
			if reaches(reached, l.Themes) {
				suited[term]++
			}
		}
	}
	return figure(benchmark, func(counts func(support.Confidence) bool) support.HitRate {
		var terms, own, all int
		for _, l := range listed {
			for i, term := range l.Terms {
				if !counts(l.Confidences[i]) {
					continue
				}
				if terms, all = terms+1, all+suited[term]; Right(dag, term, l.Themes) {
					own++
				}
			}
		}
		return support.HitRate{Cases: terms, Hit: share(own, terms), Chance: share(all-own, terms*(len(listed)-1))}
	})
}

// figure takes a rate over every confidence, and over each alone.
func figure(benchmark string, rate func(counts func(support.Confidence) bool) support.HitRate) support.Figure {
	of := func(c support.Confidence) support.HitRate {
		return rate(func(other support.Confidence) bool { return other == c })
	}
	return support.Figure{
		Benchmark: benchmark, HitRate: rate(func(support.Confidence) bool { return true }),
		Low: of(support.Low), Medium: of(support.Medium), High: of(support.High),
	}
}
