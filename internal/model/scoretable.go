package model

import (
	"context"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/numeric/parallel"
	"rnago/internal/numeric/wire"
	"rnago/internal/progress"
)

// A scoreTable holds a layer's log-odds for every node that the layer
// knows, a byte each, so that scoring needs none of the layer's tables.
type scoreTable struct {
	nodes []naming.Node // ascending
	// A node's level is its byte of offsets plus the term's byte of usual, modulo 256.
	// Most offsets are then near zero and compress well.
	usual, offsets []byte
}

// Level 0 stands for any log-odds up to lowestLogOdds, a probability of 0.0009.
const (
	lowestLogOdds = -7
	levelsPerUnit = 16
)

func tabulate(ctx context.Context, layer scoring.Layer, nodes []naming.Node, terms int) (*scoreTable, error) {
	stage := progress.Begin(ctx, "miRNA scores", len(nodes))
	defer stage.End()
	levels := make([]byte, len(nodes)*terms)
	err := parallel.Workers(ctx, len(nodes), func() func(int) {
		logOdds := make([]float32, terms)
		return func(i int) {
			layer.LogOdds(nodes[i], logOdds)
			for at, value := range logOdds {
				levels[i*terms+at] = byte(min(max(math.Round(float64(value-lowestLogOdds)*levelsPerUnit), 0), math.MaxUint8))
			}
			stage.Add(1)
		}
	})
	usual, column := make([]byte, terms), make([]byte, len(nodes))
	for at := range min(terms, len(levels)) {
		for i := range nodes {
			column[i] = levels[i*terms+at]
		}
		slices.Sort(column)
		usual[at] = column[len(column)/2]
		for i := range nodes {
			levels[i*terms+at] -= usual[at]
		}
	}
	return &scoreTable{nodes, usual, levels}, err
}

// LogOdds implements [scoring.Layer].
func (t *scoreTable) LogOdds(node naming.Node, out []float32) bool {
	i, ok := slices.BinarySearch(t.nodes, node)
	if !ok {
		return false
	}
	offsets := t.offsets[i*len(out):]
	for at := range out {
		out[at] = scoring.Impossible
		if level := offsets[at] + t.usual[at]; level > 0 {
			out[at] = lowestLogOdds + float32(level)/levelsPerUnit
		}
	}
	return true
}

func (t *scoreTable) append(data []byte) []byte {
	return wire.AppendBytes(wire.AppendBytes(wire.AppendInts(data, t.nodes), t.usual), t.offsets)
}

func readScoreTable(r *wire.Reader, s shape) *scoreTable {
	t := &scoreTable{nodes: s.ascendingNodes(r), usual: slices.Clone(r.Bytes()), offsets: slices.Clone(r.Bytes())}
	r.Require(len(t.usual) == s.scored && len(t.offsets) == s.scored*len(t.nodes))
	return t
}
