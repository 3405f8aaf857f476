package source

import (
	"cmp"
	"slices"
	"strings"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
)

// A record is a row of a data set. Records are ordered by their first node, then by compare.
type record[T any] interface {
	firstNode() naming.Node
	compare(other T) int
	// fold returns the one record that stands for two that compare equal.
	fold(other T) T
}

// sortUnique returns the records in order, with equal ones folded. It deals them out by
// node first, so that each sort is small and the time stays near linear.
func sortUnique[T record[T]](records []T, nodes int) []T {
	ends := make([]int, nodes+1)
	for _, r := range records {
		ends[r.firstNode()+1]++
	}
	for node := range nodes {
		ends[node+1] += ends[node]
	}
	dealt := make([]T, len(records))
	for _, r := range records {
		dealt[ends[r.firstNode()]] = r
		ends[r.firstNode()]++
	}
	unique, start := dealt[:0], 0
	for _, end := range ends[:nodes] {
		slices.SortFunc(dealt[start:end], T.compare)
		for _, r := range dealt[start:end] {
			if last := len(unique) - 1; last >= 0 && unique[last].compare(r) == 0 {
				unique[last] = unique[last].fold(r)
			} else {
				unique = append(unique, r)
			}
		}
		start = end
	}
	return unique
}

// mergeSorted merges two results of sortUnique.
func mergeSorted[T record[T]](a, b []T) []T {
	if len(a) == 0 {
		return b
	} else if len(b) == 0 {
		return a
	}
	merged := make([]T, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch order := a[0].compare(b[0]); {
		case order < 0:
			merged, a = append(merged, a[0]), a[1:]
		case order > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, a[0].fold(b[0])), a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

func (a Interaction) firstNode() naming.Node { return a.A }

func (a Interaction) compare(b Interaction) int {
	return cmp.Compare(int64(a.A)<<32|int64(a.B), int64(b.A)<<32|int64(b.B))
}

// fold keeps the best support for a pair.
func (a Interaction) fold(b Interaction) Interaction {
	return Interaction{a.A, a.B, max(a.Weight, b.Weight), a.Strong || b.Strong}
}

type annotation labels.Annotation

func (a annotation) firstNode() naming.Node { return a.Node }

func (a annotation) compare(b annotation) int {
	if a.Node != b.Node || a.Term != b.Term {
		return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Term, b.Term))
	}
	return cmp.Or(cmp.Compare(a.Evidence, b.Evidence), strings.Compare(a.Reference, b.Reference))
}

// fold keeps the earliest known date of a statement.
func (a annotation) fold(b annotation) annotation {
	if a.Date.IsZero() || !b.Date.IsZero() && b.Date.Before(a.Date) {
		return b
	}
	return a
}
