// Package ontology holds the Gene Ontology as a directed acyclic graph.
//
// A term's parents are those reached by is_a and part_of within its aspect, the
// only links over which GO lets an annotation propagate. A [DAG] is immutable and
// safe for concurrent use; callers must not change the slices that it returns.
package ontology

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Term is the index of a live term. Every parent has a lower index than its child.
type Term int32

// An Aspect is a namespace. Namespaces other than GO's three take further values.
type Aspect uint8

// The aspects of GO.
const (
	BiologicalProcess Aspect = iota
	MolecularFunction
	CellularComponent
)

var goAspects = []string{"biological_process", "molecular_function", "cellular_component"}

// A Relation is the kind of link from a term to its parent.
type Relation uint8

// The relations over which annotations propagate.
const (
	IsA Relation = iota
	PartOf
)

// String returns the relation's name in OBO.
func (r Relation) String() string { return [...]string{"is_a", "part_of"}[r] }

// A Sign is the direction of a regulation.
type Sign int8

// The signs of negatively_regulates, regulates and positively_regulates.
const (
	Negative Sign = iota - 1
	Unsigned
	Positive
)

// A Regulation links a term to the process or function that it regulates.
type Regulation struct {
	Target Term
	Sign   Sign
}

// Errors of [DAG.Lookup].
var (
	ErrObsolete = errors.New("obsolete term")
	ErrUnknown  = errors.New("unknown term")
)

const noTerm Term = -1

// A formerID is an alt_id or the id of an obsolete term.
type formerID struct {
	id        string
	successor Term // noTerm if there is none
}

// A DAG is one release of an ontology.
type DAG struct {
	release     string
	aspectNames []string
	ids, names  []string
	aspects     []Aspect
	parents     lists[Term]
	relations   lists[Relation] // parallel to parents
	regulates   lists[Regulation]
	former      []formerID

	// Set by index.
	children, ancestors lists[Term]
	byID                map[string]Term
	byName              func() map[string]Term
}

// Len returns the number of live terms.
func (d *DAG) Len() int { return len(d.ids) }

// Release returns the date of the release or, if the file gave none, its data-version.
func (d *DAG) Release() string { return d.release }

// ID returns the term's primary id, such as GO:0008150.
func (d *DAG) ID(t Term) string { return d.ids[t] }

// Name returns the term's name.
func (d *DAG) Name(t Term) string { return d.names[t] }

// Aspect returns the term's aspect.
func (d *DAG) Aspect(t Term) Aspect { return d.aspects[t] }

// AspectName returns the aspect's namespace, such as biological_process.
func (d *DAG) AspectName(a Aspect) string { return d.aspectNames[a] }

// IsRoot reports whether the term has no parent.
func (d *DAG) IsRoot(t Term) bool { return len(d.Parents(t)) == 0 }

// Parents returns the term's parents, ascending.
func (d *DAG) Parents(t Term) []Term { return d.parents.at(int(t)) }

// Children returns the term's children, ascending.
func (d *DAG) Children(t Term) []Term { return d.children.at(int(t)) }

// Ancestors returns the term's ancestors, ascending, without the term itself.
func (d *DAG) Ancestors(t Term) []Term { return d.ancestors.at(int(t)) }

// Relation returns the link from child to parent, which must be one of its parents.
// Of two links between the same terms it returns IsA.
func (d *DAG) Relation(child, parent Term) Relation {
	return d.relations.at(int(child))[slices.Index(d.Parents(child), parent)]
}

// Regulates returns the term's own regulation links, not those of its ancestors.
func (d *DAG) Regulates(t Term) []Regulation { return d.regulates.at(int(t)) }

// Closure returns the terms and all their ancestors, ascending, in a new slice.
func (d *DAG) Closure(terms []Term) []Term {
	seen := newTermSet(d.Len())
	for _, t := range terms {
		if !seen.has(t) {
			seen.add(t)
			for _, ancestor := range d.Ancestors(t) {
				seen.add(ancestor)
			}
		}
	}
	return seen.terms()
}

// Lookup returns the live term for an id, following alt_id and replaced_by.
// Its error wraps [ErrObsolete] or [ErrUnknown].
func (d *DAG) Lookup(id string) (Term, error) {
	t, ok := d.byID[id]
	if !ok {
		t, ok = d.byID[strings.ToUpper(strings.TrimSpace(id))]
	}
	switch {
	case !ok:
		return noTerm, fmt.Errorf("%w %.40q", ErrUnknown, id)
	case t == noTerm:
		return noTerm, fmt.Errorf("%w %.40q", ErrObsolete, id)
	}
	return t, nil
}

// Named returns the live term with that name, in any letter case.
func (d *DAG) Named(name string) (Term, bool) {
	t, ok := d.byName()[strings.ToLower(strings.TrimSpace(name))]
	return t, ok
}
