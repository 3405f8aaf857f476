package mirna

import (
	"rnago/internal/data/naming"
	"rnago/internal/numeric/logistic"
	"rnago/ontology"
)

// The features of a miRNA and a term. Each regression uses the first few.
const (
	intercept    = iota
	termRate     // log-odds of the term's rate among curated miRNAs
	strongCount  // log of the number of strong targets
	targetCount  // log of the number of all targets
	targetDegree // mean log of the number of miRNAs that bind each strong target
	predicted    // log-ratio of the SVMs' probabilities for the targets to those for all targets
	silenced     // the same, with the direction that their annotations give
	byFunction   // the terms of miRNAs whose targets have like functions
	byOverlap    // the terms of miRNAs that have the same targets
	featureCount
)

// featureNames identify stored weights. A model that lacks one gives that feature no weight.
var featureNames = [featureCount]string{
	"intercept", "term_rate", "strong_count", "target_count", "target_degree", "predicted", "silenced", "by_function", "by_overlap",
}

type features [featureCount]float32

// A featureSet is how many features a regression uses.
type featureSet int

const (
	byCounts featureSet = iota // nothing about the targets but counts
	bySVMs                     // all that needs no source table
	byTables
	featureSetCount
)

var featuresUsed = [featureSetCount]int{byCounts: predicted, bySVMs: silenced, byTables: featureCount}

// Weights hold an aspect's regressions, by featureSet: one for the terms that no
// curated miRNA has and one for the others.
type Weights [featureSetCount][2]features

// A query is a miRNA to be scored.
type query struct {
	node         naming.Node // or unseen
	targets      Targets
	targetScores *targetScores
	similarity   similarity
	silenced     []float32 // by term; see index.countSilenced
}

// unseen is the node of a miRNA that is given by its targets alone.
const unseen naming.Node = -1

// An extractor computes one query's features in one aspect.
// If the query is curated, its whole family's labels are left out.
type extractor struct {
	*aspectRegression
	query      *query
	featureSet featureSet
	termCounts TermCounts
	counts     features // those that are the same for each term

	leafRatios []ratios
	vote       *neighborVote
}

func (a *aspectRegression) newExtractor(s *query, d featureSet) *extractor {
	l := a.regression
	q := &extractor{aspectRegression: a, query: s, featureSet: d}
	family := a.family(s.node)
	q.termCounts = a.without(l.dag, l.terms, a.curated, family)
	// The logs are centred on a typical curated miRNA, and go no further than any known one.
	q.counts[intercept] = 1
	q.counts[strongCount] = log(1+float32(min(len(s.targets.Strong), l.MostStrong))) - l.StrongCenter
	q.counts[targetCount] = log(1+float32(min(len(s.targets.Strong)+len(s.targets.Weak), l.MostTargets))) - l.TargetCenter
	for _, protein := range s.targets.Strong {
		q.counts[targetDegree] += log(1+float32(l.StrongBinders[protein])) / float32(1+len(s.targets.Strong))
	}
	if d >= bySVMs {
		q.leafRatios = make([]ratios, len(a.Leaves))
		for leaf, term := range a.Leaves {
			q.leafRatios[leaf] = q.ratios(term)
		}
	}
	if d == byTables {
		q.vote = a.neighbors.vote(s.similarity, family)
	}
	return q
}

// ratios say how much likelier the targets make a term.
type ratios struct{ predicted, silenced float32 }

func (q *extractor) ratios(term ontology.Term) ratios {
	l, s := q.regression, q.query
	r := ratios{s.targetScores.predictedRatio(term), 1}
	if q.featureSet == byTables {
		r.silenced = r.predicted * sqrt(l.index.silencedRatio(s.silenced, len(s.targets.Strong), term))
	}
	return r
}

// pooledRatios averages the ratios of the term at a position and of the specific terms
// below it, each weighted by the number of curated miRNAs that have it.
func (q *extractor) pooledRatios(at int32) ratios {
	own, ownWeight := q.ratios(q.regression.terms.Terms()[at]), q.regression.OwnWeight
	sum, total := ratios{ownWeight * own.predicted, ownWeight * own.silenced}, ownWeight
	for _, leaf := range q.below[at] {
		uses := float32(q.termCounts.Uses[leaf])
		sum.predicted += uses * q.leafRatios[leaf].predicted
		sum.silenced += uses * q.leafRatios[leaf].silenced
		total += uses
	}
	return ratios{sum.predicted / total, sum.silenced / total}
}

// rate returns the term's rate among the curated miRNAs.
func (q *extractor) rate(at int32) float32 {
	prior := q.regression.PriorCases
	return (float32(q.termCounts.Carriers[at]) + prior*q.regression.ProteinRates[at]) / (float32(q.termCounts.Cases) + prior)
}

// group returns which of a featureSet's two regressions scores the term.
func (q *extractor) group(at int32) int { return int(min(q.termCounts.Carriers[at], 1)) }

func (q *extractor) features(at int32) features {
	f := q.counts
	rate := q.rate(at)
	f[termRate] = logistic.Logit(rate)
	if q.featureSet >= bySVMs {
		pooled := q.pooledRatios(at)
		f[predicted], f[silenced] = log(pooled.predicted), log(pooled.silenced)
	}
	if q.vote != nil && q.group(at) == 1 {
		f[byFunction], f[byOverlap] = q.vote.functionFeature(at, rate), q.vote.overlapFeature(at, rate)
	}
	return f
}

func (q *extractor) weights(at int32) *features { return &q.Weights[q.featureSet][q.group(at)] }

func (q *extractor) logOdds(at int32) (sum float32) {
	weights := q.weights(at)
	for i, value := range q.features(at) {
		sum += weights[i] * value
	}
	return sum
}
