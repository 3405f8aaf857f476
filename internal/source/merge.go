package source

import (
	"cmp"
	"slices"
	"strings"
)

// sortUnique sorts items in place and folds those that compare equal into one.
func sortUnique[T any](items []T, compare func(a, b T) int, fold func(a, b T) T) []T {
	slices.SortFunc(items, compare)
	unique := items[:0]
	for _, item := range items {
		if last := len(unique) - 1; last >= 0 && compare(unique[last], item) == 0 {
			unique[last] = fold(unique[last], item)
		} else {
			unique = append(unique, item)
		}
	}
	return unique
}

// mergeSorted merges two results of sortUnique.
func mergeSorted[T any](a, b []T, compare func(a, b T) int, fold func(a, b T) T) []T {
	if len(a) == 0 {
		return b
	} else if len(b) == 0 {
		return a
	}
	merged := make([]T, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch order := compare(a[0], b[0]); {
		case order < 0:
			merged, a = append(merged, a[0]), a[1:]
		case order > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, fold(a[0], b[0])), a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

func compareInteractions(a, b Interaction) int {
	return cmp.Compare(int64(a.A)<<32|int64(a.B), int64(b.A)<<32|int64(b.B))
}

// foldInteraction keeps the best support for a pair.
func foldInteraction(a, b Interaction) Interaction {
	return Interaction{a.A, a.B, max(a.Weight, b.Weight), a.Strong || b.Strong}
}

func compareAnnotations(a, b Annotation) int {
	if a.Node != b.Node || a.Term != b.Term {
		return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Term, b.Term))
	}
	return cmp.Or(cmp.Compare(a.Evidence, b.Evidence), strings.Compare(a.Reference, b.Reference))
}

// foldAnnotation keeps the earliest known date of a statement.
func foldAnnotation(a, b Annotation) Annotation {
	if a.Date.IsZero() || !b.Date.IsZero() && b.Date.Before(a.Date) {
		return b
	}
	return a
}
