package report

import (
	"fmt"
	"strconv"

	"rnago/internal/eval/role"
)

const rolesTitle = "roles: a right term among the first five of the short list"

// roleTables returns the hit rates, by the confidence of the first term, and how many RNAs get a list.
func roleTables(r *role.Results) []Table {
	hits := Table{Header: []string{"benchmark", "confidence", "cases", "hit", "chance"}}
	for _, f := range r.Figures {
		for confidence, rate := range f.ByConfidence() {
			if rate.Cases > 0 {
				hits.Rows = append(hits.Rows, []string{f.Benchmark, confidence, strconv.Itoa(rate.Cases), fmt.Sprintf("%.3f", rate.Hit), fmt.Sprintf("%.3f", rate.Chance)})
			}
		}
	}
	lists := Table{Header: []string{"group", "RNAs", "get a list", "of medium or high confidence"}}
	for _, l := range r.Lists {
		percent := func(part int) string { return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(l.RNAs, 1))) }
		lists.Rows = append(lists.Rows, []string{l.Group, strconv.Itoa(l.RNAs), percent(l.Listed), percent(l.Confident)})
	}
	return []Table{hits, lists}
}
