package mirna

import (
	"maps"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// An atlas holds what the source tables say of strong targets: their curated terms
// and which miRNAs share them. It knows no miRNA's labels.
type atlas struct {
	reader   *reader
	targets  map[naming.Node]Targets
	proteins labels.Set

	rows    map[naming.Node]int // of the miRNAs with strong targets
	binders map[naming.Node][]int
	sizes   []int // strong targets, by row

	silenced     map[naming.Node][]ontology.Term // by strong target
	silencedRate []float32                       // by term, among strong targets

	columns     []int32       // by term: its column of the view, or -1
	carriedRate []float32     // by column, among strong targets
	rarity      []float32     // by column
	signatures  kernel.Matrix // by row
}

func newAtlas(reader *reader, targets map[naming.Node]Targets, proteins labels.Set) *atlas {
	terms, columns := reader.dag.Len(), len(reader.view.Terms)
	a := &atlas{
		reader: reader, targets: targets, proteins: proteins,
		rows: map[naming.Node]int{}, binders: map[naming.Node][]int{}, silenced: map[naming.Node][]ontology.Term{},
		silencedRate: make([]float32, terms), columns: slices.Repeat([]int32{-1}, terms),
		carriedRate: make([]float32, columns), rarity: make([]float32, columns),
	}
	for column, term := range reader.view.Terms {
		a.columns[term] = int32(column)
	}
	var all []naming.Node
	for _, node := range slices.Sorted(maps.Keys(targets)) {
		strong := targets[node].Strong
		if len(strong) == 0 {
			continue
		}
		a.rows[node] = len(a.sizes)
		for _, protein := range strong {
			a.binders[protein] = append(a.binders[protein], len(a.sizes))
		}
		a.sizes, all = append(a.sizes, len(strong)), append(all, strong...)
	}
	for protein := range a.binders {
		a.silenced[protein] = reader.regulation.silenced(proteins.Of(protein))
	}
	a.countSilenced(all, 1, a.silencedRate)
	a.countCarried(all, a.carriedRate)
	kernel.Scale(1/float32(max(1, len(all))), a.silencedRate)
	kernel.Scale(1/float32(max(1, len(all))), a.carriedRate)
	for column, rate := range a.carriedRate {
		surprise := log(rate + 1e-3)
		a.rarity[column] = surprise * surprise
	}
	a.signatures = kernel.NewMatrix(len(a.sizes), columns)
	for node, row := range a.rows {
		a.sign(targets[node].Strong, a.signatures.Row(row))
	}
	return a
}

// countSilenced adds step to each term's count for each protein whose silencing would lead to it.
func (a *atlas) countSilenced(proteins []naming.Node, step float32, counts []float32) {
	for _, protein := range proteins {
		terms, ok := a.silenced[protein]
		if !ok {
			terms = a.reader.regulation.silenced(a.proteins.Of(protein))
		}
		for _, term := range terms {
			counts[term] += step
		}
	}
}

// silencedRatio returns how many more of the strong targets would lead to the term than expected.
func (a *atlas) silencedRatio(counts []float32, strong int, term ontology.Term) float32 {
	const smoothing = 0.1
	return (counts[term] + smoothing) / (float32(strong)*a.silencedRate[term] + smoothing)
}

func (a *atlas) countCarried(proteins []naming.Node, counts []float32) {
	for _, protein := range proteins {
		for _, term := range a.proteins.Of(protein) {
			if column := a.columns[term]; column >= 0 {
				counts[column]++
			}
		}
	}
}

// sign sets a zero vector to the unit vector of the terms in which
// the targets differ from all strong targets, rare terms weighing most.
func (a *atlas) sign(strong []naming.Node, signature []float32) {
	a.countCarried(strong, signature)
	kernel.Axpy(-float32(len(strong)), a.carriedRate, signature)
	for column, weight := range a.rarity {
		signature[column] *= weight
	}
	kernel.Normalize(signature)
}

// A likeness compares one miRNA's strong targets with those of each row of the atlas, by cosine.
// It is empty for a miRNA without strong targets.
type likeness struct {
	function []float32 // of the targets' terms
	overlap  []float32 // of the targets themselves
}

// compare returns the likeness of any set of strong targets.
func (a *atlas) compare(strong []naming.Node) likeness {
	if len(strong) == 0 || len(a.sizes) == 0 {
		return likeness{}
	}
	signature := kernel.NewMatrix(1, a.signatures.Cols)
	a.sign(strong, signature.Data)
	return likeness{a.cosines(signature).Data, a.overlap(strong)}
}

// compareAll returns the likeness of each miRNA of the atlas.
func (a *atlas) compareAll() map[naming.Node]likeness {
	all := map[naming.Node]likeness{}
	cosines := a.cosines(a.signatures)
	for node, row := range a.rows {
		all[node] = likeness{cosines.Row(row), a.overlap(a.targets[node].Strong)}
	}
	return all
}

func (a *atlas) cosines(signatures kernel.Matrix) kernel.Matrix {
	cosines := kernel.NewMatrix(signatures.Rows, a.signatures.Rows)
	kernel.MulNT(cosines, signatures, a.signatures)
	return cosines
}

func (a *atlas) overlap(strong []naming.Node) []float32 {
	overlap := make([]float32, len(a.sizes))
	for _, protein := range strong {
		for _, row := range a.binders[protein] {
			overlap[row]++
		}
	}
	for row, size := range a.sizes {
		overlap[row] /= sqrt(float32(size * len(strong)))
	}
	return overlap
}
