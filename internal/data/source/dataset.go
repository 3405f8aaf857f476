// Package source reads the files that a sources.yaml lists, in their publishers' layouts.
package source

import (
	"slices"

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
	// Tables are what the formats of evidence read, by section and then as listed.
	Tables  []Table
	Reports []provenance.Report
}

// A Table is the evidence in one file. Its type belongs to the package that reads it.
type Table interface {
	// Without returns a copy that lacks what the ablation removes.
	Without(Ablation) Table
}

// An Ablation says which evidence an experiment removes.
type Ablation struct {
	Node func(naming.Node) bool      // all evidence on this node
	Pair func(a, b naming.Node) bool // a stated link between these nodes; nil for none
}

// Cuts reports whether the ablation removes a stated link.
func (c Ablation) Cuts(a, b naming.Node) bool {
	return c.Node(a) || c.Node(b) || c.Pair != nil && c.Pair(a, b)
}

// Without returns a copy of the data set that lacks the evidence that the ablation removes.
func (d *Dataset) Without(c Ablation) *Dataset {
	return Map(d, func(t Table) Table { return t.Without(c) })
}

// All returns the data set's tables of one type.
func All[T Table](d *Dataset) (tables []T) {
	for _, t := range d.Tables {
		if t, ok := t.(T); ok {
			tables = append(tables, t)
		}
	}
	return tables
}

// Map returns a copy of the data set in which each table of one type is replaced by what change returns.
func Map[T Table](d *Dataset, change func(T) T) *Dataset {
	mapped := *d
	mapped.Tables = slices.Clone(d.Tables)
	for i, t := range d.Tables {
		if t, ok := t.(T); ok {
			mapped.Tables[i] = change(t)
		}
	}
	return &mapped
}
