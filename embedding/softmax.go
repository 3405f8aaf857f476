package embedding

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// A softmax approximates the softmax over all nodes by a few logistic outputs, each a row of the weight table.
type softmax struct {
	// addOutputs adds the output rows that predict a node to a minibatch, with their labels.
	addOutputs func(batch *minibatch, node int32, random *rand.Rand)
	maxOutputs int // for one node
}

// hierarchicalSoftmax predicts the bits of a node's Huffman code (Mikolov et al. 2013, section 2.1).
// The tree's inner vertices are the rows after the nodes'.
func hierarchicalSoftmax(visits []int) softmax {
	n := len(visits)
	weights, leaves := slices.Clone(visits), make([]int, n)
	for i := range leaves {
		leaves[i] = i
	}
	slices.SortStableFunc(leaves, func(a, b int) int { return cmp.Compare(visits[a], visits[b]) })
	// Inner vertices are made in order of weight, so the lightest vertex heads one of two queues.
	inner := n
	lightest := func() (vertex int) {
		if len(leaves) > 0 && (inner == len(weights) || weights[leaves[0]] <= weights[inner]) {
			vertex, leaves = leaves[0], leaves[1:]
			return vertex
		}
		inner++
		return inner - 1
	}
	type branch struct {
		parent int32
		bit    float32
	}
	branches, heights := make([]branch, 2*n-2), make([]int, 2*n-1)
	for parent := n; parent < 2*n-1; parent++ {
		left, right := lightest(), lightest()
		branches[left], branches[right] = branch{int32(parent), 0}, branch{int32(parent), 1}
		weights, heights[parent] = append(weights, weights[left]+weights[right]), max(heights[left], heights[right])+1
	}
	paths := collect(n, 2*n, func(add func(row, column int32, value float32)) {
		for node := range int32(n) {
			for vertex := node; int(vertex) < len(branches); vertex = branches[vertex].parent {
				add(node, branches[vertex].parent, branches[vertex].bit)
			}
		}
	})
	return softmax{maxOutputs: heights[2*n-2], addOutputs: func(batch *minibatch, node int32, _ *rand.Rand) {
		batch.addOutputs(paths.Row(int(node)))
	}}
}

const negatives = 5

// negativeSampling contrasts a node with five others of its type, drawn by frequency to the power ¾
// (Mikolov et al. 2013, section 2.2). The output of node i is row firstRow+i.
func negativeSampling(visits []int, types []uint8, firstRow int) softmax {
	noise := newAliasTable(collect(maxTypes, len(visits), func(add func(row, column int32, value float32)) {
		for node, count := range visits {
			add(int32(types[node]), int32(node), float32(math.Pow(float64(max(count, 1)), 0.75)))
		}
	}))
	return softmax{maxOutputs: 1 + negatives, addOutputs: func(batch *minibatch, node int32, random *rand.Rand) {
		batch.addOutputs([]int32{int32(firstRow) + node}, []float32{1})
		for range negatives {
			if other := noise.draw(int(types[node]), random); other != node {
				batch.addOutputs([]int32{int32(firstRow) + other}, []float32{0})
			}
		}
	}}
}
