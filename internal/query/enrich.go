package query

import (
	"cmp"
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

const maxNamedRNAs = 200

// An EnrichRequest asks which terms are over-represented in a list of RNAs.
type EnrichRequest struct {
	IDs, Background []string // an empty background is every RNA with evidence
	Aspects         Aspects
	MaxFDR          float64
	Limit           int
}

// An Enrichment is the terms within the false discovery rate, by rising p-value, and what became of the lists.
type Enrichment struct {
	Terms                                  []EnrichedTerm
	Significant, Tested                    int // terms, including those past the limit
	ListSize, ListFamilies, BackgroundSize int
	Unresolved, UnresolvedBackground       []*naming.Error
	Counterparts                           []*Counterpart
	WithoutEvidence                        []naming.Node
}

// An EnrichedTerm is a term with the result of its test.
type EnrichedTerm struct {
	Term                       ontology.Term
	Observed                   int
	Expected, P, FDR, TopShare float64
	RNAs                       []string // the first of those observed
}

// Enrich finds the terms for which more of a list's RNAs are in a top quantile of their
// peers than would be if each were swapped for a random peer from the background.
func (e *Engine) Enrich(ctx context.Context, req EnrichRequest) (*Enrichment, error) {
	reply := &Enrichment{Counterparts: e.counterparts(req.IDs)}
	s, err := e.sample(ctx, req, reply)
	if err != nil {
		return nil, err
	}
	positions := e.testable(s, req.Aspects)
	outcomes := make([]outcome, len(positions))
	err = parallel.Workers(ctx, len(positions), func() func(int) {
		t := newTester(s.draws, req.MaxFDR)
		return func(i int) { outcomes[i] = t.test(positions[i]) }
	})
	if err != nil {
		return nil, err
	}
	// Among equal p-values the more specific term comes first.
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Or(cmp.Compare(a.p, b.p), b.position-a.position) })
	for i, fdr := range falseDiscoveryRates(outcomes) {
		if fdr > req.MaxFDR {
			break
		}
		reply.Significant++
		if o := outcomes[i]; i < req.Limit {
			reply.Terms = append(reply.Terms, EnrichedTerm{
				Term: e.model.Terms().Terms()[o.position], Observed: o.observed, Expected: o.expected,
				P: o.p, FDR: fdr, TopShare: topShares[o.level], RNAs: e.names(s.observed(o)),
			})
		}
	}
	reply.Tested = len(positions)
	return reply, nil
}

// A sample is a user's list, laid out over the peer groups.
type sample struct {
	indexes []*index // of the kinds in the list
	draws   []draw   // the groups that the list has a member of
}

// A draw is the part of the list, and of the background, that is in one peer group.
type draw struct {
	group            *peerGroup
	list, background members
}

// sample resolves the request's lists, and notes in the reply what became of them.
func (e *Engine) sample(ctx context.Context, req EnrichRequest, reply *Enrichment) (s sample, err error) {
	var list, background []naming.Node
	if list, reply.Unresolved, err = e.resolveList(ctx, req.IDs, (*naming.Catalog).Resolve); err != nil {
		return s, err
	}
	for _, node := range list {
		if e.model.Evidence(node).None() {
			reply.WithoutEvidence = append(reply.WithoutEvidence, node)
		}
	}
	list = slices.DeleteFunc(list, func(node naming.Node) bool { return e.model.Evidence(node).None() })
	if len(list) == 0 {
		return s, noneUsable("ids", reply.Unresolved)
	}
	if len(req.Background) == 0 {
		background = e.model.RNAs()
	} else if background, reply.UnresolvedBackground, err = e.resolveList(ctx, req.Background, (*naming.Catalog).Resolve); err != nil {
		return s, err
	}
	// A family's representative stays in the background; its listed relatives are dropped from both.
	families := e.onePerFamily(list)
	background = distinct(families, slices.DeleteFunc(slices.Clone(background), func(node naming.Node) bool {
		_, listed := slices.BinarySearch(list, node)
		return listed
	}))
	reply.ListSize, reply.ListFamilies = len(list), len(families)

	for _, kind := range rnaKinds {
		if !slices.ContainsFunc(families, func(node naming.Node) bool { return e.model.Names.Kind(node) == kind }) {
			continue
		}
		index, err := e.index(ctx, kind)
		if err != nil {
			return s, err
		}
		s.indexes = append(s.indexes, index)
		listed, drawnFrom := index.byGroup(families), index.byGroup(background)
		for g := range index.groups {
			reply.BackgroundSize += drawnFrom[g].len()
			if listed[g].len() > 0 {
				s.draws = append(s.draws, draw{&index.groups[g], listed[g], drawnFrom[g]})
			}
		}
	}
	if reply.BackgroundSize == reply.ListFamilies {
		return s, Invalid.errorf("the background holds no RNA of the list's kind beyond the list itself, so there is nothing to compare with")
	}
	return s, nil
}

// onePerFamily keeps the best-known RNA of each family as its representative. Relatives share their targets
// and are often regulated together, so they would count one observation many times.
func (e *Engine) onePerFamily(list []naming.Node) []naming.Node {
	seen := map[int]bool{}
	var kept []naming.Node
	for _, node := range slices.SortedFunc(slices.Values(list), e.byEvidence) {
		if family := e.model.Names.Family(node); !seen[family] {
			seen[family], kept = true, append(kept, node)
		}
	}
	return kept
}

// byGroup sorts those of the nodes that the index holds into their peer groups.
func (x *index) byGroup(nodes []naming.Node) []members {
	sets := make([]members, len(x.groups))
	for _, node := range nodes {
		if at, ok := x.groupOf[node]; ok {
			sets[at.group].add(at.member)
		}
	}
	return sets
}

// testable returns the positions of the terms that any RNA of the list's kinds is
// predicted to have, other than the roots.
func (e *Engine) testable(s sample, aspects Aspects) []int {
	dag := e.model.Ontology
	var positions []int
	for position, t := range e.model.Terms().Terms() {
		predicted := slices.ContainsFunc(s.indexes, func(x *index) bool {
			return slices.ContainsFunc(x.groups, func(g peerGroup) bool { return g.top[position] != [len(topShares)]members{} })
		})
		if predicted && aspects.Has(dag.Aspect(t)) && !dag.IsRoot(t) {
			positions = append(positions, position)
		}
	}
	return positions
}

// observed returns the first of the list's RNAs that an outcome counts.
func (s sample) observed(o outcome) []naming.Node {
	var nodes []naming.Node
	for _, d := range s.draws {
		for member, node := range d.group.nodes {
			if d.list.has(member) && d.group.top[o.position][o.level].has(member) {
				nodes = append(nodes, node)
			}
		}
	}
	slices.Sort(nodes)
	return nodes[:min(len(nodes), maxNamedRNAs)]
}
