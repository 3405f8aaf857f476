// Package naming gives each protein, lncRNA and mature miRNA one node, and finds
// the node for whichever name or id a request or a source file uses.
package naming

import "slices"

// A Node is the index of a protein, lncRNA or mature miRNA in a [Catalog].
// Nodes are ordered by kind, then by name.
type Node int32

// A Kind is the type of molecule that a node stands for.
type Kind uint8

// The kinds of node. A protein stands for its gene; a miRNA is a mature one.
const (
	Protein Kind = iota
	LncRNA
	MiRNA
)

// String returns "protein", "lncRNA" or "miRNA".
func (k Kind) String() string { return [...]string{"protein", "lncRNA", "miRNA"}[k] }

// An entity is what a name stands for. The first entities are the nodes; then come
// precursors and withdrawn miRNAs, and last the genes of other types.
type entity int32

// A Catalog holds the nodes and all their names. It is immutable and safe for concurrent use.
type Catalog struct {
	// By node.
	kinds                   []Kind
	accessions, rnacentrals column

	families         []int32  // by miRNA
	sequences, genes []string // by miRNA, from the first on
	formerLncRNAs    []Node   // proteins that were once taken for lncRNAs

	names column   // by entity
	arms  [][]Node // by entity, from the first precursor on; none if withdrawn
	index index

	noSuggestions bool
}

// Len returns the number of nodes.
func (c *Catalog) Len() int { return len(c.kinds) }

// Kind returns the node's kind.
func (c *Catalog) Kind(n Node) Kind { return c.kinds[n] }

// Kinds returns the kinds of all nodes in a new slice.
func (c *Catalog) Kinds() []Kind { return slices.Clone(c.kinds) }

// Name returns the node's symbol or miRBase name or, if it has none, its Ensembl id.
func (c *Catalog) Name(n Node) string { return c.names.at(int(n)) }

// Accession returns the node's MIMAT accession or Ensembl gene id or, if it has none, its HGNC id.
func (c *Catalog) Accession(n Node) string { return c.accessions.at(int(n)) }

// RNAcentral returns the node's RNAcentral id without the taxon, or "".
func (c *Catalog) RNAcentral(n Node) string { return c.rnacentrals.at(int(n)) }

// HGNC returns the lowest HGNC id of a mature miRNA's genes, or "" if it has none or is of another kind.
func (c *Catalog) HGNC(n Node) string { return c.ofMiRNA(c.genes, n) }

func (c *Catalog) ofMiRNA(column []string, n Node) string {
	if c.kinds[n] != MiRNA {
		return ""
	}
	return column[int(n)-c.Len()+len(column)]
}

// Family returns a number below Len that mature miRNAs share if a chain of miRBase
// families and precursors links them. Any other node has a number of its own.
func (c *Catalog) Family(n Node) int {
	if c.kinds[n] != MiRNA {
		return int(n)
	}
	return int(c.families[int(n)-c.Len()+len(c.families)])
}

func (c *Catalog) isNode(s entity) bool      { return int(s) < c.Len() }
func (c *Catalog) isOtherGene(s entity) bool { return int(s) >= c.Len()+len(c.arms) }
func (c *Catalog) isProtein(s entity) bool   { return c.isNode(s) && c.kinds[s] == Protein }

func (c *Catalog) isMiRNA(s entity) bool { return c.isNode(s) && c.kinds[s] == MiRNA }

func (c *Catalog) isWithdrawn(s entity) bool {
	return !c.isNode(s) && !c.isOtherGene(s) && len(c.arms[int(s)-c.Len()]) == 0
}

func (c *Catalog) firstMiRNA() Node {
	n, _ := slices.BinarySearch(c.kinds, MiRNA)
	return Node(n)
}

func (c *Catalog) namesOf(nodes []Node) (names []string) {
	for _, n := range nodes {
		names = append(names, c.names.at(int(n)))
	}
	return sortedSet(names)
}

// nodes returns the nodes that answer for an entity, in a new slice.
func (c *Catalog) nodes(s entity) []Node {
	switch {
	case c.isNode(s):
		return []Node{Node(s)}
	case c.isOtherGene(s):
		return nil
	}
	return slices.Clone(c.arms[int(s)-c.Len()])
}
