package genome

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/wire"
)

// A Gene is one place of a node. A mature miRNA has one for each of its hairpins.
type Gene struct {
	Node naming.Node
	Locus
}

// A Map holds the places of genes. It is immutable, and the zero Map is empty.
type Map struct {
	genes  []Gene // by chromosome and start
	reach  []int  // the greatest end among a chromosome's genes so far
	byNode map[naming.Node][]Locus
}

// NewMap returns the map of the genes, which it sorts.
func NewMap(genes []Gene) *Map {
	slices.SortFunc(genes, func(a, b Gene) int {
		return cmp.Or(cmp.Compare(a.Chromosome, b.Chromosome), a.Start-b.Start, a.End-b.End, int(a.Node-b.Node), int(a.Strand-b.Strand))
	})
	m := &Map{genes: slices.Compact(genes), byNode: make(map[naming.Node][]Locus, len(genes))}
	m.reach = make([]int, len(m.genes))
	for i, g := range m.genes {
		if m.reach[i] = g.End; i > 0 && m.genes[i-1].Chromosome == g.Chromosome {
			m.reach[i] = max(g.End, m.reach[i-1])
		}
		m.byNode[g.Node] = append(m.byNode[g.Node], g.Locus)
	}
	return m
}

// Genes returns all genes, by chromosome and start. The caller must not change them.
func (m *Map) Genes() []Gene { return m.genes }

// Of returns a node's places.
func (m *Map) Of(node naming.Node) []Locus { return m.byNode[node] }

// HasChromosome reports whether any gene lies on the chromosome.
func (m *Map) HasChromosome(name string) bool {
	_, found := slices.BinarySearchFunc(m.genes, name, func(g Gene, name string) int { return cmp.Compare(g.Chromosome, name) })
	return found
}

// Near yields the genes that are at most so many bases from the locus, by start.
func (m *Map) Near(l Locus, within int) iter.Seq[Gene] {
	return func(yield func(Gene) bool) {
		first := sort.Search(len(m.genes), func(i int) bool {
			return cmp.Or(cmp.Compare(m.genes[i].Chromosome, l.Chromosome), m.reach[i]-(l.Start-within)) >= 0
		})
		for _, g := range m.genes[first:] {
			if g.Chromosome != l.Chromosome || g.Start > l.End+within || l.Distance(g.Locus) <= within && !yield(g) {
				return
			}
		}
	}
}

// Append appends the map's stored form.
func (m *Map) Append(data []byte) []byte {
	var chromosomes []string
	var counts, gaps, lengths []int
	var nodes []naming.Node
	var strands []Strand
	start := 0
	for i, g := range m.genes {
		if i == 0 || g.Chromosome != m.genes[i-1].Chromosome {
			chromosomes, counts, start = append(chromosomes, g.Chromosome), append(counts, 0), 0
		}
		counts[len(counts)-1]++
		nodes, gaps, lengths, strands = append(nodes, g.Node), append(gaps, g.Start-start), append(lengths, g.End-g.Start), append(strands, g.Strand)
		start = g.Start
	}
	data = wire.AppendInts(wire.AppendInts(wire.AppendStrings(data, chromosomes), counts), nodes)
	return wire.AppendInts(wire.AppendInts(wire.AppendInts(data, gaps), lengths), strands)
}

// Read reads what [Map.Append] wrote, for a catalog of so many nodes.
func Read(r *wire.Reader, nodeCount int) *Map {
	chromosomes, counts, nodes := r.Strings(), wire.Ints(r, 1, MaxPosition), wire.Ints(r, 0, naming.Node(nodeCount-1))
	gaps, lengths, strands := wire.Ints(r, 0, MaxPosition), wire.Ints(r, 0, MaxPosition), wire.Ints(r, Reverse, Forward)
	total := 0
	for _, count := range counts {
		total += count
	}
	if len(counts) != len(chromosomes) || len(nodes) != total || len(gaps) != total || len(lengths) != total || len(strands) != total {
		r.Require(false)
		return new(Map)
	}
	genes := make([]Gene, 0, total)
	for c, chromosome := range chromosomes {
		start := 0
		for range counts[c] {
			i := len(genes)
			start += gaps[i]
			genes = append(genes, Gene{nodes[i], Locus{chromosome, start, start + lengths[i], strands[i]}})
		}
	}
	return NewMap(genes)
}
