package ontology

import (
	"fmt"
	"math/bits"
	"strings"
	"sync"
)

// maxAncestors bounds the ancestors of all terms together; GO has under a million.
const maxAncestors = 20_000_000

// index derives the children, ancestors and look-up tables.
func (d *DAG) index() error {
	var indexing sync.WaitGroup
	defer indexing.Wait()
	indexing.Go(d.indexIDs)
	d.byName = sync.OnceValue(func() map[string]Term {
		byName := make(map[string]Term, len(d.names))
		for t, name := range d.names {
			byName[strings.ToLower(name)] = Term(t)
		}
		return byName
	})
	d.indexChildren()
	return d.indexAncestors()
}

func (d *DAG) indexIDs() {
	d.byID = make(map[string]Term, len(d.ids)+len(d.former))
	for _, f := range d.former {
		d.byID[f.id] = f.successor
	}
	for t, id := range d.ids {
		d.byID[id] = Term(t)
	}
}

func (d *DAG) indexChildren() {
	ends := make([]int32, d.Len())
	for _, parent := range d.parents.items {
		ends[parent]++
	}
	var start int32
	for t, count := range ends {
		ends[t], start = start, start+count
	}
	items := make([]Term, start)
	for child := range Term(d.Len()) {
		for _, parent := range d.Parents(child) {
			items[ends[parent]] = child
			ends[parent]++
		}
	}
	d.children = lists[Term]{items, ends}
}

func (d *DAG) indexAncestors() error {
	d.ancestors.items = make([]Term, 0, 12*d.Len())
	var found, spare []Term
	work := 0
	for t := range Term(d.Len()) {
		found = found[:0]
		for _, parent := range d.Parents(t) {
			// Parents ascend, so each is higher than all that was found before it.
			found, spare = append(union(spare[:0], found, d.Ancestors(parent)), parent), found
			if work += len(found); work > maxAncestors {
				return fmt.Errorf("the ontology is nested too deeply: over %d links to ancestors", maxAncestors)
			}
		}
		d.ancestors.add(found...)
	}
	return nil
}

// union appends to dst the terms of two ascending lists, each once.
func union(dst, a, b []Term) []Term {
	for len(a) > 0 && len(b) > 0 {
		least := min(a[0], b[0])
		dst = append(dst, least)
		if a[0] == least {
			a = a[1:]
		}
		if b[0] == least {
			b = b[1:]
		}
	}
	return append(append(dst, a...), b...)
}

// lists is a sequence of lists in one array.
type lists[T any] struct {
	items []T
	ends  []int32
}

func (l *lists[T]) add(list ...T) {
	l.items = append(l.items, list...)
	l.ends = append(l.ends, int32(len(l.items)))
}

func (l *lists[T]) at(i int) []T {
	var start int32
	if i > 0 {
		start = l.ends[i-1]
	}
	return l.items[start:l.ends[i]:l.ends[i]]
}

// A termSet has one bit for each term.
type termSet []uint64

func newTermSet(terms int) termSet { return make(termSet, (terms+63)/64) }

func (s termSet) add(t Term)      { s[t/64] |= 1 << (t % 64) }
func (s termSet) has(t Term) bool { return s[t/64]&(1<<(t%64)) != 0 }

func (s termSet) terms() []Term {
	var terms []Term
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			terms = append(terms, Term(64*i+bits.TrailingZeros64(word)))
		}
	}
	return terms
}
