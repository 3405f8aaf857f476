package neighbor

import (
	"strings"

	"rnago/internal/data/naming"
)

// Paralogs guesses whether two neighbouring genes are tandem copies: HGNC gives those symbols that begin
// alike, as with HOXA9 and HOXA10, or HBB and HBD. Benchmarks hide such pairs, which lncRNAs do not have.
func Paralogs(names *naming.Catalog, a, b naming.Node) bool {
	x, y := names.Name(a), names.Name(b)
	stem := func(symbol string) string { return symbol[:max(0, strings.IndexAny(symbol+"0", "0123456789"))] }
	const alike = 2
	return stem(x) == stem(y) || len(x) >= alike && strings.HasPrefix(y, x[:alike])
}
