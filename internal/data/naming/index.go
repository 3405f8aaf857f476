package naming

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"
)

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

// An index holds sorted entries in blocks, as an SSTable does. A stored block is
// unpacked when a key first falls in it, so opening a catalog costs little however many names it has.
type index []block

// A block holds all entries of each of its keys.
type block struct {
	first string // its lowest key
	lazy[entry]
}

const blockSize = 1024

// with returns an index that also has the added entries, which it sorts.
// Of several with one key and entity it keeps the lowest rule.
func (x index) with(added []entry) index {
	slices.SortFunc(added, compareEntries)
	merged := make([]entry, 0, len(x)*blockSize*17/16+len(added))
	for e := range x.from("") {
		for ; len(added) > 0 && compareEntries(added[0], e) < 0; added = added[1:] {
			merged = append(merged, added[0])
		}
		merged = append(merged, e)
	}
	return newIndex(slices.CompactFunc(append(merged, added...), func(a, b entry) bool { return a.entity == b.entity && a.key == b.key }))
}

func newIndex(sorted []entry) (x index) {
	for len(sorted) > 0 {
		end := min(blockSize, len(sorted))
		for end < len(sorted) && sorted[end].key == sorted[end-1].key {
			end++
		}
		entries := sorted[:end:end]
		x = append(x, block{entries[0].key, fromItems(entries, pack)})
		sorted = sorted[end:]
	}
	return x
}

// seek returns the block that a key falls in, and its entries from that key on.
func (x index) seek(key string) (int, []entry) {
	if len(x) == 0 {
		return 0, nil
	}
	at := max(sort.Search(len(x), func(i int) bool { return x[i].first > key })-1, 0)
	entries := x[at].items()
	return at, entries[sort.Search(len(entries), func(i int) bool { return entries[i].key >= key }):]
}

// get returns a key's entries, which the caller must not change.
func (x index) get(key string) []entry {
	_, entries := x.seek(key)
	end := 0
	for end < len(entries) && entries[end].key == key {
		end++
	}
	return entries[:end:end]
}

// from yields the entries from a key on.
func (x index) from(key string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for at, entries := x.seek(key); ; entries = x[at].items() {
			for _, e := range entries {
				if !yield(e) {
					return
				}
			}
			if at++; at >= len(x) {
				return
			}
		}
	}
}

// withPrefix returns up to so many entries whose keys have the prefix.
func (x index) withPrefix(prefix string, most int) (found []entry) {
	for e := range x.from(prefix) {
		if len(found) == most || !strings.HasPrefix(e.key, prefix) {
			break
		}
		found = append(found, e)
	}
	return found
}

// children returns the distinct strings that continue a prefix by one byte and begin some key.
func (x index) children(prefix string) (starts []string) {
	for next := 0; next <= 0xff; next++ {
		start := ""
		for e := range x.from(prefix + string([]byte{byte(next)})) {
			if strings.HasPrefix(e.key, prefix) {
				start = e.key[:len(prefix)+1]
			}
			break
		}
		if start == "" {
			break
		}
		starts, next = append(starts, start), int(start[len(prefix)])
	}
	return starts
}
