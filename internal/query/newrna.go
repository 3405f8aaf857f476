package query

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/evidence/support"
	"rnago/internal/model"
)

// maxStrongPartners is twice what the best-studied miRNA has. Each is scored on its own.
const maxStrongPartners = 1000

// A NewRNA is an RNA that the model has never seen, given by its evidence. Genes go by their ids.
type NewRNA struct {
	Name                     string
	ID                       string // of a known lncRNA, if the evidence is about one
	Kind                     naming.Kind
	Partners, StrongPartners []string
	Locus                    *genome.Locus
	// Coexpressed has the best correlated gene first, and Reliability says, from 0 to 1, how far to believe them.
	Coexpressed []string
	Reliability float32
}

// newEvidence is a [NewRNA] with its names resolved.
type newEvidence struct {
	kind         naming.Kind
	weak, strong []naming.Node // ascending; no node is in both
	coexpressed  []naming.Node
	reliability  float32
	neighbors    support.Association
}

// AnnotateNew predicts the terms of a new RNA. It also returns the genes that did not resolve.
func (e *Engine) AnnotateNew(ctx context.Context, n NewRNA, selected Selection) (Annotation, []*naming.Error, error) {
	rna, field := RNA{Name: cmp.Or(n.Name, "new-"+n.Kind.String()), Kind: n.Kind}, "partners"
	if n.ID != "" {
		node, err := e.knownLncRNA(n)
		if err != nil {
			return Annotation{}, nil, err
		} else if len(n.Partners)+len(n.StrongPartners)+len(n.Coexpressed) == 0 {
			return e.Annotate(node, selected), nil, nil
		}
		if rna = e.RNA(node); n.Locus == nil && model.Genome.In(e.model) && len(model.Genome.Must(e.model).Of(node)) > 0 {
			n.Locus = &model.Genome.Must(e.model).Of(node)[0]
		}
	}
	given, unresolved, err := e.resolveNew(ctx, n)
	if err != nil {
		return Annotation{}, nil, err
	}
	if len(n.Coexpressed) > 0 {
		field = "coexpressed"
	}
	if rna.Evidence = e.countEvidence(given); rna.Evidence.None() && n.Locus == nil {
		return Annotation{}, nil, noneUsable(field, unresolved)
	}
	var p *profile
	if e.model.HasSupport() {
		scorer := model.SupportScorer.Must(e.model)
		measured := scorer.Profile(support.RNA{Kind: n.Kind, Associations: e.associate(given)})
		p = &profile{Summary: measured.Summary, levels: scorer.Levels, values: func() []support.Value { return measured.Values }}
	}
	query, scores := given.forScoring(), make([]float32, e.model.Terms().Len())
	if !e.needsScores(selected) {
		query.Only = make([]int, len(p.Predictions))
		for i, prediction := range p.Predictions {
			query.Only[i], _ = e.model.Terms().Index(prediction.Term)
		}
	}
	if _, err = e.model.PredictNew(ctx, query, scores); errors.Is(err, model.ErrNoEvidence) {
		if !e.model.HasSupport() || n.Kind == naming.MiRNA && n.Locus == nil {
			return Annotation{}, nil, noneUsable("partners", nil)
		}
		copy(scores, e.model.BaseRates(n.Kind)) // its evidence gives support only
	} else if err != nil {
		return Annotation{}, nil, err
	}
	a := e.annotation(rna, p, scores, selected)
	a.Notice = joinNotices(a.Notice, e.caveat(rna.Kind, rna.Evidence, selected))
	if n.ID != "" {
		a.Notice = joinNotices(a.Notice, "predicted from its place and the evidence given, not from the model's own")
	} else if rna.Evidence.None() {
		a.Notice = "no evidence: no protein-coding gene lies near it; give its expression or its partners too"
	}
	return a, unresolved, nil
}

func (e *Engine) knownLncRNA(n NewRNA) (naming.Node, error) {
	match, err := e.model.Names.Resolve(n.ID)
	if err != nil {
		return 0, err
	} else if n.Kind != naming.LncRNA || e.model.Names.Kind(match.Nodes[0]) != naming.LncRNA {
		return 0, Invalid.errorf("%.80q: of known RNAs, only lncRNAs can be given evidence of one's own", n.ID)
	}
	return match.Nodes[0], nil
}

// resolveNew resolves a new RNA's genes. The order and repeats of its partners do not matter.
func (e *Engine) resolveNew(ctx context.Context, n NewRNA) (given newEvidence, unresolved []*naming.Error, err error) {
	given = newEvidence{kind: n.Kind, reliability: n.Reliability}
	if given.weak, unresolved, err = e.resolveList(ctx, n.Partners, (*naming.Catalog).ResolvePartner); err != nil {
		return given, nil, err
	}
	strong, unresolvedStrong, err := e.resolveList(ctx, n.StrongPartners, (*naming.Catalog).ResolvePartner)
	if err != nil {
		return given, nil, err
	} else if len(strong) > maxStrongPartners {
		return given, nil, Invalid.errorf("strong_partners holds %d genes; the limit is %d", len(strong), maxStrongPartners)
	}
	given.strong, given.weak = strong, slices.DeleteFunc(given.weak, func(node naming.Node) bool {
		_, isStrong := slices.BinarySearch(strong, node)
		return isStrong
	})
	unresolved = append(unresolved, unresolvedStrong...)
	const mostCoexpressed = 500 // later ones would weigh next to nothing
	for _, id := range n.Coexpressed[:min(len(n.Coexpressed), mostCoexpressed)] {
		match, err := e.model.Names.WithoutSuggestions().ResolvePartner(id)
		if failure, failed := errors.AsType[*naming.Error](err); failed {
			unresolved = append(unresolved, failure)
		} else if node := match.Nodes[0]; e.model.Names.Kind(node) == naming.Protein && !slices.Contains(given.coexpressed, node) {
			given.coexpressed = append(given.coexpressed, node)
		}
	}
	if n.Locus != nil {
		given.neighbors, err = e.neighbors(n.Kind, *n.Locus)
	}
	return given, unresolved, err
}

func (e *Engine) neighbors(kind naming.Kind, locus genome.Locus) (support.Association, error) {
	const longest = 5_000_000 // twice the longest human gene
	if !model.Genome.In(e.model) {
		return support.Association{}, Unanswerable.errorf("this model does not know where genes lie; train one with positions in its sources")
	}
	genes := model.Genome.Must(e.model)
	if !genes.HasChromosome(locus.Chromosome) {
		return support.Association{}, Invalid.errorf("%.60s: the model has no gene on that chromosome; give a place on GRCh38's chromosomes 1 to 22, X or Y", locus)
	} else if locus.End-locus.Start > longest {
		return support.Association{}, Invalid.errorf("%.60s is longer than any gene; the limit is %d bases", locus, longest)
	}
	return support.Nearby(genes, e.model.Names, kind, []genome.Locus{locus}, func(naming.Node) bool { return false }), nil
}

func (e *Engine) countEvidence(given newEvidence) model.Evidence {
	strong, _ := e.splitProteins(given.strong)
	weak, _ := e.splitProteins(given.weak)
	proteins := len(strong) + len(weak)
	return model.Evidence{
		Proteins: proteins, StrongProteins: len(strong), RNAs: len(given.strong) + len(given.weak) - proteins,
		Coexpressed: len(given.coexpressed), Other: len(given.neighbors.Proteins),
	}
}

// splitProteins splits ascending nodes into the proteins and the RNAs.
func (e *Engine) splitProteins(nodes []naming.Node) (proteins, rnas []naming.Node) {
	first, _ := slices.BinarySearchFunc(nodes, naming.LncRNA, func(n naming.Node, k naming.Kind) int { return cmp.Compare(e.model.Names.Kind(n), k) })
	return nodes[:first], nodes[first:]
}

// forScoring returns the partners that the score goes by. A lncRNA's include its closest few co-expressed genes or, lacking all else, neighbours.
func (given newEvidence) forScoring() model.Profile {
	const coexpressed, neighbors = 20, 3 // as many as a known lncRNA has in the network
	p := model.Profile{Kind: given.kind}
	add := func(nodes []naming.Node, strong bool) {
		for _, node := range nodes {
			p.Partners = append(p.Partners, model.Partner{Node: node, Strong: strong})
		}
	}
	add(given.strong, true)
	if add(given.weak, false); given.kind == naming.LncRNA {
		if add(given.coexpressed[:min(coexpressed, len(given.coexpressed))], false); len(p.Partners) == 0 {
			for _, neighbor := range given.neighbors.Proteins[:min(neighbors, len(given.neighbors.Proteins))] {
				add([]naming.Node{neighbor.Node}, false)
			}
		}
	}
	return p
}

// associate turns a new RNA's evidence into what support is measured from.
func (e *Engine) associate(given newEvidence) (associations []support.Association) {
	add := func(kind support.Kind, reliability float32, phrase string, proteins []support.Protein) {
		if len(proteins) > 0 {
			associations = append(associations, support.Association{Kind: kind, Reliability: reliability, Proteins: proteins, Phrases: []string{phrase}})
		}
	}
	strong, strongRNAs := e.splitProteins(given.strong)
	weak, weakRNAs := e.splitProteins(given.weak)
	if given.kind == naming.MiRNA {
		add(support.ValidatedTargets, 1, "targets", support.Evenly(strong, 1))
		add(support.PredictedTargets, 1, "may target", support.Evenly(weak, 0.7))
	} else {
		add(support.Partners, 1, "its partners include", append(support.Evenly(strong, 1), support.Evenly(weak, 0.7)...))
		associations = append(associations, e.throughRNAs(slices.Concat(strongRNAs, weakRNAs))...)
	}
	add(support.Coexpression, given.reliability, "co-expressed with", support.Ranked(given.coexpressed))
	if len(given.neighbors.Proteins) > 0 {
		associations = append(associations, given.neighbors)
	}
	return associations
}

// throughRNAs passes the support of a lncRNA's RNA partners on to it, as half of their root mean square.
// Of a long list it takes the partners with the best supported terms.
func (e *Engine) throughRNAs(partners []naming.Node) (associations []support.Association) {
	const most = 30
	tops := make(map[naming.Node]float32, len(partners))
	for _, node := range partners {
		if predictions := model.SupportSummaries.Must(e.model).Summary(int(node)).Predictions; len(predictions) > 0 {
			tops[node] = predictions[0].Support
		}
	}
	slices.SortStableFunc(partners, func(a, b naming.Node) int { return cmp.Compare(tops[b], tops[a]) })
	for _, node := range partners[:min(most, len(tops))] {
		associations = append(associations, support.Association{
			Kind: support.RNAPartners, Reliability: float32(0.5 / math.Sqrt(float64(len(tops)))),
			Terms: model.SupportTable.Must(e.model).Values(int(node)), Phrases: []string{"its partner " + e.model.Names.Name(node) + " has support for it"},
		})
	}
	return associations
}

// caveat says why the prediction for a new RNA is weaker than it could be, if it is.
func (e *Engine) caveat(kind naming.Kind, evidence model.Evidence, selected Selection) string {
	switch {
	case kind != naming.MiRNA:
		return ""
	case !e.model.Info.HasTables && !e.bySupport(selected):
		return "this model holds no source tables, so its scores use neither the targets' curated terms nor similar miRNAs; a model from rnago train does"
	case evidence.StrongProteins == 0:
		return "no target is marked as strong; experimentally validated targets say much more about a miRNA than others"
	}
	return ""
}

// AnnotateSeed predicts the terms of a new miRNA from the targets of the known ones that have its seed.
// It reports false if none of those has targets. The scores are those of the best studied of them.
func (e *Engine) AnnotateSeed(name, seed string, selected Selection) (Annotation, bool) {
	relative, row, ok := e.model.SeedRow(seed)
	if !ok {
		return Annotation{}, false
	}
	known := e.model.Evidence(relative)
	rna := RNA{Name: name, Kind: naming.MiRNA, Evidence: model.Evidence{Proteins: known.Proteins, StrongProteins: known.StrongProteins, Other: 1}}
	var a Annotation
	e.withScores(relative, func(scores []float32) { a = e.annotation(rna, e.profile(row), scores, selected) })
	return a, true
}
