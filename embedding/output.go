package embedding

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// An output layer stands in for a softmax over all nodes by a few yes-or-no questions, each a row of the table.
type output struct {
	// ask adds the questions about a node to a lesson, with their answers.
	ask  func(l *lesson, node int32, random *rand.Rand)
	most int // questions about one node
}

// hierarchicalSoftmax asks for the turns on the way to a node in a Huffman tree (Mikolov et al. 2013, section 2.1).
// The tree's inner vertices are the rows after the nodes'.
func hierarchicalSoftmax(visits []int) output {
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
		turn   float32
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
				add(node, branches[vertex].parent, branches[vertex].turn)
			}
		}
	})
	return output{most: heights[2*n-2], ask: func(l *lesson, node int32, _ *rand.Rand) {
		l.addQuestions(paths.Row(int(node)))
	}}
}

const negatives = 5

// negativeSampling asks to tell a node from five others of its type, drawn by their visits to the power ¾
// (Mikolov et al. 2013, section 2.2). The question about node i is row firstRow+i.
func negativeSampling(visits []int, types []uint8, firstRow int) output {
	noise := newAliasTable(collect(maxTypes, len(visits), func(add func(row, column int32, value float32)) {
		for node, count := range visits {
			add(int32(types[node]), int32(node), float32(math.Pow(float64(max(count, 1)), 0.75)))
		}
	}))
	return output{most: 1 + negatives, ask: func(l *lesson, node int32, random *rand.Rand) {
		l.addQuestion(int32(firstRow)+node, 1)
		for range negatives {
			if other := noise.draw(int(types[node]), random); other != node {
				l.addQuestion(int32(firstRow)+other, 0)
			}
		}
	}}
}
