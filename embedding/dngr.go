package embedding

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/progress"
)

// DNGR embeds a graph by passing its [PPMI] matrix through [Autoencode] (Cao, Lu and Xu 2016).
func DNGR(ctx context.Context, g *Graph, o DNGROptions) (kernel.Matrix, error) {
	if err := o.Validate(); err != nil {
		return kernel.Matrix{}, err
	}
	return g.embed(o.Dimensions, func(c connected) (kernel.Matrix, error) {
		m, err := ppmi(ctx, c.Graph, o.Restart)
		if err != nil {
			return kernel.Matrix{}, err
		}
		return Autoencode(ctx, m, o)
	})
}

// Autoencode returns the codes that a stacked denoising autoencoder learns for the rows of m (Vincent et al. 2010).
// Its layers are trained one after another, each on the codes of the last. It does not use o.Restart.
func Autoencode(ctx context.Context, m *Sparse, o DNGROptions) (codes kernel.Matrix, err error) {
	if err := o.Validate(); err != nil {
		return kernel.Matrix{}, err
	}
	var in input = newSparseInput(m)
	for depth, width := range slices.Concat(o.Hidden, []int{o.Dimensions}) {
		random := newRandom(o.Seed, uint64(depth))
		l := newLayer(in, width, o.Batch, random)
		stage := progress.Begin(ctx, fmt.Sprintf("autoencoder layer %d", depth+1), o.Epochs*m.Rows)
		err = l.train(ctx, o, random, stage)
		stage.End()
		if err != nil {
			return kernel.Matrix{}, err
		}
		if codes, err = l.encodeAll(ctx); err != nil {
			return kernel.Matrix{}, err
		}
		in = &denseInput{all: codes}
		runtime.GC() // otherwise the heap may grow to twice the largest layer before that is freed
	}
	return codes, nil
}
