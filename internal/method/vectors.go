package method

import (
	"context"
	"math"
	"slices"

	"rnago/embedding"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
)

// A block is some columns of an embedding, a row per node, and how much they count.
type block struct {
	vectors kernel.Matrix
	weight  float32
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

	var shared []block
	for i := range in.Expression {
		shared = append(shared, expressionBlocks(&in.Expression[i], in.Kinds)...)
	}
	expression := join(genes, len(in.Kinds), shared...)
	ownEvidence := expression
	if len(shared) == 0 { // lncRNAs can only be placed among their partners
		ownEvidence = join(genes, len(in.Kinds), block{neighborhood, 1})
	}
	placed := placeAmongPartners(ownEvidence, genes, all)
	miRNACount := logDegrees(boundByMiRNAs, genes, proteins)

	lncRNA = join(genes, len(in.Kinds), block{placed, 1}, block{miRNACount, 0.3})
	protein = join(proteins, len(in.Kinds), block{neighborhood, 1}, block{expression, 0.4},
		block{logDegrees(binding, proteins, proteins), 0.25}, block{miRNACount, 0.2})
	return protein, lncRNA, nil
}

// join sets the nodes' rows of the blocks side by side, weighted so that the squares of the
// weights sum to one. The other rows are zero.
func join(nodes []naming.Node, rows int, blocks ...block) kernel.Matrix {
	var width int
	var squares float64
	for _, b := range blocks {
		width += b.vectors.Cols
		squares += float64(b.weight * b.weight)
	}
	joined := kernel.NewMatrix(rows, width)
	for _, node := range nodes {
		row := joined.Row(int(node))
		for _, b := range blocks {
			kernel.Axpy(b.weight/float32(math.Sqrt(squares)), b.vectors.Row(int(node)), row[:b.vectors.Cols])
			row = row[b.vectors.Cols:]
		}
	}
	return joined
}

// placeAmongPartners returns a copy of vectors in which nodes without one have their partners' mean.
func placeAmongPartners(vectors kernel.Matrix, nodes []naming.Node, g *embedding.Graph) kernel.Matrix {
	placed := vectors
	placed.Data = slices.Clone(vectors.Data)
	degree := func(node naming.Node) int { return g.Degree(int(node)) }
	for _, node := range nodes {
		if !scoring.HasVector(vectors, node) {
			neighbors, _ := g.Neighbors(int(node))
			partners := make([]naming.Node, len(neighbors))
			for i, neighbor := range neighbors {
				partners[i] = naming.Node(neighbor)
			}
			scoring.MeanOfPartners(placed.Row(int(node)), vectors, partners, degree)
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
	standardize(column, nodes, proteins)
	return column
}
