package mirna

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"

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
	medians []byte
	// A node's row of offsets stays a zstd frame in memory, unless it is as long as the medians.
	rows [][]byte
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
	if err != nil {
		return nil, err
	}
	t.medians = make([]byte, terms)
	column := make([]byte, len(t.nodes))
	for at := range min(terms, len(levels)) {
		for i := range column {
			column[i] = levels[i*terms+at]
		}
		slices.Sort(column)
		t.medians[at] = column[len(column)/2]
		for i := range column {
			levels[i*terms+at] -= t.medians[at]
		}
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithAllLitEntropyCompression(true))
	if err != nil {
		return nil, err
	}
	for row := range slices.Chunk(levels, terms) {
		if frame := encoder.EncodeAll(row, nil); len(frame) < len(row) {
			row = frame
		}
		t.rows = append(t.rows, row)
	}
	return t, nil
}

func (t *scoreTable) table(context.Context) (*scoreTable, error) { return t, nil }

var rowDecoder, _ = zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true)) // the options are valid

// offsets returns a row, which it may write to spare, or nil if it is corrupt.
func (t *scoreTable) offsets(i int, spare []byte) []byte {
	if len(t.rows[i]) == len(t.medians) {
		return t.rows[i]
	}
	row, err := rowDecoder.DecodeAll(t.rows[i], slices.Grow(spare[:0], len(t.medians)))
	if err != nil || len(row) != len(t.medians) {
		return nil
	}
	return row
}

func (t *scoreTable) logOdds(node naming.Node, row func() []float32) {
	i, ok := slices.BinarySearch(t.nodes, node)
	if !ok {
		return
	}
	out, offsets := row(), t.offsets(i, nil)
	for at, median := range t.medians {
		out[at] = scoring.Impossible
		if level := offsets[at] + median; level > 0 {
			out[at] = t.lowest + float32(level)/t.levelsPerUnit
		}
	}
}

func (t *scoreTable) encode() []byte {
	data := wire.AppendInts(model.AppendFloats(nil, []float32{t.lowest, t.levelsPerUnit}), t.nodes)
	data = wire.AppendBytes(data, t.medians)
	for _, row := range t.rows {
		data = wire.AppendBytes(data, row)
	}
	return data
}

// readScoreTable reads runs of bytes to the end. A run is one frame, or any number of plain rows.
func readScoreTable(r *model.Reader) *scoreTable {
	levels, terms := model.Sized(r, r.Floats(), 2), r.Model.Terms().Len()
	t := &scoreTable{lowest: levels[0], levelsPerUnit: levels[1], nodes: model.Ascending(r, r.Nodes()), medians: r.Bytes()}
	r.Require(t.levelsPerUnit >= 1 && len(t.medians) == terms && terms > 0)
	for spare := make([]byte, terms); r.More(); {
		for row := range slices.Chunk(r.Bytes(), terms) {
			t.rows = append(t.rows, row)
			r.Require(len(t.rows) <= len(t.nodes) && t.offsets(len(t.rows)-1, spare) != nil)
		}
	}
	r.Require(len(t.rows) == len(t.nodes))
	return t
}
