package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"rnago/classifier"
	"rnago/embedding"
	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/numeric/kernel"
)

// An svmTask is the real terms over the protein network's embedding, with every tenth protein held out as a query.
type svmTask struct {
	vectors, queries kernel.Matrix
	positives        [][]int32 // by term: rows of vectors
	truth            [][]int32 // by term: rows of queries
}

func newSVMTask(ctx context.Context, r *harness) (*svmTask, error) {
	data, err := r.dataset()
	if err != nil {
		return nil, err
	}
	joined, err := r.network()
	if err != nil {
		return nil, err
	}
	graph := joined.Graph(func(e network.Edge) bool { return e.Block == network.ProteinProtein })
	vectors, err := embedding.Spectral(ctx, graph, embedding.DefaultSpectralOptions())
	if err != nil {
		return nil, err
	}
	for i := range vectors.Rows {
		kernel.Normalize(vectors.Row(i))
	}
	proteins := labels.New(data.Ontology, data.Annotations).Filter(func(node naming.Node) bool { return graph.Degree(int(node)) > 0 })
	seen := proteins.Filter(func(node naming.Node) bool { return node%10 != 0 })
	heldOut := proteins.Filter(func(node naming.Node) bool { return node%10 == 0 })
	terms := seen.CarriedBy(data.Ontology, 10)
	return &svmTask{
		kernel.CopyRows(vectors, seen.Nodes()), kernel.CopyRows(vectors, heldOut.Nodes()),
		seen.Positives(terms), heldOut.Positives(terms),
	}, nil
}

func (t *svmTask) save(r *harness, sample []sampledTerm) error {
	err := cmp.Or(writeArray(r, "svm-vectors", t.vectors.Data), writeArray(r, "svm-queries", t.queries.Data))
	for i, s := range sample {
		err = cmp.Or(err, writeArray(r, fmt.Sprint("svm-rows-", i), s.rows))
	}
	return err
}

// agreement trains on the peer's own examples and compares the two on the held-out proteins.
// The sigmoids come from different folds, so they are compared by their loss.
func (t *svmTask) agreement(ctx context.Context, sample []sampledTerm, o classifier.Options) (quality string, equal bool, err error) {
	var ourGap, theirGap, ourLoss, theirLoss, scored float64
	for _, s := range sample {
		examples, positives := kernel.CopyRows(t.vectors, s.rows), make([]int32, len(s.rows)/2)
		for i := range positives {
			positives[i] = int32(i)
		}
		svms, err := classifier.Train(ctx, examples, [][]int32{positives}, o)
		if err != nil {
			return "", false, err
		}
		ours := kernel.NewMatrix(t.queries.Rows, 1)
		svms.Decide(t.queries, ours)
		for i, optimum := range s.Optimum {
			ourGap, theirGap = max(ourGap, math.Abs(float64(ours.Data[i]-optimum))), max(theirGap, math.Abs(float64(s.Decisions[i]-optimum)))
			svms.Probabilities(ours.Row(i))
		}
		if truth := t.truth[s.term]; len(truth) > 0 && len(truth) < t.queries.Rows {
			ourLoss, theirLoss, scored = ourLoss+balancedBrier(ours.Data, truth), theirLoss+balancedBrier(s.Probabilities, truth), scored+1
		}
	}
	ourLoss, theirLoss = ourLoss/scored, theirLoss/scored
	quality = fmt.Sprintf("on %d terms, decision values are within %.4f of the optimum (peer: %.4f); held-out Brier score %.3f (peer: %.3f)",
		len(sample), ourGap, theirGap, ourLoss, theirLoss)
	return quality, ourGap <= max(classifier.Tolerance, theirGap) && ourLoss <= theirLoss+0.005, nil
}

// balancedBrier is the mean squared error of probabilities, with the two classes weighted alike.
func balancedBrier(probabilities []float32, positives []int32) (loss float64) {
	for row, p := range probabilities {
		miss, class := float64(p), len(probabilities)-len(positives)
		if _, has := slices.BinarySearch(positives, int32(row)); has {
			miss, class = 1-miss, len(positives)
		}
		loss += miss * miss / float64(2*class)
	}
	return loss
}
