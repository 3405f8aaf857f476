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
	terse := *c
	terse.terse = true
	return &terse
}

// suggest returns the names of RNAs whose name continues the key after a hyphen or is one
// slip of the keyboard away. The sorted entries serve as a trie, so the work does not
// grow with their number.
func (c *Catalog) suggest(key string, p purpose) []string {
	key = cmp.Or(miRBaseKey(key), key)
	var names []string
	offer := func(found []entry) {
		for _, e := range found {
			answers := len(c.nodes(e.subject)) > 0 && (p != forRequest || !c.isProtein(e.subject))
			named := e.rule.isName() || e.rule == ByGene && strings.HasPrefix(e.key, "mir")
			if name := c.names[e.subject]; answers && named && len(names) < maxSuggestions && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for i := range len(key) - 1 { // two neighbours swapped
		offer(withKey(c.entries, key[:i]+key[i+1:i+2]+key[i:i+1]+key[i+2:]))
	}
	longer := withPrefix(c.entries, key+"-")
	offer(longer[:min(len(longer), 10*maxSuggestions)])

	var near []entry
	for i, alike := 0, c.entries; i <= len(key) && len(alike) > 0; i++ {
		head, tail, afterNext := key[:i], key[i:], key[min(i+1, len(key)):]
		alike = withPrefix(alike, head)
		near = append(near, withKey(alike, head+afterNext)...) // one too many
		for rest := alike[len(withKey(alike, head)):]; len(rest) > 0; {
			start := rest[0].key[:i+1]
			branch := withPrefix(rest, start)
			near = append(near, withKey(branch, start+tail)...)      // one left out
			near = append(near, withKey(branch, start+afterNext)...) // one wrong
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
