package naming

import (
	"cmp"
	"slices"
	"sort"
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
			named := e.rule.isName() || e.rule == ByGene && strings.HasPrefix(e.key, "mir")
			if name := c.names[e.entity]; answers && named && len(names) < maxSuggestions && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for i := range len(key) - 1 { // transposition
		offer(withKey(c.entries, key[:i]+key[i+1:i+2]+key[i:i+1]+key[i+2:]))
	}
	longer := withPrefix(c.entries, key+"-")
	offer(longer[:min(len(longer), 10*maxSuggestions)])

	var near []entry
	for i, prefixed := 0, c.entries; i <= len(key) && len(prefixed) > 0; i++ {
		head, tail, afterNext := key[:i], key[i:], key[min(i+1, len(key)):]
		prefixed = withPrefix(prefixed, head)
		near = append(near, withKey(prefixed, head+afterNext)...) // deletion
		for rest := prefixed[len(withKey(prefixed, head)):]; len(rest) > 0; {
			start := rest[0].key[:i+1]
			branch := withPrefix(rest, start)
			near = append(near, withKey(branch, start+tail)...)      // insertion
			near = append(near, withKey(branch, start+afterNext)...) // substitution
			rest = rest[len(branch):]
		}
	}
	slices.Reverse(near) // the longest shared beginning first
	slices.SortStableFunc(near, func(a, b entry) int { return cmp.Compare(a.rule, b.rule) })
	offer(near)
	return names
}

func withPrefix(entries []entry, prefix string) []entry {
	entries = entries[sort.Search(len(entries), func(i int) bool { return entries[i].key >= prefix }):]
	return entries[:sort.Search(len(entries), func(i int) bool { return !strings.HasPrefix(entries[i].key, prefix) })]
}
