package query

import (
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/model"
	"rnago/ontology"
)

// proteinComplex is the term protein-containing complex.
const proteinComplex = "GO:0032991"

// An RNA is the RNA that an answer is about. A new one has no accessions and no curated annotations.
type RNA struct {
	Name, Accession, RNAcentral, HGNC string
	Kind                              naming.Kind
	Evidence                          model.Evidence
	Curated                           []labels.Annotation // ascending by term
}

// RNA describes a node of the model.
func (e *Engine) RNA(node naming.Node) RNA {
	m := e.model
	return RNA{m.Names.Name(node), m.Names.Accession(node), m.Names.RNAcentral(node), m.Names.HGNC(node), m.Names.Kind(node), m.Evidence(node), m.Curated(node)}
}

// A ScoredTerm is a term with one RNA's score and support for it.
type ScoredTerm struct {
	Term            ontology.Term
	Score, BaseRate float32
	Curation        *labels.Annotation // the RNA's record for the term, or else for a descendant; nil if it has none
	Support         float32
	Confidence      support.Confidence
	Reasons         []Reason // for the support
	Complex         bool     // the term is a protein-containing complex
}

// Lift returns the score over the base rate.
func (t ScoredTerm) Lift() float32 { return t.Score / t.BaseRate }

// scoredTerm describes the term at a position among the model's terms.
func (e *Engine) scoredTerm(rna RNA, position int, score float32) ScoredTerm {
	t := e.model.Terms().Terms()[position]
	scored := ScoredTerm{Term: t, Score: score, BaseRate: e.model.BaseRates(rna.Kind)[position], Complex: e.isComplex(t)}
	// A term precedes its descendants, so its own record comes first.
	if i := slices.IndexFunc(rna.Curated, func(a labels.Annotation) bool { return isUnder(e.model.Ontology, a.Term, t) }); i >= 0 {
		scored.Curation = &rna.Curated[i]
	}
	return scored
}

func (e *Engine) isComplex(t ontology.Term) bool {
	dag := e.model.Ontology
	if dag.Aspect(t) != ontology.CellularComponent {
		return false
	}
	top, err := dag.Lookup(proteinComplex)
	return err == nil && isUnder(dag, t, top)
}

// isUnder reports whether t is top or one of its descendants.
func isUnder(dag *ontology.DAG, t, top ontology.Term) bool {
	if t <= top {
		return t == top
	}
	_, found := slices.BinarySearch(dag.Ancestors(t), top)
	return found
}

func (e *Engine) names(nodes []naming.Node) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = e.model.Names.Name(node)
	}
	return names
}
