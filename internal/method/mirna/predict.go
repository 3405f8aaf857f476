package mirna

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// A Background describes the targets of all miRNAs together.
type Background struct {
	// Binders counts, by node, the miRNAs that target it; StrongBinders those with strong evidence.
	Binders, StrongBinders []int32
	// Strong and Weak are the mean probabilities of such targets, by column of the space.
	Strong, Weak []float32
}

// targetBatch is the most proteins that go through the SVMs at once.
const targetBatch = 64

// A targetPredictor runs a miRNA's targets through the proteins' SVMs.
type targetPredictor struct {
	Hyperparameters
	Background
	dag        *ontology.DAG
	space      *scoring.FeatureSpace
	regulation regulation
	related    [][]int32 // by term: columns of the space
}

func newTargetPredictor(dag *ontology.DAG, space *scoring.FeatureSpace, h Hyperparameters, background Background) *targetPredictor {
	regulation := newRegulation(dag)
	return &targetPredictor{h, background, dag, space, regulation, regulation.relatedColumns(space)}
}

// only returns a predictor that gives the same ratios for some terms, and runs no SVM that they do not need.
func (r *targetPredictor) only(terms []ontology.Term) *targetPredictor {
	var columns []int32
	for _, term := range terms {
		columns = append(columns, r.related[term]...)
	}
	columns = sortedSet(columns)
	narrow := *r
	narrow.space, narrow.related, narrow.Strong, narrow.Weak = r.space.Only(columns), make([][]int32, len(r.related)), nil, nil
	for _, column := range columns {
		narrow.Strong, narrow.Weak = append(narrow.Strong, r.Strong[column]), append(narrow.Weak, r.Weak[column])
	}
	for _, term := range terms {
		narrow.related[term] = slices.Clone(r.related[term])
		for i, column := range r.related[term] {
			moved, _ := slices.BinarySearch(columns, column)
			narrow.related[term][i] = int32(moved)
		}
	}
	return &narrow
}

// A weightedTarget is a target that goes through the SVMs.
type weightedTarget struct {
	protein naming.Node
	weight  float32
	strong  bool
}

func (r *targetPredictor) weigh(t Targets) []weightedTarget {
	unplaced := func(protein naming.Node) bool { return !r.space.Places(protein) }
	var weighted []weightedTarget
	for _, protein := range slices.DeleteFunc(slices.Clone(t.Strong), unplaced) {
		weighted = append(weighted, weightedTarget{protein, 1, true})
	}
	weak := slices.DeleteFunc(slices.Clone(t.Weak), unplaced)
	slices.SortFunc(weak, func(a, b naming.Node) int { return cmp.Or(cmp.Compare(r.Binders[a], r.Binders[b]), cmp.Compare(a, b)) })
	weak = weak[:min(len(weak), r.WeakSample)]
	for _, protein := range weak {
		weighted = append(weighted, weightedTarget{protein, r.WeakWeight / sqrt(float32(len(weak))), false})
	}
	return weighted
}

// predict calls use with each protein's probabilities by column, in order. They are computed
// on all cores, and are valid only during the call.
func (r *targetPredictor) predict(ctx context.Context, proteins []naming.Node, use func(i int, probabilities []float32)) error {
	rows, release := kernel.Scratch(min(len(proteins), 2*targetBatch*parallel.Cores()), len(r.space.Terms))
	defer release()
	for first := 0; first < len(proteins); first += rows.Rows {
		some := proteins[first:min(first+rows.Rows, len(proteins))]
		// Equal batches, as many for each core. A protein's bits do not depend on its batch.
		batches := parallel.Cores() * (1 + (len(some)-1)/(targetBatch*parallel.Cores()))
		err := parallel.Blocks(ctx, len(some), max(kernel.SparseLanes, 1+(len(some)-1)/batches), func(lo, hi int) {
			batch := rows.Slice(lo, hi)
			r.space.LogOdds(r.space.Vectors(some[lo:hi]...), batch)
			for i := range batch.Rows {
				kernel.Sigmoid(batch.Row(i))
			}
		})
		if err != nil {
			return err
		}
		for i := range some {
			use(first+i, rows.Row(i))
		}
	}
	return nil
}

func proteinsOf(weighted []weightedTarget) []naming.Node {
	proteins := make([]naming.Node, len(weighted))
	for i, v := range weighted {
		proteins[i] = v.protein
	}
	return proteins
}

// predictAll scores the targets of all miRNAs, each protein once, and sets the background from them.
func (r *targetPredictor) predictAll(ctx context.Context, targets map[naming.Node]Targets) (map[naming.Node]*targetScores, error) {
	r.Binders, r.StrongBinders = make([]int32, r.space.Nodes()), make([]int32, r.space.Nodes())
	for _, t := range targets {
		for _, protein := range slices.Concat(t.Strong, t.Weak) {
			r.Binders[protein]++
		}
		for _, protein := range t.Strong {
			r.StrongBinders[protein]++
		}
	}
	type addend struct {
		weightedTarget
		into *targetScores
	}
	scores := map[naming.Node]*targetScores{}
	addends := map[naming.Node][]addend{}
	strong, weak := r.newTargetScores(), r.newTargetScores()
	for _, node := range slices.Sorted(maps.Keys(targets)) {
		scores[node] = new(r.newTargetScores())
		for _, v := range r.weigh(targets[node]) {
			all := &weak
			if v.strong {
				all = &strong
			}
			addends[v.protein] = append(addends[v.protein], addend{v, scores[node]}, addend{v, all})
		}
	}
	proteins := slices.Sorted(maps.Keys(addends))
	err := r.predict(ctx, proteins, func(i int, probabilities []float32) {
		for _, b := range addends[proteins[i]] {
			b.into.add(b.weightedTarget, probabilities)
		}
	})
	r.Strong, r.Weak = strong.mean(), weak.mean()
	return scores, err
}

// targetScores sum the probabilities of a miRNA's targets.
type targetScores struct {
	predictor    *targetPredictor
	sums         []float32 // by column
	strong, weak float32   // the targets' total weight
}

func (r *targetPredictor) newTargetScores() targetScores {
	return targetScores{predictor: r, sums: make([]float32, len(r.space.Terms))}
}

func (g *targetScores) add(v weightedTarget, probabilities []float32) {
	kernel.Axpy(v.weight, probabilities, g.sums)
	if v.strong {
		g.strong += v.weight
	} else {
		g.weak += v.weight
	}
}

func (g targetScores) mean() []float32 {
	if total := g.strong + g.weak; total > 0 {
		kernel.Scale(1/total, g.sums)
	}
	return g.sums
}

// predictedRatio is the targets' summed probability of the term and its related terms, over that of average targets.
func (g *targetScores) predictedRatio(term ontology.Term) float32 {
	r, smoothing := g.predictor, g.predictor.PredictedSmoothing
	var observed, expected float32
	for _, column := range r.related[term] {
		observed += g.sums[column]
		expected += g.strong*r.Strong[column] + g.weak*r.Weak[column]
	}
	return (max(observed, 0) + smoothing) / (max(expected, 0) + smoothing)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func log(x float32) float32  { return float32(math.Log(float64(x))) }
