package model

import (
	"cmp"
	"math"
	"slices"
	"time"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

// Annotations is the optional part that holds the curated annotations, sorted by node.
var Annotations = Columns("annotations", readAnnotations)

// HasCuration reports whether the model holds annotations.
func (m *Model) HasCuration() bool { return Annotations.In(m) }

// CuratedRNAs returns the annotations of all RNAs, sorted by node, if the model holds any.
func (m *Model) CuratedRNAs() []labels.Annotation {
	firstRNA, _ := slices.BinarySearch(m.kinds, naming.LncRNA)
	return m.curated(naming.Node(firstRNA), naming.Node(len(m.kinds)))
}

// Curated returns a node's own annotations, if the model holds any.
func (m *Model) Curated(node naming.Node) []labels.Annotation { return m.curated(node, node+1) }

// curated returns the annotations of the nodes in [lo, hi).
func (m *Model) curated(lo, hi naming.Node) []labels.Annotation {
	if !m.HasCuration() {
		return nil
	}
	all := Annotations.Must(m)
	start := func(node naming.Node) int {
		i, _ := slices.BinarySearchFunc(all, node, func(a labels.Annotation, n naming.Node) int { return cmp.Compare(a.Node, n) })
		return i
	}
	return all[start(lo):start(hi)]
}

// Labels returns the labels of the curated RNAs that have evidence, if the model holds annotations.
func (m *Model) Labels() labels.Set {
	var annotations []labels.Annotation
	for _, node := range m.rnas {
		annotations = append(annotations, m.Curated(node)...)
	}
	return labels.New(m.Ontology, annotations)
}

const secondsPerDay = 24 * 60 * 60

func encodeAnnotations(annotations []labels.Annotation) []byte {
	var nodes []naming.Node
	var terms []ontology.Term
	var codes, references []string
	var days []int
	for _, a := range annotations {
		nodes, terms = append(nodes, a.Node), append(terms, a.Term)
		codes, references = append(codes, string(a.Evidence)), append(references, a.Reference)
		days = append(days, int((a.Date.Unix()-time.Time{}.Unix())/secondsPerDay))
	}
	data := wire.AppendInts(wire.AppendInts(wire.AppendInts(nil, nodes), terms), days)
	return wire.AppendStrings(wire.AppendStrings(data, codes), references)
}

func readAnnotations(r *Reader) []labels.Annotation {
	nodes := r.Nodes()
	r.Require(slices.IsSorted(nodes))
	n := len(nodes)
	terms, days := Sized(r, r.Terms(), n), Sized(r, wire.Ints(r.Reader, math.MinInt32, math.MaxInt32), n)
	codes, references := Sized(r, r.Strings(), n), Sized(r, r.Strings(), n)
	annotations := make([]labels.Annotation, n)
	for i, node := range nodes {
		date := time.Unix(time.Time{}.Unix()+int64(days[i])*secondsPerDay, 0).UTC()
		annotations[i] = labels.Annotation{Node: node, Term: terms[i], Evidence: labels.Evidence(codes[i]), Reference: references[i], Date: date}
	}
	return annotations
}
