// Package support measures how strongly an RNA's own evidence points to each biological process.
//
// Each kind of evidence associates the RNA with weighted proteins. A term's value is the signed root of the Poisson
// log-likelihood ratio of the weight that carries the term against the weight expected to, which is about a z-score.
// Support is the sum of those values over the kinds. No annotation of any RNA enters. docs/support.md gives the reasons.
package support

import (
	"slices"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

// A Kind groups associations that say much the same. Their values add in quadrature, and different kinds' add up.
type Kind string

// The kinds that have a weight or can be given for a new RNA. A further kind of evidence declares its own.
const (
	ValidatedTargets Kind = "validated targets"
	PredictedTargets Kind = "predicted targets"
	Coexpression     Kind = "co-expression"
	Neighbors        Kind = "neighbors"
	Partners         Kind = "partners"
	RNAPartners      Kind = "RNA partners"
	// These point to the processes that are named after where an RNA is expressed. A cell type is
	// a tissue in which no protein was measured, so that co-expression cannot say the same.
	Tissue   Kind = "tissue"
	CellType Kind = "cell type"
)

// An Association is what one piece of evidence says of one RNA.
type Association struct {
	Kind Kind
	// Reliability scales the association's values; 1 is full.
	Reliability float32
	Proteins    []Protein
	// Terms, for evidence that names no proteins, are the values themselves.
	Terms []Value
	// Phrases introduce the proteins in a reason, as "targets" does. With Terms, the first is the whole reason.
	Phrases []string
	// Context, if any, describes the RNA in a few words, such as "inside MYH6".
	Context string
}

// A Protein is one that an association names.
type Protein struct {
	Node   naming.Node
	Weight float32 // above 0; a firm tie weighs about 1
	Phrase uint8   // index into the association's phrases
}

// A Value is a term's support, or one association's part of it.
type Value struct {
	Term    ontology.Term
	Support float32
}

// An RNA is what support is measured for.
type RNA struct {
	Kind         naming.Kind
	Associations []Association
}

// Targets returns a copy of the associations that name the RNA's targets.
func (r RNA) Targets() []Association {
	return slices.DeleteFunc(slices.Clone(r.Associations), func(a Association) bool { return a.Kind != ValidatedTargets && a.Kind != PredictedTargets })
}

// OwnTargets returns a copy of a miRNA's validated targets without its family's, which have a later phrase.
func (r RNA) OwnTargets() Association {
	for _, a := range r.Associations {
		if a.Kind == ValidatedTargets {
			a.Proteins = slices.DeleteFunc(slices.Clone(a.Proteins), func(p Protein) bool { return p.Phrase > 0 })
			return a
		}
	}
	return Association{}
}

// Ranked weighs proteins by their place in a list that has the most closely associated first.
func Ranked(nodes []naming.Node) []Protein {
	const halfWeightAt = 50
	proteins := make([]Protein, len(nodes))
	for rank, node := range nodes {
		proteins[rank] = Protein{Node: node, Weight: halfWeightAt / float32(halfWeightAt+rank)}
	}
	return proteins
}

// Evenly gives the proteins one weight.
func Evenly(nodes []naming.Node, weight float32) []Protein {
	proteins := make([]Protein, len(nodes))
	for i, node := range nodes {
		proteins[i] = Protein{Node: node, Weight: weight}
	}
	return proteins
}
