package naming

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"rnago/internal/numeric/wire"
)

// The first byte of a stored catalog gives its layout.
const (
	blockLayout byte = iota
	// FlatLayout is one list of all names, as models of format 1 have it.
	FlatLayout
)

// MarshalBinary returns the catalog in the form that [Decode] reads. Equal catalogs give equal bytes.
func (c *Catalog) MarshalBinary() ([]byte, error) {
	armCounts, firsts := make([]int, len(c.arms)), make([]string, len(c.index))
	for i, arms := range c.arms {
		armCounts[i] = len(arms)
	}
	for i, b := range c.index {
		firsts[i] = b.first
	}
	data := c.rnacentrals.appendTo(c.accessions.appendTo(c.names.appendTo([]byte{blockLayout})))
	for _, column := range [][]string{c.sequences, c.genes, firsts} {
		data = wire.AppendStrings(data, column)
	}
	proteins, _ := slices.BinarySearch(c.kinds, LncRNA)
	data = wire.AppendInts(data, []int{proteins})
	data = wire.AppendInts(data, c.families)
	data = wire.AppendInts(data, c.formerLncRNAs)
	data = wire.AppendInts(wire.AppendInts(data, slices.Concat(c.arms...)), armCounts)
	for _, b := range c.index {
		data = wire.AppendBytes(data, b.packed())
	}
	return data, nil
}

// Decode reads what [Catalog.MarshalBinary] wrote, and keeps a reference to data. Names are
// unpacked and validated on first use, and a block that fails is empty, so the caller must have checked data for damage.
func Decode(data []byte) (*Catalog, error) {
	if len(data) > 0 && data[0] == FlatLayout {
		return decodeFlat(data[1:])
	}
	r := wire.NewReader(data[min(len(data), 1):])
	r.Require(len(data) > 0 && data[0] == blockLayout)
	c := &Catalog{names: readColumn(r), accessions: readColumn(r), rnacentrals: readColumn(r), sequences: r.Strings(), genes: r.Strings()}
	firsts := r.Strings()
	genes := max(c.accessions.length-len(c.sequences), 0)
	proteins := wire.Ints(r, 0, genes)
	if r.Require(len(proteins) == 1); len(proteins) == 1 {
		c.kinds = slices.Concat(slices.Repeat([]Kind{Protein}, proteins[0]), slices.Repeat([]Kind{LncRNA}, genes-proteins[0]), slices.Repeat([]Kind{MiRNA}, len(c.sequences)))
	}
	last := Node(c.Len() - 1)
	c.families = wire.Ints(r, 0, int32(last))
	c.formerLncRNAs = wire.Ints(r, 0, last)
	c.readArms(r)
	r.Require(slices.IsSorted(firsts) && len(c.sequences) == c.Len()-int(c.firstMiRNA()) && len(c.genes) == len(c.sequences))
	for _, first := range firsts {
		c.index = append(c.index, block{first, fromPacked(r.Bytes(), func(packed []byte) []entry { return unpack(packed, first, c.names.length) })})
	}
	if err := r.Close(); err != nil {
		return nil, fmt.Errorf("names: %w", err)
	}
	return c, nil
}

// readArms reads the precursors' arms, and requires the columns read so far to agree.
func (c *Catalog) readArms(r *wire.Reader) {
	nodes := c.Len()
	arms := wire.Ints(r, c.firstMiRNA(), Node(nodes-1))
	for _, count := range wire.Ints(r, 0, len(arms)) {
		if r.Require(count <= len(arms)); count <= len(arms) {
			c.arms, arms = append(c.arms, arms[:count]), arms[count:]
		}
	}
	r.Require(c.accessions.length == nodes && c.rnacentrals.length == nodes && len(c.families) == nodes-int(c.firstMiRNA()) &&
		len(arms) == 0 && nodes+len(c.arms) <= c.names.length && slices.IsSorted(c.kinds))
}

// decodeFlat reads the flat layout, and adds what the program knows of miRBase.
func decodeFlat(data []byte) (*Catalog, error) {
	storedRules := [...]Rule{
		ByName, BySpelling, ByAccession, ByEnsembl, ByHGNC, ByEntrez, ByUniProt, ByRNAcentral, ByEarlierName, ByAlias, ByPrecursor, ByGene,
	}
	r := wire.NewReader(data)
	c := &Catalog{names: newColumn(r.Strings()), accessions: newColumn(r.Strings()), rnacentrals: newColumn(r.Strings())}
	keys := r.Strings()
	c.kinds = wire.Ints(r, Protein, MiRNA)
	c.families = wire.Ints(r, 0, int32(c.Len()-1))
	c.families = c.families[min(int(c.firstMiRNA()), len(c.families)):]
	entities, rules := wire.Ints(r, 0, entity(c.names.length-1)), wire.Ints(r, 0, uint8(len(storedRules)-1))
	c.readArms(r)
	r.Require(len(entities) == len(keys) && len(rules) == len(keys) && slices.IsSorted(keys))
	if err := r.Close(); err != nil {
		return nil, fmt.Errorf("names: %w", err)
	}
	entries := make([]entry, len(keys))
	for i, key := range keys {
		entries[i] = entry{key, entities[i], storedRules[rules[i]]}
	}
	c.index, c.sequences = newIndex(entries), make([]string, c.Len()-int(c.firstMiRNA()))
	c.invertIndex()
	if first := int(c.firstMiRNA()); isMiRBase(c.accessions.between(first, c.Len()), c.names.between(first, c.Len())) {
		c.addRelease22()
	}
	return c, nil
}

// The options are constant, so neither constructor can fail.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		w, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<16))
		return w
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		r, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(1<<20))
		return r
	})
)

// pack stores each key as the length that it shares with the one before and the rest, and each entity as a difference.
func pack(entries []entry) []byte {
	n := len(entries)
	shared, rests, steps, rules := make([]int, n), make([]string, n), make([]entity, n), make([]Rule, n)
	var before entry
	for i, e := range entries {
		shared[i] = commonPrefix(before.key, e.key)
		rests[i], steps[i], rules[i], before = e.key[shared[i]:], e.entity-before.entity, e.rule, e
	}
	// A frame for each column gives it a Huffman table of its own.
	var packed []byte
	for _, column := range [][]byte{wire.AppendInts(wire.AppendInts(nil, shared), rules), wire.AppendStrings(nil, rests), wire.AppendInts(nil, steps)} {
		packed = packer().EncodeAll(column, packed)
	}
	return packed
}

func unpack(packed []byte, first string, entities int) []entry {
	data, err := unpacker().DecodeAll(packed, nil)
	r := wire.NewReader(data)
	shared, rules, rests := wire.Ints(r, 0, maxKey), wire.Ints(r, 0, ruleCount-1), r.Strings()
	steps := wire.Ints(r, -entity(entities), entity(entities))
	n := len(shared)
	if err != nil || r.Close() != nil || len(rules) != n || len(rests) != n || len(steps) != n {
		return nil
	}
	var text strings.Builder
	text.Grow(16 * n)
	entries, before := make([]entry, n), entry{key: first}
	for i := range entries {
		start := text.Len()
		text.WriteString(before.key[:min(shared[i], len(before.key))])
		text.WriteString(rests[i])
		e := entry{text.String()[start:], before.entity + steps[i], rules[i]}
		if e.key < before.key || e.entity < 0 || int(e.entity) >= entities {
			return nil
		}
		entries[i], before = e, e
	}
	return entries
}

func commonPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
