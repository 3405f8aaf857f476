package gate

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/eval/metric"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A comparison holds two models' Fmax in biological process.
type comparison struct {
	incumbent, candidate float64
	cases                int
	basis                string
}

// compare scores both models against one set of labels: the candidate's, or
// failing those the incumbent's. That is fair to both, since no model uses the
// labels of an RNA's own family in its scores. If neither holds labels, their
// stored figures are all there is.
func compare(ctx context.Context, incumbent, candidate *model.Model) (comparison, error) {
	for _, reference := range []*model.Model{candidate, incumbent} {
		if c, err := compareOn(ctx, reference, incumbent, candidate); err != nil || c.cases > 0 {
			return c, err
		}
	}
	for _, before := range incumbent.Info.Figures {
		for _, now := range candidate.Info.Figures {
			if before.Benchmark == now.Benchmark && before.Method == incumbent.Info.Method && now.Method == candidate.Info.Method {
				return comparison{before.Fmax, now.Fmax, now.Cases, "cases of its stored " + now.Benchmark + " benchmark"}, nil
			}
		}
	}
	return comparison{}, nil
}

// compareOn uses the reference's curated RNAs that both models can score.
func compareOn(ctx context.Context, reference, incumbent, candidate *model.Model) (comparison, error) {
	var truths [][]ontology.Term
	var inIncumbent, inCandidate []naming.Node
	curated := reference.Labels().InAspect(reference.Ontology, ontology.BiologicalProcess)
	for _, node := range curated.Nodes() {
		before, known := counterpart(incumbent, reference.Names, node)
		now, kept := counterpart(candidate, reference.Names, node)
		if known && kept {
			truths, inIncumbent, inCandidate = append(truths, curated.Of(node)), append(inIncumbent, before), append(inCandidate, now)
		}
	}
	c := comparison{cases: len(truths), basis: "curated RNAs"}
	if c.cases == 0 {
		return c, nil
	}
	var err error
	if c.incumbent, err = fmax(ctx, incumbent, inIncumbent, reference.Ontology, truths); err != nil {
		return c, err
	}
	c.candidate, err = fmax(ctx, candidate, inCandidate, reference.Ontology, truths)
	return c, err
}

// counterpart finds another catalog's RNA in m, by accession or else by name.
func counterpart(m *model.Model, names *naming.Catalog, node naming.Node) (naming.Node, bool) {
	for _, id := range []string{names.Accession(node), names.Name(node)} {
		if match, err := m.Names.Resolve(id); err == nil && len(match.Nodes) == 1 {
			return match.Nodes[0], !m.Evidence(match.Nodes[0]).None()
		}
	}
	return 0, false
}

// fmax measures m's scores for its nodes against truths, which are terms of dag.
func fmax(ctx context.Context, m *model.Model, nodes []naming.Node, dag *ontology.DAG, truths [][]ontology.Term) (float64, error) {
	// Two releases differ in their links, so the scores are propagated again in dag.
	columns := map[int]ontology.Term{}
	var shared []ontology.Term
	for column, term := range m.Terms().Terms() {
		if same, err := dag.Lookup(m.Ontology.ID(term)); err == nil {
			columns[column], shared = same, append(shared, same)
		}
	}
	subset := dag.Subset(shared)
	moves := make([][2]int, 0, len(columns))
	for column, term := range columns {
		position, _ := subset.Index(term)
		moves = append(moves, [2]int{column, position})
	}

	const batchSize = 64
	own := kernel.NewMatrix(batchSize, m.Terms().Len())
	var cases []metric.Case[float32]
	for batch := range slices.Chunk(nodes, batchSize) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		m.Predict(batch, own.Slice(0, len(batch)))
		for i := range batch {
			row, scores := own.Row(i), make([]float32, subset.Len())
			for _, move := range moves {
				scores[move[1]] = max(scores[move[1]], row[move[0]])
			}
			subset.Propagate(scores)
			cases = append(cases, metric.Case[float32]{Truth: truths[len(cases)], Terms: subset.Terms(), Scores: scores})
		}
	}
	return metric.ProcessFmax(dag, cases), nil
}
