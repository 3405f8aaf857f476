package naming

import (
	"fmt"
	"slices"

	"rnago/internal/numeric/wire"
)

// MarshalBinary returns the catalog in a compact form. Equal catalogs give equal bytes.
func (c *Catalog) MarshalBinary() ([]byte, error) {
	keys, entities, rules := make([]string, len(c.entries)), make([]entity, len(c.entries)), make([]Rule, len(c.entries))
	for i, e := range c.entries {
		keys[i], entities[i], rules[i] = e.key, e.entity, e.rule
	}
	armCounts := make([]int, len(c.arms))
	for i, arms := range c.arms {
		armCounts[i] = len(arms)
	}
	var data []byte
	for _, column := range [][]string{c.names, c.accessions, c.rnacentrals, keys} {
		data = wire.AppendStrings(data, column)
	}
	data = wire.AppendInts(data, c.kinds)
	data = wire.AppendInts(data, c.families)
	data = wire.AppendInts(data, entities)
	data = wire.AppendInts(data, rules)
	data = wire.AppendInts(data, slices.Concat(c.arms...))
	return wire.AppendInts(data, armCounts), nil
}

// UnmarshalBinary reads and validates what MarshalBinary wrote.
func (c *Catalog) UnmarshalBinary(data []byte) error {
	r := wire.NewReader(data)
	*c = Catalog{names: r.Strings(), accessions: r.Strings(), rnacentrals: r.Strings()}
	keys := r.Strings()
	c.kinds = wire.Ints(r, Protein, MiRNA)
	nodes := c.Len()
	c.families = wire.Ints(r, 0, int32(nodes-1))
	entities, rules := wire.Ints(r, 0, entity(len(c.names)-1)), wire.Ints(r, 0, ruleCount-1)
	arms := wire.Ints(r, 0, Node(nodes-1))
	r.Require(!slices.ContainsFunc(arms, func(n Node) bool { return c.kinds[n] != MiRNA }))
	for _, count := range wire.Ints(r, 0, len(arms)) {
		if r.Require(count <= len(arms)); count <= len(arms) {
			c.arms, arms = append(c.arms, arms[:count]), arms[count:]
		}
	}
	r.Require(len(c.accessions) == nodes && len(c.rnacentrals) == nodes && len(c.families) == nodes && len(arms) == 0 &&
		nodes+len(c.arms) <= len(c.names) && len(entities) == len(keys) && len(rules) == len(keys) && slices.IsSorted(keys))
	if err := r.Close(); err != nil {
		return fmt.Errorf("names: %w", err)
	}
	c.entries = make([]entry, len(keys))
	for i, key := range keys {
		c.entries[i] = entry{key, entities[i], rules[i]}
	}
	return nil
}
