package gate

import (
	"fmt"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
)

const (
	sampledRNAs = 256 // of each kind
	listLength  = 12
	// A listed term counts as kept while it stays among this many.
	keptLength = 4 * listLength
)

// compareLists measures how many of each RNA's most distinctive terms the new model still ranks high.
// That catches damage to RNAs that have no labels to be judged by, which are nearly all.
func (p Policy) compareLists(current, candidate *model.Model) (table Table) {
	// Another method or a further source is meant to change the lists.
	_, _, added := matchSources(current.Info.Sources, candidate.Info.Sources)
	meant := len(added) > 0 || current.Info.Method != candidate.Info.Method
	for _, kind := range rnaKinds {
		all := current.OfKind(kind)
		sample := make([]naming.Node, min(len(all), sampledRNAs))
		for i := range sample {
			sample[i] = all[i*len(all)/len(sample)]
		}
		rnas := shared(current, sample, current, candidate)
		after := distinctiveTerms(candidate, rnas.inCandidate, keptLength)
		listed, kept := 0, 0
		for i, before := range distinctiveTerms(current, rnas.inCurrent, listLength) {
			for _, id := range before {
				if term, err := candidate.Ontology.Lookup(id); err == nil { // else GO has retired it
					if listed++; slices.Contains(after[i], candidate.Ontology.ID(term)) {
						kept++
					}
				}
			}
		}
		if listed == 0 {
			continue
		}
		share := float64(kept) / float64(listed)
		row := Row{Measure: fmt.Sprintf("%ss' top terms kept", kind), Before: percent(1), After: percent(share)}
		if !meant && reaches(1-share, p.Change) {
			row.Fault = fmt.Sprintf("it keeps only %s of the %ss' top terms", percent(share), kind)
		}
		table = append(table, row)
	}
	return table
}

// distinctiveTerms returns, for each node, the ids of up to n terms whose scores most exceed the nodes' mean.
func distinctiveTerms(m *model.Model, nodes []naming.Node, n int) [][]string {
	terms := m.Terms().Terms()
	scores, mean := kernel.NewMatrix(len(nodes), len(terms)), make([]float32, len(terms))
	m.Predict(nodes, scores)
	for i := range nodes {
		kernel.Axpy(1/float32(len(nodes)), scores.Row(i), mean)
	}
	lists, largest := make([][]string, len(nodes)), kernel.NewLargest(n, 0)
	for i := range nodes {
		row := scores.Row(i)
		for j, score := range row { // the Poisson deviance, where the score is above the mean
			if row[j] = 0; score > mean[j] && mean[j] > 0 {
				row[j] = score*float32(math.Log(float64(score/mean[j]))) - (score - mean[j])
			}
		}
		largest.Add(0, row)
		for _, top := range largest.Take() {
			lists[i] = append(lists[i], m.Ontology.ID(terms[top.Position()]))
		}
	}
	return lists
}
