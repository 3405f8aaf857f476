// Package naming gives each protein, lncRNA and mature miRNA one node, and finds
// the node for whichever name or id a request or a source file uses.
package naming

import (
	"cmp"
	"slices"
	"strings"
)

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

// An entry is one name of an entity.
type entry struct {
	key    string // see fold
	entity entity
	rule   Rule
}

func compareEntries(a, b entry) int {
	if byKey := strings.Compare(a.key, b.key); byKey != 0 {
		return byKey
	}
	return cmp.Or(cmp.Compare(a.entity, b.entity), cmp.Compare(a.rule, b.rule))
}

// A Catalog holds the nodes and all their names. It is immutable and safe for concurrent use.
type Catalog struct {
	// By node.
	kinds                   []Kind
	accessions, rnacentrals []string
	families                []int32

	names   []string // by entity
	arms    [][]Node // by entity, from the first precursor on; none if withdrawn
	entries []entry  // sorted, so that decoding builds no index and a prefix is a range

	noSuggestions bool
}

// Len returns the number of nodes.
func (c *Catalog) Len() int { return len(c.kinds) }

// Kind returns the node's kind.
func (c *Catalog) Kind(n Node) Kind { return c.kinds[n] }

// Kinds returns the kinds of all nodes in a new slice.
func (c *Catalog) Kinds() []Kind { return slices.Clone(c.kinds) }

// Name returns the node's symbol or miRBase name or, if it has none, its Ensembl id.
func (c *Catalog) Name(n Node) string { return c.names[n] }

// Accession returns the node's MIMAT accession or Ensembl gene id or, if it has none, its HGNC id.
func (c *Catalog) Accession(n Node) string { return c.accessions[n] }

// RNAcentral returns the node's RNAcentral id without the taxon, or "".
func (c *Catalog) RNAcentral(n Node) string { return c.rnacentrals[n] }

// Family returns a number below Len that mature miRNAs share if a chain of miRBase
// families and precursors links them. Any other node has a number of its own.
func (c *Catalog) Family(n Node) int { return int(c.families[n]) }

func (c *Catalog) isNode(s entity) bool      { return int(s) < c.Len() }
func (c *Catalog) isOtherGene(s entity) bool { return int(s) >= c.Len()+len(c.arms) }
func (c *Catalog) isProtein(s entity) bool   { return c.isNode(s) && c.kinds[s] == Protein }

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

// A Sequence ties an RNAcentral id to an accession or name of the same RNA.
type Sequence struct{ RNAcentral, Of string }

// WithSequences returns a catalog that also knows the given RNAcentral ids. It skips those
// of RNAs that it lacks. A node that had no RNAcentral id takes the lowest that it gets.
func (c *Catalog) WithSequences(sequences []Sequence) *Catalog {
	if len(sequences) == 0 {
		return c
	}
	extended := *c
	extended.rnacentrals = slices.Clone(c.rnacentrals)
	var added []entry
	for _, sequence := range sequences {
		key := canonical(fold(sequence.RNAcentral))
		for _, e := range withKey(c.entries, canonical(fold(sequence.Of))) {
			if !e.rule.isCurrent() || c.isProtein(e.entity) || !c.isNode(e.entity) && e.rule == ByName {
				continue
			}
			added = append(added, entry{key, e.entity, ByRNAcentral})
			if c.isNode(e.entity) && c.rnacentrals[e.entity] == "" {
				if id, held := strings.ToUpper(key), &extended.rnacentrals[e.entity]; *held == "" || id < *held {
					*held = id
				}
			}
		}
	}
	slices.SortFunc(added, compareEntries)
	extended.entries = make([]entry, 0, len(c.entries)+len(added))
	rest := c.entries
	for _, e := range slices.Compact(added) {
		if at, known := slices.BinarySearchFunc(rest, e, compareEntries); !known {
			extended.entries = append(append(extended.entries, rest[:at]...), e)
			rest = rest[at:]
		}
	}
	extended.entries = append(extended.entries, rest...)
	return &extended
}
