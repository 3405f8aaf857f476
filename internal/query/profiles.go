package query

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
	"rnago/ontology"
)

// Profiles are what enrichment tests: for each RNA a few terms, with values like z-scores.
type profiles struct {
	aspects Aspects // those to test
	terms   []ontology.Term
	// row returns indexes into terms, ascending, and their values in tenths.
	row func(naming.Node) (columns []uint16, tenths []uint8)
	// repeats reports whether two terms say much the same.
	repeats func(a, b ontology.Term) bool
}

// profilesFor returns what the aspects are tested by: support, scores, or the one and then the other.
func (e *Engine) profilesFor(ctx context.Context, aspects, byScore Aspects, kinds []naming.Kind) (all []profiles, err error) {
	m := e.model
	if aspects != byScore {
		if err := m.Load(model.SupportTable, model.SupportScorer); err != nil {
			return nil, err
		}
		table := model.SupportTable.Must(m)
		row := func(node naming.Node) ([]uint16, []uint8) { return table.Tenths(int(node)) }
		all = append(all, profiles{aspects &^ byScore, table.Terms(), row, model.SupportScorer.Must(m).Repeats})
	}
	if byScore == 0 {
		return all, nil
	}
	rows := map[naming.Kind]scoreRows{}
	for _, kind := range kinds {
		if rows[kind], err = e.scoreRows[kind].get(ctx, e, kind); err != nil {
			return nil, err
		}
	}
	row := func(node naming.Node) ([]uint16, []uint8) {
		r := rows[m.Names.Kind(node)][node]
		return r.columns, r.tenths
	}
	repeats := func(a, b ontology.Term) bool { return isUnder(m.Ontology, a, b) || isUnder(m.Ontology, b, a) }
	return append(all, profiles{byScore, m.Terms().Terms(), row, repeats}), nil
}

// A testableKey needs no source, since one model tests an aspect always by support or always by score.
type testableKey struct {
	aspects Aspects
	kinds   kindSet
}

// testable remembers what [Engine.findTestable] returns. The caller must not change it.
func (e *Engine) testable(p profiles, kinds []naming.Kind) []int {
	key := testableKey{p.aspects, setOf(kinds)}
	columns, ok := e.testableColumns.Load(key)
	if !ok {
		columns, _ = e.testableColumns.LoadOrStore(key, e.findTestable(p, kinds))
	}
	return columns.([]int)
}

// findTestable returns the columns that are worth a test: those in which three RNAs of the kinds have a high value or, if those
// are few, the best hundred. The rest hold mostly noise and would only raise the false discovery rates. The list plays no part.
func (e *Engine) findTestable(p profiles, kinds []naming.Kind) (columns []int) {
	const highTenths, fewestTerms = 35, 100
	highest, dag := make([][3]uint8, len(p.terms)), e.model.Ontology // ascending
	for _, kind := range kinds {
		for _, node := range e.model.OfKind(kind) {
			columns, tenths := p.row(node)
			for i, column := range columns {
				if top := &highest[column]; tenths[i] > top[0] {
					top[0] = tenths[i]
					slices.Sort(top[:])
				}
			}
		}
	}
	for column, term := range p.terms {
		if highest[column][0] > 0 && p.aspects.Has(dag.Aspect(term)) && !dag.IsRoot(term) {
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(highest[b][0], highest[a][0]) })
	n := min(len(columns), fewestTerms)
	for n < len(columns) && highest[columns[n]][0] >= highTenths {
		n++
	}
	return columns[:n]
}

// scoreRows stand in for support: for each RNA of a kind, the scores that are furthest above those of RNAs with as much evidence.
type scoreRows map[naming.Node]scoreRow

type scoreRow struct {
	columns []uint16
	tenths  []uint8
}

// lazyScoreRows are built on first use; if that caller is cancelled, the next one builds them.
type lazyScoreRows struct {
	built    atomic.Pointer[scoreRows]
	building *semaphore.Weighted
}

func newLazyScoreRows() *lazyScoreRows { return &lazyScoreRows{building: semaphore.NewWeighted(1)} }

func (l *lazyScoreRows) get(ctx context.Context, e *Engine, kind naming.Kind) (scoreRows, error) {
	if err := l.building.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer l.building.Release(1)
	if l.built.Load() == nil {
		built, err := e.buildScoreRows(ctx, kind)
		if err != nil {
			return nil, err
		}
		l.built.Store(&built)
	}
	return *l.built.Load(), nil
}

func (e *Engine) buildScoreRows(ctx context.Context, kind naming.Kind) (scoreRows, error) {
	const batch = 128
	m := e.model
	if err := m.Load(model.ScorerOf(kind)); err != nil {
		return nil, err
	}
	nodes := m.OfKind(kind)
	rows := make([]scoreRow, len(nodes))
	err := parallel.BlockWorkers(ctx, len(nodes), batch, func() func(lo, hi int) {
		scores := kernel.NewMatrix(batch, m.Terms().Len())
		return func(lo, hi int) {
			m.Predict(nodes[lo:hi], scores.Slice(0, hi-lo))
			for i := lo; i < hi; i++ {
				rows[i] = e.scoreRow(scores.Row(i-lo), m.Typical(kind, m.Evidence(nodes[i])))
			}
		}
	})
	byNode := make(scoreRows, len(nodes))
	for i, node := range nodes {
		byNode[node] = rows[i]
	}
	return byNode, err
}

// scoreRow measures how far each score is above the typical one, in standard deviations
// of a proportion among a hundred RNAs, and keeps the furthest terms of each aspect.
func (e *Engine) scoreRow(scores, typical []float32) (row scoreRow) {
	const kept, leastValue, leastRate = 150, 0.5, 0.005
	var byAspect [ontology.CellularComponent + 1][]kernel.Ranked
	terms := e.model.Terms().Terms()
	for position, score := range scores[:min(len(scores), math.MaxUint16)] {
		if usual := typical[position]; score > usual && score >= scoreFloor {
			value := 10 * (score - usual) / float32(math.Sqrt(float64((score+usual)/2+leastRate)))
			if aspect := e.model.Ontology.Aspect(terms[position]); value >= leastValue && AllAspects.Has(aspect) {
				byAspect[aspect] = append(byAspect[aspect], kernel.NewRanked(int32(position), value))
			}
		}
	}
	var best []kernel.Ranked
	for _, candidates := range byAspect {
		if len(candidates) > kept {
			kernel.MoveBest(candidates, kept)
		}
		best = append(best, candidates[:min(len(candidates), kept)]...)
	}
	slices.SortFunc(best, func(a, b kernel.Ranked) int { return int(a.Position() - b.Position()) })
	row = scoreRow{make([]uint16, len(best)), make([]uint8, len(best))}
	for i, r := range best {
		row.columns[i], row.tenths[i] = uint16(r.Position()), uint8(10*r.Value()+0.5)
	}
	return row
}
