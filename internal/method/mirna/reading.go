package mirna

import (
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A reading sums the probabilities of a miRNA's targets.
type reading struct {
	reader       *reader
	sums         []float32 // by column
	strong, weak float32   // the targets' total weight
}

func (r *reader) newReading() reading {
	return reading{reader: r, sums: make([]float32, len(r.view.Terms))}
}

func (g *reading) add(v vote, probabilities []float32) {
	kernel.Axpy(v.weight, probabilities, g.sums)
	if v.strong {
		g.strong += v.weight
	} else {
		g.weak += v.weight
	}
}

func (g reading) mean() []float32 {
	if total := g.strong + g.weak; total > 0 {
		kernel.Scale(1/total, g.sums)
	}
	return g.sums
}

// themeRatio returns how much more the targets have to do with the term's theme than other targets do.
func (g *reading) themeRatio(term ontology.Term) float32 {
	const smoothing = 0.02
	r := g.reader
	var observed, expected float32
	for _, column := range r.themes[term] {
		observed += g.sums[column]
		expected += g.strong*r.Strong[column] + g.weak*r.Weak[column]
	}
	return (max(observed, 0) + smoothing) / (max(expected, 0) + smoothing)
}
