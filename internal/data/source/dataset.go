// Package source reads the files that a sources.yaml lists, in their publishers' layouts.
package source

import (
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/provenance"
	"rnago/ontology"
)

// A Dataset is everything that a model is trained from. Apart from the reports, it does
// not depend on the order of rows in any file.
type Dataset struct {
	Ontology *ontology.DAG
	Names    *naming.Catalog
	// Kinds gives each node's kind.
	Kinds []naming.Kind
	// Annotations are curated and direct, sorted by node and term, without repeats.
	Annotations []labels.Annotation
	Expression  []Expression
	// Coexpression holds each precomputed set of pairs.
	Coexpression [][]Pair
	// Interactions are sorted by A and B, each pair once.
	Interactions []Interaction
	Reports      []provenance.Report
}

// An Expression is one data set of expression profiles.
type Expression struct {
	Name    string
	Samples []string
	Nodes   []naming.Node // ascending
	// Values has one row of samples for each node, all finite. Several rows
	// for a node, as for the precursors of a mature miRNA, are averaged.
	Values []float32
}

// Row returns the profile of Nodes[i].
func (e *Expression) Row(i int) []float32 { return e.Values[i*len(e.Samples):][:len(e.Samples)] }

// A Pair is two co-expressed nodes; A < B and the weight is in (0, 1].
type Pair struct {
	A, B   naming.Node
	Weight float32
}

// An Interaction is two nodes that interact; A < B and the weight is in (0, 1].
type Interaction struct {
	A, B   naming.Node
	Weight float32
	Strong bool // shown by a low-throughput experiment
}
