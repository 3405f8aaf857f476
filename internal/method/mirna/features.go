package mirna

import (
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/logistic"
	"rnago/ontology"
)

// The features of a miRNA and a term. Each regression uses the first few.
const (
	intercept   = iota
	commonness  // log-odds of the term among curated miRNAs
	strongCount // log of the number of strong targets
	targetCount // log of the number of all targets
	prominence  // how many miRNAs its strong targets are known to have, as a mean log
	predicted   // the targets' themes, by the SVMs
	silenced    // the same, with the direction that their annotations give
	alike       // the terms of miRNAs whose targets have like functions
	sharing     // the terms of miRNAs that have the same targets
	featureCount
)

type features [featureCount]float32

// A depth is how many features a regression uses.
type depth int

const (
	byCounts depth = iota // nothing about the targets but counts
	bySVMs                // all that needs no source table
	byTables
	depthCount
)

var featuresUsed = [depthCount]int{byCounts: predicted, bySVMs: silenced, byTables: featureCount}

// Weights hold an aspect's regressions, by depth: one for the terms that no
// curated miRNA has and one for the others.
type Weights [depthCount][2]features

// A subject is a miRNA to be scored.
type subject struct {
	node     naming.Node // or stranger
	targets  Targets
	reading  *reading
	likeness likeness
	silenced []float32 // by term; see atlas.countSilenced
}

// stranger is the node of a miRNA that is given by its targets alone.
const stranger naming.Node = -1

// An inquiry computes one subject's features in one aspect.
// If the subject is curated, its whole family's labels are left out.
type inquiry struct {
	*aspectLayer
	subject *subject
	depth   depth
	census  Census
	counts  features // those that are the same for each term

	leafRatios []ratios
	vote       *peerVote
}

func (a *aspectLayer) inquire(s *subject, d depth) *inquiry {
	l := a.layer
	q := &inquiry{aspectLayer: a, subject: s, depth: d}
	family := a.family(s.node)
	q.census = a.without(l.dag, l.terms, a.curated, family)
	// The logs are centred on a typical curated miRNA, and go no further than any known one.
	q.counts[intercept] = 1
	q.counts[strongCount] = log(1+float32(min(len(s.targets.Strong), l.MostStrong))) - 2
	q.counts[targetCount] = log(1+float32(min(len(s.targets.Strong)+len(s.targets.Weak), l.MostTargets))) - 5
	for _, protein := range s.targets.Strong {
		q.counts[prominence] += log(1+float32(l.StrongBinders[protein])) / float32(1+len(s.targets.Strong))
	}
	if d >= bySVMs {
		q.leafRatios = make([]ratios, len(a.Leaves))
		for leaf, term := range a.Leaves {
			q.leafRatios[leaf] = q.ratios(term)
		}
	}
	if d == byTables {
		q.vote = a.peers.consult(s.likeness, family)
	}
	return q
}

// ratios say how much likelier the targets make a term.
type ratios struct{ predicted, silenced float32 }

func (q *inquiry) ratios(term ontology.Term) ratios {
	l, s := q.layer, q.subject
	r := ratios{s.reading.themeRatio(term), 1}
	if q.depth == byTables {
		r.silenced = r.predicted * sqrt(l.atlas.silencedRatio(s.silenced, len(s.targets.Strong), term))
	}
	return r
}

// pooledRatios averages the ratios of the specific terms by which curated miRNAs came
// to have the term at a position. A broad term thus gains only from its relevant parts.
func (q *inquiry) pooledRatios(at int32) ratios {
	const ownWeight = 0.1
	own := q.ratios(q.layer.terms.Terms()[at])
	sum, total := ratios{ownWeight * own.predicted, ownWeight * own.silenced}, float32(ownWeight)
	for _, leaf := range q.below[at] {
		uses := float32(q.census.Uses[leaf])
		sum.predicted += uses * q.leafRatios[leaf].predicted
		sum.silenced += uses * q.leafRatios[leaf].silenced
		total += uses
	}
	return ratios{sum.predicted / total, sum.silenced / total}
}

// rate returns the term's rate among the curated miRNAs.
func (q *inquiry) rate(at int32) float32 {
	return labels.Blend(int(q.census.Carriers[at]), q.census.Cases, q.layer.ProteinRates[at])
}

// group returns which of a depth's two regressions scores the term.
func (q *inquiry) group(at int32) int { return int(min(q.census.Carriers[at], 1)) }

func (q *inquiry) features(at int32) features {
	f := q.counts
	rate := q.rate(at)
	f[commonness] = logistic.Logit(rate)
	if q.depth >= bySVMs {
		pooled := q.pooledRatios(at)
		f[predicted], f[silenced] = log(pooled.predicted), log(pooled.silenced)
	}
	if q.vote != nil && q.group(at) == 1 {
		f[alike], f[sharing] = q.vote.alike(at, rate), q.vote.sharing(at, rate)
	}
	return f
}

func (q *inquiry) weights(at int32) *features { return &q.Weights[q.depth][q.group(at)] }

func (q *inquiry) logOdds(at int32) (sum float32) {
	weights := q.weights(at)
	for i, value := range q.features(at) {
		sum += weights[i] * value
	}
	return sum
}
