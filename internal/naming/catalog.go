// Package naming gives each protein, lncRNA and mature miRNA one node, and finds
// the node for whichever name or id a request or a source file uses.
package naming

// A Node is the index of a protein, lncRNA or mature miRNA in a [Catalog].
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

// A Catalog holds the nodes and all their names. It is immutable and safe for concurrent use.
type Catalog struct {
	kinds                          []Kind
	names, accessions, rnacentrals []string
	families                       []int32
}

// Len returns the number of nodes.
func (c *Catalog) Len() int { return len(c.kinds) }

// Kind returns the node's kind.
func (c *Catalog) Kind(n Node) Kind { return c.kinds[n] }

// Name returns the node's symbol or miRBase name or, if it has none, its Ensembl id.
// No two nodes share a name.
func (c *Catalog) Name(n Node) string { return c.names[n] }

// Accession returns the node's MIMAT accession or Ensembl gene id or, if it has none, its HGNC id.
func (c *Catalog) Accession(n Node) string { return c.accessions[n] }

// RNAcentral returns the node's RNAcentral id without the taxon, or "".
func (c *Catalog) RNAcentral(n Node) string { return c.rnacentrals[n] }

// Family returns a number below Len that mature miRNAs share if a chain of miRBase
// families and precursors links them. Any other node has a number of its own.
func (c *Catalog) Family(n Node) int { return int(c.families[n]) }
