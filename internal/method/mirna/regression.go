package mirna

import (
	"context"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/ontology"
)

// Hyperparameters are the constants that scoring depends on. A model stores its own.
type Hyperparameters struct {
	// Of a miRNA's weak targets, the n ≤ WeakSample that the fewest miRNAs bind count as WeakWeight·√n strong ones.
	WeakSample int     `json:"weak_sample"`
	WeakWeight float32 `json:"weak_weight"`
	// These centre the logs of the numbers of strong and of all targets.
	StrongCenter float32 `json:"strong_center"`
	TargetCenter float32 `json:"target_center"`
	// A term's rate among proteins counts as PriorCases curated miRNAs.
	PriorCases         float32 `json:"prior_cases"`
	PredictedSmoothing float32 `json:"predicted_smoothing"`
	SilencedSmoothing  float32 `json:"silenced_smoothing"`
	RaritySmoothing    float32 `json:"rarity_smoothing"`
	OwnWeight          float32 `json:"own_weight"` // of a term's own ratios beside its descendants'
	Ridge              float32 `json:"ridge"`      // of the regression on functional similarity, whose diagonal is 1
	VarianceFloor      float32 `json:"variance_floor"`
	OverlapPrior       float32 `json:"overlap_prior"` // the weight of a term's rate beside the neighbors' labels
}

var defaults = Hyperparameters{
	WeakSample: 48, WeakWeight: 0.2, StrongCenter: 2, TargetCenter: 5, PriorCases: 3, PredictedSmoothing: 0.02,
	SilencedSmoothing: 0.1, RaritySmoothing: 0.001, OwnWeight: 0.1, Ridge: 3, VarianceFloor: 0.005, OverlapPrior: 0.2,
}

// Parameters are all that a [Regression] has learned. They name no miRNA's targets or terms.
type Parameters struct {
	Hyperparameters
	Background
	ProteinRates []float32 // by position among the scored terms
	// MostStrong and MostTargets are the largest numbers of targets that a known miRNA has.
	MostStrong, MostTargets int
	Aspects                 [len(labels.Aspects)]AspectParameters
}

// AspectParameters are what was learned from the miRNAs curated in one aspect.
type AspectParameters struct {
	TermCounts
	Weights Weights
}

// Tables are the source tables that a [Regression] can draw on.
type Tables struct {
	Targets          map[naming.Node]Targets // of every miRNA with evidence of any kind
	Family           func(naming.Node) int
	Proteins, MiRNAs labels.Set
}

// A Regression scores miRNAs by their targets. It is safe for concurrent use.
type Regression struct {
	Parameters
	dag       *ontology.DAG
	terms     *ontology.Subset
	predictor *targetPredictor
	aspects   [len(labels.Aspects)]aspectRegression

	// These come from the tables; without them they are nil.
	index        *targetIndex
	similarities map[naming.Node]similarity
	familyOf     func(naming.Node) int
}

type aspectRegression struct {
	*AspectParameters
	regression *Regression
	positions  []int32   // of the aspect's terms, but for its root
	below      [][]int32 // see TermCounts.leavesBelow
	curated    labels.Set
	neighbors  *neighbors
}

// restore rebuilds a regression from its parameters. Without tables it scores by the SVMs alone.
func restore(dag *ontology.DAG, terms *ontology.Subset, space *scoring.FeatureSpace, p Parameters, tables *Tables) *Regression {
	r := &Regression{Parameters: p, dag: dag, terms: terms, predictor: newTargetPredictor(dag, space, p.Hyperparameters, p.Background)}
	r.linkAspects()
	if tables == nil {
		return r
	}
	r.index, r.familyOf = newTargetIndex(r.predictor, tables.Targets, tables.Proteins), tables.Family
	r.similarities = r.index.compareAll()
	for i, aspect := range labels.Aspects {
		a := &r.aspects[i]
		a.curated = curatedIn(dag, aspect, tables.MiRNAs, tables.Targets)
		a.neighbors = newNeighbors(a)
	}
	return r
}

// curatedIn returns the labels in one aspect of the miRNAs that have evidence.
func curatedIn(dag *ontology.DAG, aspect ontology.Aspect, miRNAs labels.Set, targets map[naming.Node]Targets) labels.Set {
	return miRNAs.InAspect(dag, aspect).Filter(func(node naming.Node) bool {
		_, known := targets[node]
		return known
	})
}

func (r *Regression) linkAspects() {
	for i, aspect := range labels.Aspects {
		a := &r.aspects[i]
		a.AspectParameters, a.regression = &r.Aspects[i], r
		a.below = a.leavesBelow(r.dag, r.terms)
		for at, term := range r.terms.Terms() {
			if r.dag.Aspect(term) == aspect && !r.dag.IsRoot(term) {
				a.positions = append(a.positions, int32(at))
			}
		}
	}
}

// family returns the curated members of a curated miRNA's family, itself included.
func (a *aspectRegression) family(node naming.Node) (members []naming.Node) {
	if a.curated.Of(node) == nil {
		return nil
	}
	for _, other := range a.curated.Nodes() {
		if a.regression.familyOf(other) == a.regression.familyOf(node) {
			members = append(members, other)
		}
	}
	return members
}

func (r *Regression) featureSet() featureSet {
	if r.index == nil {
		return bySVMs
	}
	return byTables
}

// newQuery completes a query whose targets have been scored.
func (r *Regression) newQuery(node naming.Node, targets Targets, g *targetScores) *query {
	s := &query{node: node, targets: targets, targetScores: g}
	if r.index == nil {
		return s
	}
	s.silenced = make([]float32, r.dag.Len())
	r.index.countSilenced(targets.Strong, 1, s.silenced)
	if node == unseen {
		s.similarity = r.index.compare(targets.Strong)
	} else {
		s.similarity = r.similarities[node]
	}
	return s
}

func (r *Regression) score(s *query, out []float32) {
	for at := range out {
		out[at] = scoring.Impossible
	}
	for i := range r.aspects {
		q := r.aspects[i].newExtractor(s, r.featureSet())
		for _, at := range q.positions {
			out[at] = q.logOdds(at)
		}
	}
}

// predictorFor returns a predictor that runs only the SVMs that the terms at some positions need.
func (r *Regression) predictorFor(positions []int) *targetPredictor {
	var pooled []ontology.Term
	for _, at := range positions {
		term := r.terms.Terms()[at]
		if aspect := int(r.dag.Aspect(term)); aspect < len(r.aspects) {
			pooled = append(pooled, term)
			for _, leaf := range r.aspects[aspect].below[at] {
				pooled = append(pooled, r.aspects[aspect].Leaves[leaf])
			}
		}
	}
	return r.predictor.only(sortedSet(pooled))
}

// scoreTargets sets out to the log-odds of a miRNA that is known only by its targets.
// Unless positions is nil, they are right only there.
func (r *Regression) scoreTargets(ctx context.Context, targets Targets, positions []int, out []float32) error {
	predictor, weighted := r.predictor, r.predictor.weigh(targets)
	if len(weighted) == 0 {
		return model.ErrNoEvidence
	}
	if positions != nil {
		predictor = r.predictorFor(positions)
	}
	g := predictor.newTargetScores()
	err := predictor.predict(ctx, proteinsOf(weighted), func(i int, probabilities []float32) { g.add(weighted[i], probabilities) })
	if err != nil {
		return err
	}
	r.score(r.newQuery(unseen, targets, &g), out)
	return nil
}
