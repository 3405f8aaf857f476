package source

import (
	"slices"

	"rnago/internal/data/naming"
)

// A Record is a row that was read. Records are ordered by their first node, then by Compare.
type Record[T any] interface {
	FirstNode() naming.Node
	Compare(other T) int
	// Fold returns the one record that stands for two that compare equal.
	Fold(other T) T
}

// Unique sorts a file's records, one for each row used, and folds equal ones, which it counts as repeats.
// A counting sort by node comes first, so that the time stays near linear.
func Unique[T Record[T]](f *File, records []T) []T {
	nodes := f.Names.Len()
	ends := make([]int, nodes+1)
	for _, r := range records {
		ends[r.FirstNode()+1]++
	}
	for node := range nodes {
		ends[node+1] += ends[node]
	}
	sorted := make([]T, len(records))
	for _, r := range records {
		sorted[ends[r.FirstNode()]] = r
		ends[r.FirstNode()]++
	}
	unique, start := sorted[:0], 0
	for _, end := range ends[:nodes] {
		slices.SortFunc(sorted[start:end], T.Compare)
		for _, r := range sorted[start:end] {
			if last := len(unique) - 1; last >= 0 && unique[last].Compare(r) == 0 {
				unique[last] = unique[last].Fold(r)
			} else {
				unique = append(unique, r)
			}
		}
		start = end
	}
	if repeats := f.report.Used - len(unique); repeats > 0 {
		f.report.Used, f.report.Dropped[Repeated] = len(unique), repeats
	}
	return unique
}

// Merge merges two results of [Unique].
func Merge[T Record[T]](a, b []T) []T {
	if len(a) == 0 {
		return b
	} else if len(b) == 0 {
		return a
	}
	merged := make([]T, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch order := a[0].Compare(b[0]); {
		case order < 0:
			merged, a = append(merged, a[0]), a[1:]
		case order > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, a[0].Fold(b[0])), a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}
