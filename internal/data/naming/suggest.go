package naming

import (
	"cmp"
	"slices"
	"strings"
)

const maxSuggestions = 5

// WithoutSuggestions returns a catalog that seeks no near matches, and so fails faster.
func (c *Catalog) WithoutSuggestions() *Catalog {
	plain := *c
	plain.noSuggestions = true
	return &plain
}

// suggest returns the names of RNAs whose name continues the key after a hyphen or is within
// edit distance one. The sorted entries serve as a trie, so the work does not
// grow with their number.
func (c *Catalog) suggest(key string, p purpose) []string {
	key = cmp.Or(miRBaseKey(key), key)
	var names []string
	offer := func(found []entry) {
		for _, e := range found {
			answers := len(c.nodes(e.entity)) > 0 && (p != forRequest || !c.isProtein(e.entity))
			named := e.rule.isName() && e.rule != ByCloneName && e.rule != ByMirGeneDB || e.rule == ByGene && strings.HasPrefix(e.key, "mir")
			if name := c.names.at(int(e.entity)); answers && named && len(names) < maxSuggestions && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for i := range len(key) - 1 { // transposition
		offer(c.index.get(key[:i] + key[i+1:i+2] + key[i:i+1] + key[i+2:]))
	}
	offer(c.index.withPrefix(key+"-", 10*maxSuggestions))

	var near []entry
	for i := range len(key) + 1 {
		head, tail, afterNext := key[:i], key[i:], key[min(i+1, len(key)):]
		near = append(near, c.index.get(head+afterNext)...) // deletion
		starts := c.index.children(head)
		for _, start := range starts {
			near = append(near, c.index.get(start+tail)...)      // insertion
			near = append(near, c.index.get(start+afterNext)...) // substitution
		}
		if len(starts) == 0 {
			break
		}
	}
	slices.Reverse(near) // the longest shared beginning first
	slices.SortStableFunc(near, func(a, b entry) int { return cmp.Compare(a.rule, b.rule) })
	offer(near)
	return names
}
