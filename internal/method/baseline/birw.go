package baseline

import (
	"context"
	"math"

	"rnago/embedding"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
)

// biRWLGO lets the proteins that a bi-random walk ranks highest vote.
func biRWLGO(_ context.Context, in *method.Input, _ method.Settings) (method.Embedded, error) {
	proteinEnds := func(e network.Edge) (ends int) {
		for _, node := range [2]naming.Node{e.A, e.B} {
			if in.Kinds[node] == naming.Protein {
				ends++
			}
		}
		return ends
	}
	return byVote(in, func(within func(network.Edge) bool) closeness {
		block := func(ends int) *embedding.Graph {
			return in.Network.Graph(func(e network.Edge) bool { return within(e) && proteinEnds(e) == ends })
		}
		return biRandomWalk(normalized(block(0)), block(1), normalized(block(2)))
	}), nil
}

// biRandomWalk takes two rounds of R ← α(LR + RP)/2 + (1-α)A from R = A, where L joins RNAs, P joins
// proteins and A joins the two. Multiplied out, with c = α/2 and d = 1-α, only the rows asked for are needed:
//
//	R = dA + cd(LA + AP) + c²(LLA + 2LAP + APP)
//
// A protein that is asked about counts as its own partner.
func biRandomWalk(rnas, across, proteins *embedding.Graph) closeness {
	const alpha = 0.8
	const c, d = alpha / 2, 1 - alpha
	return func(starts kernel.Matrix) kernel.Matrix {
		l := step(rnas, starts)
		a, la, lla := mix(1, step(across, starts), 1, starts), step(across, l), step(across, step(rnas, l))
		neverP := mix(1, mix(d, a, c*d, la), c*c, lla)
		beforeLastP := mix(1, mix(c*d, a, 2*c*c, la), c*c, step(proteins, a))
		return mix(1, neverP, 1, step(proteins, beforeLastP))
	}
}

// normalized divides each weight by the geometric mean of its ends' total weights.
func normalized(g *embedding.Graph) *embedding.Graph {
	scales := make([]float32, g.Len())
	for node := range scales {
		_, weights := g.Neighbors(node)
		var total float64
		for _, weight := range weights {
			total += float64(weight)
		}
		scales[node] = float32(1 / math.Sqrt(total))
	}
	var edges []embedding.Edge
	for node := range int32(g.Len()) {
		neighbors, weights := g.Neighbors(int(node))
		for k, neighbor := range neighbors {
			if node < neighbor {
				edges = append(edges, embedding.Edge{A: node, B: neighbor, Weight: weights[k] * scales[node] * scales[neighbor]})
			}
		}
	}
	return embedding.NewGraph(g.Len(), edges)
}
