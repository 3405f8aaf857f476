package query

import (
	"cmp"
	"slices"
	"strings"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/ontology"
)

// A KnownTerm is a term that curators have given an RNA, with all their records of it.
type KnownTerm struct {
	Term          ontology.Term
	EvidenceCodes []string
	References    []string
	Common        bool // most miRNAs have it, or one much like it
}

// known groups an RNA's records by term. Specific terms come first, the best documented leading, then generic
// ones, and last those that most miRNAs have. Within each of the three, a term comes before its ancestors.
func (e *Engine) known(kind naming.Kind, curated []labels.Annotation) []KnownTerm {
	const generic = 0.02 // share of the proteins
	type ranked struct {
		KnownTerm
		class, height int
	}
	var terms []ranked
	for _, r := range curated {
		if len(terms) == 0 || terms[len(terms)-1].Term != r.Term {
			terms = append(terms, ranked{KnownTerm: KnownTerm{Term: r.Term, Common: kind == naming.MiRNA && e.commonAmongMiRNAs(r.Term)}})
		}
		t := &terms[len(terms)-1]
		t.EvidenceCodes = appendNew(t.EvidenceCodes, string(r.Evidence))
		for reference := range strings.SplitSeq(r.Reference, "|") {
			t.References = appendNew(t.References, reference)
		}
	}
	dag := e.model.Ontology
	for i := range slices.Backward(terms) { // descendants first
		t := &terms[i]
		if e.baseRate(naming.Protein, t.Term) >= generic {
			t.class = 1
		}
		if t.Common {
			t.class = 2
		}
		for _, below := range terms[i+1:] {
			if isUnder(dag, below.Term, t.Term) {
				t.height = max(t.height, below.height+1)
			}
		}
	}
	const wellDocumented = 3 // records
	records := func(t ranked) int { return min(wellDocumented, max(len(t.References), len(t.EvidenceCodes))) }
	// A process or a place says more of an RNA than "binding" does.
	aspect := func(t ranked) int {
		return slices.Index([]ontology.Aspect{ontology.BiologicalProcess, ontology.CellularComponent, ontology.MolecularFunction}, dag.Aspect(t.Term))
	}
	slices.SortStableFunc(terms, func(a, b ranked) int {
		return cmp.Or(a.class-b.class, a.height-b.height, records(b)-records(a), aspect(a)-aspect(b), cmp.Compare(e.baseRate(kind, a.Term), e.baseRate(kind, b.Term)))
	})
	known := make([]KnownTerm, len(terms))
	for i, t := range terms {
		known[i] = t.KnownTerm
	}
	return known
}

func appendNew(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// baseRate is 0 for a term that is too rare to be scored.
func (e *Engine) baseRate(kind naming.Kind, t ontology.Term) float32 {
	if position, ok := e.model.Terms().Index(t); ok {
		return e.model.BaseRates(kind)[position]
	}
	return 0
}

// commonAmongMiRNAs reports whether a term says only that an RNA is a miRNA: many have it,
// or it is a variety of what nearly all miRNAs and few proteins do, such as gene silencing by mRNA cleavage.
func (e *Engine) commonAmongMiRNAs(t ontology.Term) bool {
	const many, nearlyAll, few = 0.3, 0.8, 0.01
	return e.baseRate(naming.MiRNA, t) >= many || slices.ContainsFunc(e.model.Ontology.Parents(t), func(parent ontology.Term) bool {
		return e.baseRate(naming.MiRNA, parent) >= nearlyAll && e.baseRate(naming.Protein, parent) < few
	})
}
