package model

import (
	"maps"
	"math"
	"slices"
	"time"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/mirna"
	"rnago/internal/numeric/wire"
	"rnago/ontology"
)

const secondsPerDay = 24 * 60 * 60

func (t *tables) appendAnnotations(data []byte) []byte {
	var nodes []naming.Node
	var terms []ontology.Term
	var codes, references []string
	var days []int
	for _, a := range t.annotations {
		nodes, terms = append(nodes, a.Node), append(terms, a.Term)
		codes, references = append(codes, string(a.Evidence)), append(references, a.Reference)
		days = append(days, int((a.Date.Unix()-time.Time{}.Unix())/secondsPerDay))
	}
	data = wire.AppendInts(wire.AppendInts(wire.AppendInts(data, nodes), terms), days)
	return wire.AppendStrings(wire.AppendStrings(data, codes), references)
}

func (t *tables) readAnnotations(r *wire.Reader, s shape) {
	nodes := s.anyNodes(r)
	r.Require(slices.IsSorted(nodes))
	n := len(nodes)
	terms, days := sized(r, s.anyTerms(r), n), sized(r, wire.Ints(r, math.MinInt32, math.MaxInt32), n)
	codes, references := sized(r, r.Strings(), n), sized(r, r.Strings(), n)
	t.annotations = make([]labels.Annotation, n)
	for i, node := range nodes {
		date := time.Unix(time.Time{}.Unix()+int64(days[i])*secondsPerDay, 0).UTC()
		t.annotations[i] = labels.Annotation{Node: node, Term: terms[i], Evidence: labels.Evidence(codes[i]), Reference: references[i], Date: date}
	}
}

func (t *tables) appendTargets(data []byte) []byte {
	miRNAs := slices.Sorted(maps.Keys(t.targets))
	data = wire.AppendInts(data, miRNAs)
	for _, node := range miRNAs {
		data = wire.AppendInts(wire.AppendInts(data, t.targets[node].Strong), t.targets[node].Weak)
	}
	return data
}

func (t *tables) readTargets(r *wire.Reader, s shape) {
	t.targets = map[naming.Node]mirna.Targets{}
	for _, node := range s.ascendingNodes(r) {
		t.targets[node] = mirna.Targets{Strong: s.ascendingNodes(r), Weak: s.ascendingNodes(r)}
	}
}
