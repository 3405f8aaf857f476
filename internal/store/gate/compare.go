package gate

import (
	"context"
	"maps"
	"slices"

	"rnago/internal/data/labels"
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
	before, now := labels.Set{}, labels.Set{}
	for node, terms := range reference.Labels().InAspect(reference.Ontology, ontology.BiologicalProcess) {
		inIncumbent, known := counterpart(incumbent, reference.Names, node)
		if inCandidate, kept := counterpart(candidate, reference.Names, node); known && kept {
			before[inIncumbent], now[inCandidate] = terms, terms
		}
	}
	fmax := func(m *model.Model, truth labels.Set) float64 {
		return metric.ProcessFmax(reference.Ontology, translate(m, reference.Ontology), truth)
	}
	return comparison{fmax(incumbent, before), fmax(candidate, now), len(now), "curated RNAs"}, ctx.Err()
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

// A translated model scores the terms of another GO release.
type translated struct {
	model *model.Model
	terms *ontology.Subset
	same  map[int]ontology.Term // by the model's position
}

func translate(m *model.Model, dag *ontology.DAG) translated {
	same := map[int]ontology.Term{}
	for position, term := range m.Terms().Terms() {
		if t, err := dag.Lookup(m.Ontology.ID(term)); err == nil {
			same[position] = t
		}
	}
	return translated{m, dag.Subset(slices.Collect(maps.Values(same))), same}
}

func (t translated) Terms() *ontology.Subset { return t.terms }

// Predict propagates the scores again, since two releases differ in their links.
func (t translated) Predict(nodes []naming.Node, scores kernel.Matrix) {
	own := kernel.NewMatrix(len(nodes), t.model.Terms().Len())
	t.model.Predict(nodes, own)
	for from, term := range t.same {
		to, _ := t.terms.Index(term)
		for i := range nodes {
			scores.Row(i)[to] = max(scores.Row(i)[to], own.Row(i)[from])
		}
	}
	for i := range nodes {
		t.terms.Propagate(scores.Row(i))
	}
}
