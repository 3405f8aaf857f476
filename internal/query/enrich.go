package query

import (
	"cmp"
	"context"
	"slices"

	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
)

const maxNamedRNAs = 200

// EnrichTerms finds the terms for which more of a list's RNAs stand out among their peers
// than would if each were swapped for a random peer from the background.
func (e *Engine) EnrichTerms(ctx context.Context, req *rnagov1.EnrichTermsRequest) (*rnagov1.EnrichTermsResponse, error) {
	aspects, err := parseAspects(req.GetAspects())
	if err != nil {
		return nil, err
	}
	maxFDR, err := share("max_fdr", req.MaxFdr, 0.05)
	if err != nil {
		return nil, err
	}
	limit, err := count("limit", req.GetLimit(), 100, 1000)
	if err != nil {
		return nil, err
	}
	reply := &rnagov1.EnrichTermsResponse{ModelVersion: e.model.Info.Version}
	s, err := e.sample(ctx, req, reply)
	if err != nil {
		return nil, err
	}

	positions := e.testable(s, aspects)
	outcomes := make([]outcome, len(positions))
	err = parallel.Workers(ctx, len(positions), func() func(int) {
		t := newTester(s.draws, maxFDR)
		return func(i int) { outcomes[i] = t.test(positions[i]) }
	})
	if err != nil {
		return nil, status.FromContextError(err).Err()
	}
	// Among equal p-values the more specific term comes first.
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Or(cmp.Compare(a.p, b.p), b.position-a.position) })
	for i, fdr := range falseDiscoveryRates(outcomes) {
		if fdr > maxFDR {
			break
		}
		reply.TotalSize++
		if o := outcomes[i]; i < limit {
			reply.Terms = append(reply.Terms, &rnagov1.EnrichedTerm{
				Term:     e.term(e.model.Terms().Terms()[o.position]),
				Observed: int32(o.observed), Expected: o.expected, PValue: o.p, Fdr: fdr,
				TopShare: topShares[o.level],
				Rnas:     e.names(s.standingOut(o)),
			})
		}
	}
	reply.TestedTerms = int32(len(positions))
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
func (e *Engine) sample(ctx context.Context, req *rnagov1.EnrichTermsRequest, reply *rnagov1.EnrichTermsResponse) (s sample, err error) {
	var list, background []naming.Node
	if list, reply.Unresolved, err = e.resolveList(ctx, "ids", req.GetIds(), (*naming.Catalog).Resolve); err != nil {
		return s, err
	}
	for _, node := range list {
		if e.model.Evidence(node).None() {
			reply.WithoutEvidence = append(reply.WithoutEvidence, e.rna(node))
		}
	}
	list = slices.DeleteFunc(list, func(node naming.Node) bool { return e.model.Evidence(node).None() })
	if len(list) == 0 {
		return s, noneUsable("ids", reply.Unresolved)
	}
	if len(req.GetBackgroundIds()) == 0 {
		background = e.model.RNAs()
	} else if background, reply.UnresolvedBackground, err = e.resolveList(ctx, "background_ids", req.GetBackgroundIds(), (*naming.Catalog).Resolve); err != nil {
		return s, err
	}
	// The relatives that a family's speaker stands for leave the background as they leave the list.
	families := e.onePerFamily(list)
	background = distinct(families, slices.DeleteFunc(slices.Clone(background), func(node naming.Node) bool {
		_, listed := slices.BinarySearch(list, node)
		return listed
	}))
	reply.ListSize, reply.ListFamilies = int32(len(list)), int32(len(families))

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
			reply.BackgroundSize += int32(drawnFrom[g].len())
			if listed[g].len() > 0 {
				s.draws = append(s.draws, draw{&index.groups[g], listed[g], drawnFrom[g]})
			}
		}
	}
	if reply.BackgroundSize == reply.ListFamilies {
		return s, invalid("the background holds no RNA of the list's kind beyond the list itself, so there is nothing to compare with")
	}
	return s, nil
}

// onePerFamily keeps the best-known RNA of each family. Relatives share their targets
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
		if seat, ok := x.seats[node]; ok {
			sets[seat.group].add(seat.member)
		}
	}
	return sets
}

// testable returns the positions of the terms that any RNA of the list's kinds is
// predicted to have, other than the roots.
func (e *Engine) testable(s sample, aspects aspectSet) []int {
	dag := e.model.Ontology
	var positions []int
	for position, t := range e.model.Terms().Terms() {
		predicted := slices.ContainsFunc(s.indexes, func(x *index) bool {
			return len(x.rankings[position]) > 0 && x.rankings[position][0] >= atFloor
		})
		if predicted && aspects.has(dag.Aspect(t)) && !dag.IsRoot(t) {
			positions = append(positions, position)
		}
	}
	return positions
}

// standingOut returns the first of the list's RNAs that an outcome counts.
func (s sample) standingOut(o outcome) []naming.Node {
	var nodes []naming.Node
	for _, d := range s.draws {
		for member, node := range d.group.nodes {
			if d.list.has(member) && d.group.leaders[o.position][o.level].has(member) {
				nodes = append(nodes, node)
			}
		}
	}
	slices.Sort(nodes)
	return nodes[:min(len(nodes), maxNamedRNAs)]
}
