package metric

import (
	"cmp"
	"context"
	"math"
	"slices"

	"rnago/internal/numeric/kernel"
	"rnago/internal/numeric/parallel"
)

// A term enters the AUCs if at least this many cases, and at most half, hold it.
const minHolders = 10

// A ranked is one case's standing for one term.
type ranked struct {
	score float64
	row   int32
	holds bool
}

// aucs returns term AUC, matched AUC and the number of terms in them.
//
// A term's AUC is the share of (holds it, lacks it) pairs of cases in one fold
// that its scores order rightly, ties counting half. Matched AUC takes only
// pairs whose counts of true terms also fall in one quintile.
func aucs[S Score](ctx context.Context, termCount int, cases []Case[S], samples kernel.Matrix) (term, matched Statistic, terms int, err error) {
	rankings := rankingsOf(termCount, cases)
	byFold, byFoldAndFifth := groupsOf(cases)
	plain, strict := make([]Statistic, len(rankings)), make([]Statistic, len(rankings))
	err = parallel.Workers(ctx, len(rankings), func() func(int) {
		counter := newPairCounter(samples)
		return func(i int) {
			ranking := rankings[i]
			slices.SortFunc(ranking, func(a, b ranked) int { return cmp.Compare(a.score, b.score) })
			plain[i], strict[i] = counter.auc(ranking, byFold), counter.auc(ranking, byFoldAndFifth)
		}
	})
	return meanStatistic(plain), meanStatistic(strict), len(rankings), err
}

// rankingsOf lists every case for each term that qualifies.
func rankingsOf[S Score](termCount int, cases []Case[S]) [][]ranked {
	holders := make([]int, termCount)
	for _, c := range cases {
		for _, term := range c.Truth {
			holders[term]++
		}
	}
	byTerm := make([][]ranked, termCount)
	for term, n := range holders {
		if n >= minHolders && 2*n <= len(cases) {
			byTerm[term] = make([]ranked, len(cases))
			for row := range cases {
				byTerm[term][row].row = int32(row)
			}
		}
	}
	for row, c := range cases {
		for i, term := range c.Terms {
			if byTerm[term] != nil {
				byTerm[term][row].score = float64(c.Scores[i])
			}
		}
		for _, term := range c.Truth {
			if byTerm[term] != nil {
				byTerm[term][row].holds = true
			}
		}
	}
	return slices.DeleteFunc(byTerm, func(r []ranked) bool { return r == nil })
}

// groupsOf gives each case its group among those that may be paired.
// Cases with equally many true terms are in the same fifth.
func groupsOf[S Score](cases []Case[S]) (byFold, byFoldAndFifth []int) {
	sizes := make([]int, len(cases))
	for i, c := range cases {
		sizes[i] = len(c.Truth)
	}
	slices.Sort(sizes)
	for _, c := range cases {
		smaller, _ := slices.BinarySearch(sizes, len(c.Truth))
		byFold = append(byFold, c.Fold)
		byFoldAndFifth = append(byFoldAndFifth, 5*c.Fold+5*smaller/len(cases))
	}
	return byFold, byFoldAndFifth
}

// A pairCounter counts ordered pairs in all samples at once: each of its
// vectors has one entry for each sample.
type pairCounter struct {
	samples                  kernel.Matrix
	wins, pairs              []float32
	holders, lackers         []float32 // of the current group, so far
	tiedHolders, tiedLackers []float32 // at the current score
	members                  [][]ranked
}

func newPairCounter(samples kernel.Matrix) *pairCounter {
	p := &pairCounter{samples: samples}
	for _, vector := range []*[]float32{&p.wins, &p.pairs, &p.holders, &p.lackers, &p.tiedHolders, &p.tiedLackers} {
		*vector = make([]float32, samples.Cols)
	}
	return p
}

// auc takes a ranking in ascending order of score.
func (p *pairCounter) auc(ranking []ranked, groups []int) Statistic {
	for _, r := range ranking {
		group := groups[r.row]
		for len(p.members) <= group {
			p.members = append(p.members, nil)
		}
		p.members[group] = append(p.members[group], r)
	}
	clear(p.wins)
	clear(p.pairs)
	for group, members := range p.members {
		p.countGroup(members)
		p.members[group] = members[:0]
	}
	auc := make(Statistic, len(p.wins))
	for i, pairs := range p.pairs {
		auc[i] = math.NaN()
		if pairs > 0 {
			auc[i] = float64(p.wins[i]) / float64(pairs)
		}
	}
	return auc
}

func (p *pairCounter) countGroup(members []ranked) {
	clear(p.holders)
	clear(p.lackers)
	for len(members) > 0 {
		tied, held := 1, members[0].holds
		for ; tied < len(members) && members[tied].score == members[0].score; tied++ {
			held = held || members[tied].holds
		}
		if held {
			p.countTie(members[:tied])
		} else {
			for _, r := range members[:tied] {
				kernel.Axpy(1, p.samples.Row(int(r.row)), p.lackers)
			}
		}
		members = members[tied:]
	}
	for i, holders := range p.holders {
		p.pairs[i] += holders * p.lackers[i]
	}
}

func (p *pairCounter) countTie(tied []ranked) {
	clear(p.tiedHolders)
	clear(p.tiedLackers)
	for _, r := range tied {
		sum := p.tiedLackers
		if r.holds {
			sum = p.tiedHolders
		}
		kernel.Axpy(1, p.samples.Row(int(r.row)), sum)
	}
	for i, holders := range p.tiedHolders {
		p.wins[i] += holders * (p.lackers[i] + p.tiedLackers[i]/2)
	}
	kernel.Axpy(1, p.tiedHolders, p.holders)
	kernel.Axpy(1, p.tiedLackers, p.lackers)
}
