package query

import (
	"slices"
	"strings"
	"testing"
)

func TestSuggestions(t *testing.T) {
	e := starterEngine(t)
	for text, first := range map[string]string{
		"mir122": "hsa-miR-122-5p", "hsa-let-7": "hsa-let-7", "Neat": "NEAT1", "anril": "CDKN2B-AS1", "hotiar": "HOTAIR",
		"apoptosis": "apoptotic process", "GO:0001525": "angiogenesis", " - ": "", strings.Repeat("a", 1000): "",
	} {
		nodes, terms := e.Suggest(text, 3)
		found := e.names(nodes)
		for _, term := range terms {
			found = append(found, e.model.Ontology.Name(term))
		}
		if len(nodes) > 3 || len(terms) > 3 || !strings.HasPrefix(strings.Join(found, ";"), first) || (len(found) == 0) != (first == "") ||
			len(slices.Compact(slices.Sorted(slices.Values(found)))) != len(found) {
			t.Errorf("%.20q: got %v, want %q first", text, found, first)
		}
	}
}
