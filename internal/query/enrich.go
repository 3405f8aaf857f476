package query

import (
	"cmp"
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/fdr"
	"rnago/ontology"
)

const maxNamedRNAs, maxSimilarTerms = 200, 50

// leastP is the least p-value that is given. Unrelated RNAs are still not wholly independent, so a smaller one would mean nothing.
const leastP = 1e-12

// An EnrichRequest asks which terms a list of RNAs has more support for than chance.
type EnrichRequest struct {
	// An empty background is every RNA with evidence, or the ids alone if they are ranked or some change is 0.
	IDs, Background []string
	// Changes, if any, are one for each id. They split the ids into an up and a down list, and weigh them.
	Changes []float64
	// Ranked tests the top of all ids, in their order or by their changes from each end.
	Ranked  bool
	Aspects Aspects // none means those that have support, or all if none has
	MaxFDR  float64
	Limit   int // for each list
}

// An Enrichment is the result for each list, and what became of the ids.
type Enrichment struct {
	Lists                            []EnrichedList
	BackgroundSize                   int
	ByScore                          Aspects // those that were tested without support
	Unresolved, UnresolvedBackground Unresolved
	OtherGenes                       int // ids of proteins and the like, where a whole experiment's genes may be given
	WithoutEvidence                  []naming.Node
	Counterparts                     []*Counterpart
}

// Notice says what a reader of the terms should know, if anything.
func (e *Enrichment) Notice() string {
	switch {
	case !slices.ContainsFunc(e.Lists, func(l EnrichedList) bool { return l.Size > 0 }):
		return "no miRNA or lncRNA with evidence has changed, so nothing was tested; a ranked test needs no threshold"
	case e.ByScore == 0:
		return ""
	case e.ByScore.Has(ontology.BiologicalProcess):
		return "this model has no support, so the test went by score, which favours what curators have studied"
	}
	return "functions and components have no support, so their test went by score, which favours what curators have studied"
}

// An EnrichedList is one list's terms within the false discovery rate, by rising p-value.
type EnrichedList struct {
	Direction           Direction
	Terms               []EnrichedTerm
	Size, Units         int
	Significant, Tested int // terms; the first includes those past the limit, but no near-repeats
}

// An EnrichedTerm is a term with the result of its test.
type EnrichedTerm struct {
	Term                             ontology.Term
	Observed                         int // units that stand out
	Expected, TopShare, Fold, P, FDR float64
	RNAs                             []string // the first of those that stand out
	Similar                          []SimilarTerm
}

// A SimilarTerm is a near-repeat of an enriched term.
type SimilarTerm struct {
	Term ontology.Term
	FDR  float64
}

// Enrich finds the terms for which a list's RNAs have more support than random
// RNAs of the background with as much evidence. docs/enrichment.md gives the method.
func (e *Engine) Enrich(ctx context.Context, req EnrichRequest) (*Enrichment, error) {
	reply := new(Enrichment)
	values, err := e.resolveRequest(ctx, req, reply)
	if err != nil {
		return nil, err
	}
	test, err := e.newEnrichmentTest(ctx, req, values)
	if err != nil {
		return nil, err
	}
	reply.ByScore, reply.BackgroundSize = test.byScore, len(test.background)
	directions := []Direction{NoDirection}
	if len(req.Changes) > 0 {
		directions = []Direction{Up, Down}
	}
	for _, direction := range directions {
		result, err := test.run(ctx, weigh(values, direction, req.Ranked))
		if err != nil {
			return nil, err
		}
		result.Direction = direction
		reply.Lists = append(reply.Lists, result)
	}
	return reply, nil
}

// An enrichmentTest is what the lists of one request share.
type enrichmentTest struct {
	*Engine
	request    EnrichRequest
	byScore    Aspects
	kinds      []naming.Kind // of the listed RNAs
	sources    []profiles
	background []*candidate // of those kinds, from the best known
}

func (e *Engine) newEnrichmentTest(ctx context.Context, req EnrichRequest, values map[naming.Node]float64) (t *enrichmentTest, err error) {
	var supported Aspects
	if e.model.HasSupport() {
		supported = 1 << ontology.BiologicalProcess
	}
	aspects := cmp.Or(req.Aspects, supported, AllAspects)
	t = &enrichmentTest{Engine: e, request: req, byScore: aspects &^ supported}
	for node, value := range values {
		if kind := e.model.Names.Kind(node); value != 0 && !slices.Contains(t.kinds, kind) {
			t.kinds = append(t.kinds, kind)
		}
	}
	if t.sources, err = e.profilesFor(ctx, aspects, t.byScore, t.kinds); err != nil {
		return nil, err
	}
	clusters, err := e.clusters()
	if err != nil {
		return nil, err
	}
	ownBackground := len(req.Background) > 0 || req.Ranked || slices.Contains(req.Changes, 0)
	for rank, node := range e.byEvidence() {
		if _, given := values[node]; (given || !ownBackground) && slices.Contains(t.kinds, e.model.Names.Kind(node)) {
			t.background = append(t.background, &candidate{node, rank, e.kinship(node, clusters, t.sources[0])})
		}
	}
	return t, nil
}

func (t *enrichmentTest) run(ctx context.Context, list weights) (EnrichedList, error) {
	units, listedUnits := unitsOf(t.background, list)
	result := EnrichedList{Size: len(list), Units: listedUnits}
	if len(list) == 0 {
		return result, nil
	} else if len(list) == len(t.background) {
		return result, Invalid.errorf("the background holds no RNA of the list's kind beyond the list itself, so there is nothing to compare with")
	}
	strata := t.stratify(units)
	var outcomes []*outcome
	for _, p := range t.sources {
		more, err := testColumns(ctx, &p, t.testable(p, t.kinds), strata, list)
		if err != nil {
			return result, err
		}
		outcomes = append(outcomes, more...)
	}
	slices.SortFunc(outcomes, func(a, b *outcome) int {
		return cmp.Or(cmp.Compare(a.p, b.p), cmp.Compare(b.fold, a.fold), cmp.Compare(b.term, a.term)) // the more specific first
	})
	result.Tested = len(outcomes)
	t.listTerms(ctx, outcomes, &result)
	return result, ctx.Err()
}

// listTerms lists the outcomes that are within the false discovery rate, each near-repeat under the first term that it repeats.
func (t *enrichmentTest) listTerms(ctx context.Context, outcomes []*outcome, result *EnrichedList) {
	var leaders []ontology.Term
	for i, rate := range fdr.BenjaminiHochberg(len(outcomes), func(i int) float64 { return max(outcomes[i].p, leastP) }) {
		if rate > t.request.MaxFDR || ctx.Err() != nil {
			break
		}
		o := outcomes[i]
		leader := slices.IndexFunc(leaders, func(leader ontology.Term) bool { return o.profiles.repeats(leader, o.term) })
		if leader < 0 {
			leaders = append(leaders, o.term)
		}
		switch {
		case leader < 0 && len(leaders) <= t.request.Limit:
			nodes := o.rnas()
			result.Terms = append(result.Terms, EnrichedTerm{
				Term: o.term, Observed: len(o.listed), Expected: o.expected, TopShare: o.expected / float64(result.Units),
				Fold: o.fold, P: max(o.p, leastP), FDR: rate, RNAs: t.names(nodes[:min(len(nodes), maxNamedRNAs)]),
			})
		case leader >= 0 && leader < len(result.Terms) && len(result.Terms[leader].Similar) < maxSimilarTerms:
			result.Terms[leader].Similar = append(result.Terms[leader].Similar, SimilarTerm{o.term, rate})
		}
	}
	result.Significant = len(leaders)
}
