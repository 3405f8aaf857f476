package baseline

import (
	"context"
	"math"
	"slices"

	"rnago/embedding"
	"rnago/internal/data/network"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
)

// katzLGO lets the proteins with the highest Katz scores vote.
func katzLGO(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	return byVote(in, func(within func(network.Edge) bool) closeness { return katz(in.Network.Graph(within)) }), nil
}

// katz is βA + β²A² + β³A³, with β at half the value from which the endless series would diverge.
func katz(g *embedding.Graph) closeness {
	const longestPath = 3
	beta := 0.5 / max(1, spectralRadius(g))
	return func(starts kernel.Matrix) kernel.Matrix {
		sum := kernel.NewMatrix(starts.Rows, starts.Cols)
		for range longestPath {
			sum = step(g, mix(beta, starts, beta, sum))
		}
		return sum
	}
}

// spectralRadius estimates the adjacency matrix's largest eigenvalue by power iteration.
func spectralRadius(g *embedding.Graph) float32 {
	const iterations = 20
	x := kernel.AsMatrix(g.Len(), 1, slices.Repeat([]float32{1}, g.Len()))
	for range iterations {
		kernel.Normalize(x.Data)
		x = step(g, x)
	}
	return float32(math.Sqrt(float64(kernel.Dot(x.Data, x.Data))))
}
