package embedding

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"rnago/internal/progress"
	"rnago/matrix"
)

// DNGR embeds a graph by passing its [PPMI] matrix through [Autoencode] (Cao, Lu and Xu 2016).
func DNGR(ctx context.Context, g *Graph, o DNGROptions) (matrix.Dense, error) {
	if err := o.Validate(); err != nil {
		return matrix.Dense{}, err
	}
	return g.embed(o.Dimensions, func(c connected) (matrix.Dense, error) {
		m, err := ppmi(ctx, c.Graph, o.Restart)
		if err != nil {
			return matrix.Dense{}, err
		}
		return Autoencode(ctx, m, o)
	})
}

// Autoencode returns the codes that a stacked denoising autoencoder learns for the rows of m (Vincent et al. 2010).
// Its layers are trained one after another, each on the codes of the last. It does not use o.Restart.
func Autoencode(ctx context.Context, m *Sparse, o DNGROptions) (codes matrix.Dense, err error) {
	if err := o.Validate(); err != nil {
		return matrix.Dense{}, err
	}
	var in input = newSparseInput(m)
	for depth, width := range slices.Concat(o.Hidden, []int{o.Dimensions}) {
		random := newRandom(o.Seed, uint64(depth))
		l := newLayer(in, width, o.Batch, random)
		stage := progress.Begin(ctx, fmt.Sprintf("autoencoder layer %d", depth+1), o.Epochs*m.Rows)
		err = l.train(ctx, o, random, stage)
		stage.End()
		if err != nil {
			return matrix.Dense{}, err
		}
		if codes, err = l.encodeAll(ctx); err != nil {
			return matrix.Dense{}, err
		}
		in = &denseInput{all: codes}
		runtime.GC() // otherwise the heap may grow to twice the largest layer before that is freed
	}
	return codes, nil
}
