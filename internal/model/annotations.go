package model

import (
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
	if !m.HasCuration() {
		return nil
	}
	return Annotations.Must(m).rnas
}

// Curated returns a node's own annotations, if the model holds any.
func (m *Model) Curated(node naming.Node) []labels.Annotation {
	if !m.HasCuration() {
		return nil
	}
	t := Annotations.Must(m)
	lo, hi := t.start(node), t.start(node+1)
	if firstRNA := len(t.nodes) - len(t.rnas); lo >= firstRNA {
		return t.rnas[lo-firstRNA : hi-firstRNA]
	}
	return t.rows(lo, hi)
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

// An AnnotationTable keeps annotations in columns, which for the many of proteins take a third of the memory.
type AnnotationTable struct {
	nodes             []naming.Node // ascending
	terms             []ontology.Term
	days              []int32
	codes, references wire.Text
	rnas              []labels.Annotation // the last rows again, as each reply needs some
}

func readAnnotations(r *Reader) *AnnotationTable {
	t := &AnnotationTable{nodes: r.Nodes(), terms: r.Terms(), days: wire.Ints[int32](r.Reader, math.MinInt32, math.MaxInt32), codes: r.Text(), references: r.Text()}
	n := len(t.nodes)
	if r.Require(slices.IsSorted(t.nodes) && len(t.terms) == n && len(t.days) == n && t.codes.Len() == n && t.references.Len() == n); !r.Failed() {
		firstRNA, _ := slices.BinarySearch(r.Model.kinds, naming.LncRNA)
		t.rnas = t.rows(t.start(naming.Node(firstRNA)), n)
	}
	return t
}

func (t *AnnotationTable) start(node naming.Node) int {
	row, _ := slices.BinarySearch(t.nodes, node)
	return row
}

func (t *AnnotationTable) rows(lo, hi int) []labels.Annotation {
	annotations := make([]labels.Annotation, 0, hi-lo)
	for i := lo; i < hi; i++ {
		date := time.Unix(time.Time{}.Unix()+int64(t.days[i])*secondsPerDay, 0).UTC()
		annotations = append(annotations, labels.Annotation{
			Node: t.nodes[i], Term: t.terms[i], Evidence: labels.Evidence(t.codes.At(i)), Reference: t.references.At(i), Date: date,
		})
	}
	return annotations
}

// Labels returns the labels of all annotated nodes.
func (t *AnnotationTable) Labels(dag *ontology.DAG) labels.Set {
	direct := map[naming.Node][]ontology.Term{}
	for i, node := range t.nodes {
		direct[node] = append(direct[node], t.terms[i])
	}
	return labels.FromTerms(dag, direct)
}
