package method

import (
	"context"
	"math"
	"slices"

	"rnago/embedding"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/evidence"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
)

func weighted(vectors kernel.Matrix, weight float32) evidence.Features {
	return evidence.Features{Vectors: vectors, Weight: weight}
}

// embedByKind embeds each kind of evidence on its own, since one walk over all edges drowns
// the sparse, good ones. It joins the parts into one embedding for proteins and one
// that describes proteins and lncRNAs alike, so that what is learned on one carries over.
func embedByKind(ctx context.Context, in *Input, s Settings) (protein, lncRNA kernel.Matrix, err error) {
	all := in.Network.Graph(nil)
	binding := in.Network.Graph(func(e network.Edge) bool { return e.Block == network.ProteinProtein })
	boundByMiRNAs := in.Network.Graph(func(e network.Edge) bool {
		return e.Block == network.MiRNAProtein || e.Block == network.LncRNAMiRNA
	})
	var genes, proteins []naming.Node
	for node, kind := range in.Kinds {
		if kind != naming.MiRNA && all.Degree(node) > 0 {
			if genes = append(genes, naming.Node(node)); kind == naming.Protein {
				proteins = append(proteins, naming.Node(node))
			}
		}
	}

	s.Spectral.Seed = s.Seed
	neighborhood, err := embedding.Spectral(ctx, binding, s.Spectral)
	if err != nil {
		return protein, lncRNA, err
	}
	for i := range neighborhood.Rows {
		kernel.Normalize(neighborhood.Row(i))
	}

	var shared []evidence.Features
	for _, d := range evidence.All[evidence.Describer](in.Evidence) {
		shared = append(shared, d.Features()...)
	}
	expression := join(genes, len(in.Kinds), shared...)
	ownEvidence := expression
	if len(shared) == 0 { // lncRNAs can only be placed among their partners
		ownEvidence = join(genes, len(in.Kinds), weighted(neighborhood, 1))
	}
	placed := placeAmongPartners(ownEvidence, genes, all)
	miRNACount := logDegrees(boundByMiRNAs, genes, proteins)

	lncRNA = join(genes, len(in.Kinds), weighted(placed, 1), weighted(miRNACount, 0.3))
	protein = join(proteins, len(in.Kinds), weighted(neighborhood, 1), weighted(expression, 0.4),
		weighted(logDegrees(binding, proteins, proteins), 0.25), weighted(miRNACount, 0.2))
	return protein, lncRNA, nil
}

// join sets the nodes' rows of the blocks side by side, weighted so that the squares of the
// weights sum to one. The other rows are zero.
func join(nodes []naming.Node, rows int, blocks ...evidence.Features) kernel.Matrix {
	var width int
	var squares float64
	for _, b := range blocks {
		width += b.Vectors.Cols
		squares += float64(b.Weight * b.Weight)
	}
	joined := kernel.NewMatrix(rows, width)
	for _, node := range nodes {
		row := joined.Row(int(node))
		for _, b := range blocks {
			kernel.Axpy(b.Weight/float32(math.Sqrt(squares)), b.Vectors.Row(int(node)), row[:b.Vectors.Cols])
			row = row[b.Vectors.Cols:]
		}
	}
	return joined
}

// placeAmongPartners returns a copy of vectors in which nodes without one have their partners' mean.
func placeAmongPartners(vectors kernel.Matrix, nodes []naming.Node, g *embedding.Graph) kernel.Matrix {
	placed := vectors
	placed.Data = slices.Clone(vectors.Data)
	vectorOf := func(node naming.Node) []float32 { return vectors.Row(int(node)) }
	degree := func(node naming.Node) int { return g.Degree(int(node)) }
	for _, node := range nodes {
		if !scoring.HasVector(vectors, node) {
			neighbors, _ := g.Neighbors(int(node))
			partners := make([]naming.Node, len(neighbors))
			for i, neighbor := range neighbors {
				partners[i] = naming.Node(neighbor)
			}
			scoring.MeanOfPartners(placed.Row(int(node)), partners, vectorOf, degree)
		}
	}
	return placed
}

// logDegrees returns one column: the log of each node's number of neighbours, standardised on the proteins.
func logDegrees(g *embedding.Graph, nodes, proteins []naming.Node) kernel.Matrix {
	column := kernel.NewMatrix(g.Len(), 1)
	for _, node := range nodes {
		column.Data[node] = float32(math.Log1p(float64(g.Degree(int(node)))))
	}
	evidence.Standardize(column, nodes, proteins)
	return column
}
