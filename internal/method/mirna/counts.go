package mirna

import (
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/ontology"
)

// TermCounts count the terms of the miRNAs that are curated in one aspect.
type TermCounts struct {
	Cases int
	// Carriers counts, by position among the scored terms, the miRNAs that have the term.
	Carriers []int32
	// Leaves lists the most specific terms of all those miRNAs, ascending, and Uses how often each is one.
	Leaves []ontology.Term
	Uses   []int32
}

func countTerms(dag *ontology.DAG, terms *ontology.Subset, curated labels.Set) TermCounts {
	c := TermCounts{Carriers: make([]int32, terms.Len())}
	for node := range curated {
		c.Leaves = append(c.Leaves, curated.MostSpecific(dag, node)...)
	}
	c.Leaves = sortedSet(c.Leaves)
	c.Uses = make([]int32, len(c.Leaves))
	c.count(dag, terms, curated, curated.Nodes(), 1)
	return c
}

// without returns the counts as if the nodes had not been curated.
func (c TermCounts) without(dag *ontology.DAG, terms *ontology.Subset, curated labels.Set, nodes []naming.Node) TermCounts {
	if len(nodes) > 0 {
		c.Carriers, c.Uses = slices.Clone(c.Carriers), slices.Clone(c.Uses)
		c.count(dag, terms, curated, nodes, -1)
	}
	return c
}

func (c *TermCounts) count(dag *ontology.DAG, terms *ontology.Subset, curated labels.Set, nodes []naming.Node, step int32) {
	for _, node := range nodes {
		c.Cases += int(step)
		for _, term := range curated.Of(node) {
			if at, ok := terms.Index(term); ok {
				c.Carriers[at] += step
			}
		}
		for _, term := range curated.MostSpecific(dag, node) {
			if leaf, ok := slices.BinarySearch(c.Leaves, term); ok {
				c.Uses[leaf] += step
			}
		}
	}
}

// leavesBelow returns, by position, the indexes of the leaves at or below each term.
func (c TermCounts) leavesBelow(dag *ontology.DAG, terms *ontology.Subset) [][]int32 {
	below := make([][]int32, terms.Len())
	for leaf, term := range c.Leaves {
		for _, above := range dag.Closure([]ontology.Term{term}) {
			if at, ok := terms.Index(above); ok {
				below[at] = append(below[at], int32(leaf))
			}
		}
	}
	return below
}
