package gate

import (
	"fmt"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

const (
	sampledRNAs = 256 // of each kind
	listLength  = 12
	// A top score counts as kept while it stays among this many.
	keptLength = 4 * listLength
)

// compareLists measures how many of each RNA's leading terms the new model still ranks high, by support and
// by score. That catches damage to the RNAs that have no labels to be judged by, which are nearly all.
func (p Policy) compareLists(current, candidate *model.Model) (table Table) {
	// Another method or a further source is meant to change the lists. New labels change them by up to half.
	_, _, added := matchSources(current.Info.Sources, candidate.Info.Sources)
	meant, limit := len(added) > 0 || current.Info.Method != candidate.Info.Method, (1+p.Change)/2
	for _, kind := range rnaKinds {
		all := current.OfKind(kind)
		sample := make([]naming.Node, min(len(all), sampledRNAs))
		for i := range sample {
			sample[i] = all[i*len(all)/len(sample)]
		}
		rnas := shared(current, sample, current, candidate)
		add := func(what string, before, after [][]string) {
			if share, ok := keptShare(before, after, candidate.Ontology); ok {
				row := Row{Measure: fmt.Sprintf("%ss' %s kept", kind, what), Before: percent(1), After: percent(share)}
				if !meant && reaches(1-share, limit) {
					row.Fault = fmt.Sprintf("it keeps only %s of the %ss' %s", percent(share), kind, what)
				}
				table = append(table, row)
			}
		}
		if current.HasSupport() && candidate.HasSupport() {
			add("listed terms", supportedTerms(current, rnas.inCurrent, true), supportedTerms(candidate, rnas.inCandidate, false))
		}
		add("top scores", distinctiveTerms(current, rnas.inCurrent, listLength), distinctiveTerms(candidate, rnas.inCandidate, keptLength))
	}
	return table
}

// keptShare returns the share of the ids in before that the same RNA has in after. It skips terms that dag has
// retired, and fails if too few are left to judge by.
func keptShare(before, after [][]string, dag *ontology.DAG) (share float64, ok bool) {
	const fewest = 20
	listed, kept := 0, 0
	for i, ids := range before {
		for _, id := range ids {
			if term, err := dag.Lookup(id); err == nil {
				if listed++; slices.Contains(after[i], dag.ID(term)) {
					kept++
				}
			}
		}
	}
	return float64(kept) / float64(listed), listed >= fewest
}

// supportedTerms returns the ids of each node's stored predictions: those of its default reply, or all.
func supportedTerms(m *model.Model, nodes []naming.Node, defaultReply bool) [][]string {
	summaries, lists := model.SupportSummaries.Must(m), make([][]string, len(nodes))
	for i, node := range nodes {
		summary := summaries.Summary(int(node))
		if defaultReply {
			summary.Predictions = summary.Best(summaries.Levels)
		}
		for _, prediction := range summary.Predictions {
			lists[i] = append(lists[i], m.Ontology.ID(prediction.Term))
		}
	}
	return lists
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
