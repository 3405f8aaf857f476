package gate

import (
	"maps"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// sharedRNAs are the same RNAs in three catalogs.
type sharedRNAs struct{ inReference, inCurrent, inCandidate []naming.Node }

// shared returns those of the reference's nodes that both models can score.
func shared(reference *model.Model, nodes []naming.Node, current, candidate *model.Model) (s sharedRNAs) {
	for _, node := range nodes {
		before, known := counterpart(current, reference.Names, node)
		now, kept := counterpart(candidate, reference.Names, node)
		if known && kept {
			s.inReference, s.inCurrent, s.inCandidate = append(s.inReference, node), append(s.inCurrent, before), append(s.inCandidate, now)
		}
	}
	return s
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

// commonTerms marks the terms of dag that both models' GO releases have. Only those can be asked of both.
func commonTerms(dag *ontology.DAG, a, b *model.Model) []bool {
	common := make([]bool, dag.Len())
	for term := range common {
		has := func(m *model.Model) bool {
			id := dag.ID(ontology.Term(term))
			same, err := m.Ontology.Lookup(id)
			return err == nil && m.Ontology.ID(same) == id
		}
		common[term] = has(a) && has(b)
	}
	return common
}

// A translated model scores the common terms in another GO release.
type translated struct {
	model  *model.Model
	terms  *ontology.Subset
	same   map[int]ontology.Term // by the model's position
	common []bool
}

func translate(m *model.Model, dag *ontology.DAG, common []bool) translated {
	same := map[int]ontology.Term{}
	for position, term := range m.Terms().Terms() {
		if t, err := dag.Lookup(m.Ontology.ID(term)); err == nil {
			same[position] = t
		}
	}
	return translated{m, dag.Subset(slices.Collect(maps.Values(same))), same, common}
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
		for position, term := range t.terms.Terms() {
			if !t.common[term] {
				scores.Row(i)[position] = 0
			}
		}
	}
}
