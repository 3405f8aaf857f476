package evaluation

import (
	"slices"

	"rnago/internal/comparison"
	"rnago/internal/method"
)

// MethodNames lists the methods that can be evaluated.
func MethodNames() []method.Name { return slices.Concat(method.Names, comparison.Names()) }

// lookup takes one of [MethodNames].
func lookup(name method.Name) method.Method {
	m, ok := method.Lookup(name)
	if !ok {
		m, _ = comparison.Lookup(name)
	}
	return m
}
