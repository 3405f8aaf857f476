package report

import (
	"fmt"
	"strconv"

	"rnago/internal/eval/role"
	"rnago/internal/evidence/support"
)

const rolesTitle = "roles: a right term among the first five of the short list"

// roleTables returns the rates of lists by the confidence of their first term, those of single terms by their own, and how many RNAs get a list.
func roleTables(r *role.Results) []Table {
	lists := Table{Header: []string{"group", "RNAs", "get a list", "of medium or high confidence"}}
	for _, l := range r.Lists {
		percent := func(part int) string { return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(l.RNAs, 1))) }
		lists.Rows = append(lists.Rows, []string{l.Group, strconv.Itoa(l.RNAs), percent(l.Listed), percent(l.Confident)})
	}
	return []Table{rateTable(r.Figures, "cases", "hit"), lists, rateTable(r.TermFigures, "terms", "right")}
}

func rateTable(figures []support.Figure, counted, measure string) Table {
	t := Table{Header: []string{"benchmark", "confidence", counted, measure, "chance"}}
	for _, f := range figures {
		for confidence, rate := range f.ByConfidence() {
			if rate.Cases > 0 {
				t.Rows = append(t.Rows, []string{f.Benchmark, confidence, strconv.Itoa(rate.Cases), fmt.Sprintf("%.3f", rate.Hit), fmt.Sprintf("%.3f", rate.Chance)})
			}
		}
	}
	return t
}
