package mirna

import (
	"context"
	"maps"
	"math"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/internal/numeric/parallel"
	"rnago/internal/numeric/wire"
	"rnago/internal/progress"
)

// A scoreTable holds the log-odds of every known miRNA, a byte each, so that scoring needs no source table.
type scoreTable struct {
	// Level 0 stands for any log-odds up to lowest.
	lowest, levelsPerUnit float32
	nodes                 []naming.Node // ascending
	// A node's level is its byte of offsets plus the term's median, modulo 256.
	// Most offsets are then near zero and compress well.
	medians, offsets []byte
}

func (f fitted) table(ctx context.Context) (*scoreTable, error) {
	t := &scoreTable{lowest: -7, levelsPerUnit: 16, nodes: slices.Sorted(maps.Keys(f.scores))}
	stage := progress.Begin(ctx, "miRNA scores", len(t.nodes))
	defer stage.End()
	terms := f.terms.Len()
	levels := make([]byte, len(t.nodes)*terms)
	err := parallel.Workers(ctx, len(t.nodes), func() func(int) {
		logOdds := make([]float32, terms)
		return func(i int) {
			f.score(f.query(t.nodes[i]), logOdds)
			for at, value := range logOdds {
				levels[i*terms+at] = byte(min(max(math.Round(float64(value-t.lowest)*float64(t.levelsPerUnit)), 0), math.MaxUint8))
			}
			stage.Add(1)
		}
	})
	t.medians, t.offsets = make([]byte, terms), levels
	column := make([]byte, len(t.nodes))
	for at := range min(terms, len(levels)) {
		for i := range column {
			column[i] = levels[i*terms+at]
		}
		slices.Sort(column)
		t.medians[at] = column[len(column)/2]
		for i := range column {
			t.offsets[i*terms+at] -= t.medians[at]
		}
	}
	return t, err
}

func (t *scoreTable) table(context.Context) (*scoreTable, error) { return t, nil }

func (t *scoreTable) logOdds(node naming.Node, row func() []float32) {
	i, ok := slices.BinarySearch(t.nodes, node)
	if !ok {
		return
	}
	out, offsets := row(), t.offsets[i*len(t.medians):]
	for at, median := range t.medians {
		out[at] = scoring.Impossible
		if level := offsets[at] + median; level > 0 {
			out[at] = t.lowest + float32(level)/t.levelsPerUnit
		}
	}
}

func (t *scoreTable) encode() []byte {
	data := wire.AppendInts(model.AppendFloats(nil, []float32{t.lowest, t.levelsPerUnit}), t.nodes)
	return wire.AppendBytes(wire.AppendBytes(data, t.medians), t.offsets)
}

func readScoreTable(r *model.Reader) *scoreTable {
	levels, terms := model.Sized(r, r.Floats(), 2), r.Model.Terms().Len()
	t := &scoreTable{levels[0], levels[1], model.Ascending(r, r.Nodes()), r.Bytes(), r.Bytes()}
	r.Require(t.levelsPerUnit >= 1 && len(t.medians) == terms && len(t.offsets) == terms*len(t.nodes))
	return t
}
