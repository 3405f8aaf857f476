package query

import (
	"slices"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/ontology"
)

// Notices.
const (
	noEvidence   = "no evidence: the RNA has no target, partner or co-expressed gene in the model, so it gets no scores"
	nothingApart = "nothing sets this RNA apart: no specific term scores higher than is typical with as much evidence; ask for all terms to see its scores"
	littleApart  = "little sets this RNA apart: these terms score higher than is typical with as much evidence, but below their base rates"
)

// proteinComplex is the term protein-containing complex.
const proteinComplex = "GO:0032991"

// A subject is the RNA that an answer is about, whether or not the model knows it.
type subject struct {
	rna      *rnagov1.RNA
	kind     naming.Kind
	evidence model.Evidence
	curated  []labels.Annotation
}

func (e *Engine) subject(node naming.Node) subject {
	return subject{e.rna(node), e.model.Names.Kind(node), e.model.Evidence(node), e.model.Curated(node)}
}

// annotation returns what the selection picks from the subject's scores.
func (e *Engine) annotation(s subject, scores []float32, selected selection) *rnagov1.Annotation {
	a := &rnagov1.Annotation{Rna: s.rna, Evidence: evidenceMessage(s.evidence), CurationAvailable: e.model.Info.HasTables}
	for _, record := range s.curated {
		if selected.aspects.has(e.model.Ontology.Aspect(record.Term)) {
			a.Curated = append(a.Curated, e.curation(record))
		}
	}
	if s.evidence.None() {
		a.Notice = noEvidence
		return a
	}
	for _, position := range e.pick(s, scores, selected) {
		a.Terms = append(a.Terms, e.scoredTerm(s, position, scores[position]))
	}
	switch {
	case selected.all:
	case len(a.Terms) == 0:
		a.Notice = nothingApart
	case !slices.ContainsFunc(a.Terms, func(t *rnagov1.ScoredTerm) bool { return t.Lift > 1 }):
		a.Notice = littleApart
	}
	return a
}

// scoredTerm describes the term at a position among the model's terms.
func (e *Engine) scoredTerm(s subject, position int, score float32) *rnagov1.ScoredTerm {
	dag, t := e.model.Ontology, e.model.Terms().Terms()[position]
	scored := &rnagov1.ScoredTerm{
		Id:       dag.ID(t),
		Name:     dag.Name(t),
		Aspect:   e.aspect(t),
		Score:    score,
		BaseRate: e.model.BaseRates(s.kind)[position],
		Complex:  e.isComplex(t),
	}
	scored.Lift = score / scored.BaseRate
	// Records ascend by term and a term precedes its descendants, so its own record comes first.
	for _, record := range s.curated {
		if isUnder(dag, record.Term, t) {
			scored.Curation = e.curation(record)
			break
		}
	}
	return scored
}

func (e *Engine) curation(record labels.Annotation) *rnagov1.Curation {
	return &rnagov1.Curation{Term: e.term(record.Term), EvidenceCode: string(record.Evidence), Reference: record.Reference}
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
