package mirna

import (
	"cmp"
	"context"
	"maps"
	"math"
	"runtime"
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
	// Strong and Weak are the mean probabilities of such targets, by column of the view.
	Strong, Weak []float32
}

const (
	// A miRNA's weak targets are represented by those that the fewest other miRNAs bind.
	weakSample = 48
	// n weak targets together count as weakWorth·√n strong ones.
	weakWorth = 0.2
	// targetBatch is how many proteins go through the SVMs at once.
	targetBatch = 64
)

// A reader reads a miRNA's targets through the proteins' SVMs.
type reader struct {
	Background
	dag        *ontology.DAG
	view       *scoring.View
	regulation regulation
	themes     [][]int32 // by term: columns of the view
}

// newReader returns a reader with a known background.
func newReader(dag *ontology.DAG, view *scoring.View, background Background) *reader {
	regulation := newRegulation(dag)
	return &reader{background, dag, view, regulation, regulation.themeColumns(view)}
}

// only returns a reader that gives the same ratios for some terms, and runs no SVM that they do not need.
func (r *reader) only(terms []ontology.Term) *reader {
	var columns []int32
	for _, term := range terms {
		columns = append(columns, r.themes[term]...)
	}
	columns = sortedSet(columns)
	narrow := *r
	narrow.view, narrow.themes, narrow.Strong, narrow.Weak = r.view.Only(columns), make([][]int32, len(r.themes)), nil, nil
	for _, column := range columns {
		narrow.Strong, narrow.Weak = append(narrow.Strong, r.Strong[column]), append(narrow.Weak, r.Weak[column])
	}
	for _, term := range terms {
		narrow.themes[term] = slices.Clone(r.themes[term])
		for i, column := range r.themes[term] {
			moved, _ := slices.BinarySearch(columns, column)
			narrow.themes[term][i] = int32(moved)
		}
	}
	return &narrow
}

// A vote is a target that is read, and how much it counts.
type vote struct {
	protein naming.Node
	weight  float32
	strong  bool
}

func (r *reader) votes(t Targets) []vote {
	unplaced := func(protein naming.Node) bool { return !r.view.Places(protein) }
	var votes []vote
	for _, protein := range slices.DeleteFunc(slices.Clone(t.Strong), unplaced) {
		votes = append(votes, vote{protein, 1, true})
	}
	weak := slices.DeleteFunc(slices.Clone(t.Weak), unplaced)
	slices.SortFunc(weak, func(a, b naming.Node) int { return cmp.Or(cmp.Compare(r.Binders[a], r.Binders[b]), cmp.Compare(a, b)) })
	weak = weak[:min(len(weak), weakSample)]
	for _, protein := range weak {
		votes = append(votes, vote{protein, weakWorth / sqrt(float32(len(weak))), false})
	}
	return votes
}

// predict lends use each protein's probabilities by column, in order. It computes them on all cores, a few batches at a time.
func (r *reader) predict(ctx context.Context, proteins []naming.Node, use func(i int, probabilities []float32)) error {
	rows, release := kernel.Scratch(min(len(proteins), 2*targetBatch*runtime.GOMAXPROCS(0)), len(r.view.Terms))
	defer release()
	for first := 0; first < len(proteins); first += rows.Rows {
		some := proteins[first:min(first+rows.Rows, len(proteins))]
		err := parallel.Blocks(ctx, len(some), targetBatch, func(lo, hi int) {
			batch := rows.Slice(lo, hi)
			r.view.LogOdds(kernel.CopyRows(r.view.Vectors, some[lo:hi]), batch)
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

func proteinsOf(votes []vote) []naming.Node {
	proteins := make([]naming.Node, len(votes))
	for i, v := range votes {
		proteins[i] = v.protein
	}
	return proteins
}

// survey reads the targets of all miRNAs, each protein once, and sets the background from them.
func (r *reader) survey(ctx context.Context, targets map[naming.Node]Targets) (map[naming.Node]*reading, error) {
	r.Binders, r.StrongBinders = make([]int32, r.view.Vectors.Rows), make([]int32, r.view.Vectors.Rows)
	for _, t := range targets {
		for _, protein := range slices.Concat(t.Strong, t.Weak) {
			r.Binders[protein]++
		}
		for _, protein := range t.Strong {
			r.StrongBinders[protein]++
		}
	}
	type ballot struct {
		vote
		into *reading
	}
	readings := map[naming.Node]*reading{}
	ballots := map[naming.Node][]ballot{}
	strong, weak := r.newReading(), r.newReading()
	for _, node := range slices.Sorted(maps.Keys(targets)) {
		readings[node] = new(r.newReading())
		for _, v := range r.votes(targets[node]) {
			all := &weak
			if v.strong {
				all = &strong
			}
			ballots[v.protein] = append(ballots[v.protein], ballot{v, readings[node]}, ballot{v, all})
		}
	}
	proteins := slices.Sorted(maps.Keys(ballots))
	err := r.predict(ctx, proteins, func(i int, probabilities []float32) {
		for _, b := range ballots[proteins[i]] {
			b.into.add(b.vote, probabilities)
		}
	})
	r.Strong, r.Weak = strong.mean(), weak.mean()
	return readings, err
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func log(x float32) float32  { return float32(math.Log(float64(x))) }
