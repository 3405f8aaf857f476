package query

import (
	"context"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// A ranking by score lists the RNAs that reach scoreFloor, but no fewer than minRanked. None has more than maxRanked.
const (
	minRanked = 100
	maxRanked = 3000
)

const termByScore = "ranked by score, which follows curators' interests: only processes have support, and the evidence gives no direction of regulation"

// A Ranking is a page of the RNAs that most likely have a term.
type Ranking struct {
	RNAs   []RankedRNA
	Total  int // on all pages
	Notice string
}

// A RankedRNA is an RNA with its score and support for the term of a ranking.
type RankedRNA struct {
	RNA
	Term ScoredTerm
	// Known is the RNA's record of the term, of one below it or of their regulation. It is nil if the RNA is only predicted.
	Known *labels.Annotation
}

// Rank ranks the RNAs of some kinds, or of all if none is given, for the term at a position (see [Engine.FindTerm]), and returns
// up to limit of them from offset on. Those known for the term come first; then it goes by support or, lacking that, by score.
func (e *Engine) Rank(ctx context.Context, position, offset, limit int, kinds ...naming.Kind) (Ranking, error) {
	if len(kinds) == 0 {
		kinds = rnaKinds
	}
	var r Ranking
	var nodes []naming.Node
	for _, kind := range kinds {
		nodes = append(nodes, e.model.OfKind(kind)...)
	}
	known, supportOf := map[naming.Node]*labels.Annotation{}, func(naming.Node) float32 { return 0 }
	if r.Notice = modelByScore; e.model.HasSupport() {
		known, r.Notice = e.knownFor(e.model.Terms().Terms()[position], kinds), termByScore
		if measured := e.supportFor(position); measured != nil {
			supportOf, r.Notice = measured, ""
		}
	}
	var entries []kernel.Ranked
	if r.Notice == "" {
		for _, node := range nodes {
			if value := supportOf(node); value > 0 {
				entries = append(entries, kernel.NewRanked(int32(node), value))
			}
		}
		entries = best(entries, maxRanked)
	} else {
		var err error
		if entries, err = e.byScore.get(position, kinds, func() ([]kernel.Ranked, error) { return e.rankByScore(ctx, nodes, position) }); err != nil {
			return r, err
		}
	}
	order := knownFirst(entries, known)
	page := order[min(offset, len(order)):min(offset+limit, len(order))]
	scores, err := e.model.PredictTerm(ctx, page, position)
	if err != nil {
		return r, err
	}
	r.Total = len(order)
	for i, node := range page {
		rna := e.RNA(node)
		ranked := RankedRNA{rna, e.scoredTerm(rna, position, scores[i]), known[node]}
		if value := supportOf(node); value > 0 {
			e.supportWithReasons(&ranked.Term, e.profile(int(node)), value)
		}
		r.RNAs = append(r.RNAs, ranked)
	}
	return r, nil
}

// RanksByScore reports whether [Engine.Rank] may have to score every RNA for the term at a position, which takes a second.
func (e *Engine) RanksByScore(position int) bool {
	return !e.model.HasSupport() || e.supportFor(position) == nil
}

// supportFor returns the function that gives an RNA's support for the term at a position, or nil if none can have any.
func (e *Engine) supportFor(position int) func(naming.Node) float32 {
	table, terms := model.SupportTable.Must(e.model), e.model.Terms()
	if t := terms.Terms()[position]; e.canHaveSupport(t) {
		return func(node naming.Node) float32 { return table.Support(int(node), t) }
	}
	below := make([]bool, len(table.Terms()))
	for _, t := range e.termsAt(terms.Below(position)) {
		if column, ok := slices.BinarySearch(table.Terms(), t); ok {
			below[column] = true
		}
	}
	if !slices.Contains(below, true) {
		return nil
	}
	return func(node naming.Node) float32 { return table.Best(int(node), below) }
}

// rankByScore scores the nodes for one term, and returns the best.
func (e *Engine) rankByScore(ctx context.Context, nodes []naming.Node, position int) ([]kernel.Ranked, error) {
	scores, err := e.model.PredictTerm(ctx, nodes, position)
	var entries []kernel.Ranked
	aboveFloor := 0
	for i, score := range scores {
		if score >= scoreFloor {
			aboveFloor++
		}
		if score > 0 {
			entries = append(entries, kernel.NewRanked(int32(nodes[i]), score))
		}
	}
	return slices.Clone(best(entries, min(max(aboveFloor, minRanked), maxRanked))), err
}

// best returns up to n of the entries, which it reorders, the greatest first.
func best(entries []kernel.Ranked, n int) []kernel.Ranked {
	if len(entries) > n {
		kernel.MoveBest(entries, n)
		entries = entries[:n]
	}
	slices.Sort(entries)
	slices.Reverse(entries)
	return entries
}

// knownFirst returns the known nodes, those among the entries first, and then the other entries' nodes.
func knownFirst(entries []kernel.Ranked, known map[naming.Node]*labels.Annotation) []naming.Node {
	var first, rest, unranked []naming.Node
	for _, entry := range entries {
		if node := naming.Node(entry.Position()); known[node] != nil {
			first = append(first, node)
		} else {
			rest = append(rest, node)
		}
	}
	for node := range known {
		if !slices.Contains(first, node) {
			unranked = append(unranked, node)
		}
	}
	slices.Sort(unranked)
	order := slices.Concat(first, unranked, rest)
	return order[:min(len(order), maxRanked)]
}

// knownFor returns a record for each RNA of some kinds that curators have tied to a term: the term's own if there is one.
func (e *Engine) knownFor(top ontology.Term, kinds []naming.Kind) map[naming.Node]*labels.Annotation {
	reaches, known := e.reaching(top), map[naming.Node]*labels.Annotation{}
	records := e.model.CuratedRNAs()
	for i, r := range records {
		if reaches[r.Term] && slices.Contains(kinds, e.model.Names.Kind(r.Node)) && (known[r.Node] == nil || r.Term == top && known[r.Node].Term != top) {
			known[r.Node] = &records[i]
		}
	}
	return known
}

// reaching marks the terms that are top, or reach it over is_a, part_of and regulates links.
func (e *Engine) reaching(top ontology.Term) []bool {
	dag, regulators := e.model.Ontology, e.regulators()
	marked := make([]bool, dag.Len())
	for pending := []ontology.Term{top}; len(pending) > 0; {
		t := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !marked[t] {
			marked[t], pending = true, append(append(pending, dag.Children(t)...), regulators[t]...)
		}
	}
	return marked
}

// regulatorsIn returns the terms that regulate each term.
func regulatorsIn(dag *ontology.DAG) map[ontology.Term][]ontology.Term {
	regulators := map[ontology.Term][]ontology.Term{}
	for t := range ontology.Term(dag.Len()) {
		for _, r := range dag.Regulates(t) {
			regulators[r.Target] = append(regulators[r.Target], t)
		}
	}
	return regulators
}
