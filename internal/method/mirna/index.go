package mirna

import (
	"maps"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A targetIndex indexes the strong targets' curated terms, and which miRNAs share a target. It uses no miRNA's labels.
type targetIndex struct {
	predictor *targetPredictor
	targets   map[naming.Node]Targets
	proteins  labels.Set

	rows    map[naming.Node]int // of the miRNAs with strong targets
	binders map[naming.Node][]int
	sizes   []int // strong targets, by row

	silenced     map[naming.Node][]ontology.Term // by strong target
	silencedRate []float32                       // by term, among strong targets

	columns     []int32       // by term: its column of the space, or -1
	carriedRate []float32     // by column, among strong targets
	rarity      []float32     // by column
	profiles    kernel.Matrix // by row
}

func newTargetIndex(predictor *targetPredictor, targets map[naming.Node]Targets, proteins labels.Set) *targetIndex {
	terms, columns := predictor.dag.Len(), len(predictor.space.Terms)
	x := &targetIndex{
		predictor: predictor, targets: targets, proteins: proteins,
		rows: map[naming.Node]int{}, binders: map[naming.Node][]int{}, silenced: map[naming.Node][]ontology.Term{},
		silencedRate: make([]float32, terms), columns: slices.Repeat([]int32{-1}, terms),
		carriedRate: make([]float32, columns), rarity: make([]float32, columns),
	}
	for column, term := range predictor.space.Terms {
		x.columns[term] = int32(column)
	}
	var all []naming.Node
	for _, node := range slices.Sorted(maps.Keys(targets)) {
		strong := targets[node].Strong
		if len(strong) == 0 {
			continue
		}
		x.rows[node] = len(x.sizes)
		for _, protein := range strong {
			x.binders[protein] = append(x.binders[protein], len(x.sizes))
		}
		x.sizes, all = append(x.sizes, len(strong)), append(all, strong...)
	}
	for protein := range x.binders {
		x.silenced[protein] = predictor.regulation.silenced(proteins.Of(protein))
	}
	x.countSilenced(all, 1, x.silencedRate)
	x.countCarried(all, x.carriedRate)
	kernel.Scale(1/float32(max(1, len(all))), x.silencedRate)
	kernel.Scale(1/float32(max(1, len(all))), x.carriedRate)
	for column, rate := range x.carriedRate {
		information := log(rate + predictor.RaritySmoothing)
		x.rarity[column] = information * information
	}
	x.profiles = kernel.NewMatrix(len(x.sizes), columns)
	for node, row := range x.rows {
		x.profile(targets[node].Strong, x.profiles.Row(row))
	}
	return x
}

// countSilenced adds step to each term's count for each protein whose silencing would lead to it.
func (x *targetIndex) countSilenced(proteins []naming.Node, step float32, counts []float32) {
	for _, protein := range proteins {
		terms, ok := x.silenced[protein]
		if !ok {
			terms = x.predictor.regulation.silenced(x.proteins.Of(protein))
		}
		for _, term := range terms {
			counts[term] += step
		}
	}
}

// silencedRatio is the observed over the expected number of strong targets whose silencing leads to the term.
func (x *targetIndex) silencedRatio(counts []float32, strong int, term ontology.Term) float32 {
	smoothing := x.predictor.SilencedSmoothing
	return (counts[term] + smoothing) / (float32(strong)*x.silencedRate[term] + smoothing)
}

func (x *targetIndex) countCarried(proteins []naming.Node, counts []float32) {
	for _, protein := range proteins {
		for _, term := range x.proteins.Of(protein) {
			if column := x.columns[term]; column >= 0 {
				counts[column]++
			}
		}
	}
}

// profile sets a zero vector to the targets' term counts less their expected
// counts, weighted by rarity and scaled to unit length.
func (x *targetIndex) profile(strong []naming.Node, profile []float32) {
	x.countCarried(strong, profile)
	kernel.Axpy(-float32(len(strong)), x.carriedRate, profile)
	for column, weight := range x.rarity {
		profile[column] *= weight
	}
	kernel.Normalize(profile)
}

// A similarity compares one miRNA's strong targets with those of each row of the index, by cosine.
// It is empty for a miRNA without strong targets.
type similarity struct {
	function []float32 // of the targets' terms
	overlap  []float32 // of the targets themselves
}

// compare returns the similarity of any set of strong targets.
func (x *targetIndex) compare(strong []naming.Node) similarity {
	if len(strong) == 0 || len(x.sizes) == 0 {
		return similarity{}
	}
	profile := kernel.NewMatrix(1, x.profiles.Cols)
	x.profile(strong, profile.Data)
	return similarity{x.cosines(profile).Data, x.overlap(strong)}
}

// compareAll returns the similarity of each miRNA of the index.
func (x *targetIndex) compareAll() map[naming.Node]similarity {
	all := map[naming.Node]similarity{}
	cosines := x.cosines(x.profiles)
	for node, row := range x.rows {
		all[node] = similarity{cosines.Row(row), x.overlap(x.targets[node].Strong)}
	}
	return all
}

func (x *targetIndex) cosines(profiles kernel.Matrix) kernel.Matrix {
	cosines := kernel.NewMatrix(profiles.Rows, x.profiles.Rows)
	kernel.MulNT(cosines, profiles, x.profiles)
	return cosines
}

func (x *targetIndex) overlap(strong []naming.Node) []float32 {
	overlap := make([]float32, len(x.sizes))
	for _, protein := range strong {
		for _, row := range x.binders[protein] {
			overlap[row]++
		}
	}
	for row, size := range x.sizes {
		overlap[row] /= sqrt(float32(size * len(strong)))
	}
	return overlap
}
