// Package cafa reads terms and scores in the formats of the CAFA challenges,
// and measures any tool's predictions as rnago's own are measured.
package cafa

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rnago/internal/eval/metric"
	"rnago/internal/render"
	"rnago/ontology"
)

// A Job names the files to score.
type Job struct {
	Truth       string
	Weights     string // optional
	Predictions []string
	KeepRoots   bool
}

var header = []string{
	"file", "aspect", "cases", "fmax", "fmax_low", "fmax_high", "threshold", "precision", "recall",
	"coverage", "answered", "weighted_fmax", "smin", "term_auc", "matched_auc",
}

// Score writes a TSV with a row for each prediction file and each aspect of
// the truth. The notes say which rows of the files were left out.
func (j Job) Score(ctx context.Context, dag *ontology.DAG, w io.Writer) (notes []string, err error) {
	s := scorer{dag: dag}
	if err := s.readTruth(j.Truth); err != nil {
		return s.notes, err
	}
	scopes, err := s.scopes(j)
	if err != nil {
		return s.notes, err
	}
	rows := [][]string{header}
	for _, path := range j.Predictions {
		cases, err := s.readCases(ctx, path)
		if err != nil {
			return s.notes, err
		}
		for _, aspect := range slices.Sorted(maps.Keys(scopes)) {
			a, err := metric.Assess(ctx, scopes[aspect], cases, metric.DefaultResamples)
			if err != nil {
				return s.notes, err
			}
			rows = append(rows, append([]string{render.Text(path), render.Text(dag.AspectName(aspect))}, cellsOf(a)...))
		}
	}
	tsv := csv.NewWriter(w)
	tsv.Comma = '\t'
	return s.notes, tsv.WriteAll(rows)
}

type scorer struct {
	dag   *ontology.DAG
	truth []metric.Case[float64] // in order of target
	index map[string]int         // into truth, by upper-case target
	notes []string
}

func (s *scorer) read(path string, form Form, use func(Row) error) error {
	notes, err := Read(path, s.dag, form, use)
	s.notes = append(s.notes, notes...)
	return err
}

func (s *scorer) readTruth(path string) error {
	direct := make(map[string][]ontology.Term)
	err := s.read(path, Truth, func(row Row) error {
		target := strings.ToUpper(row.Target)
		direct[target] = append(direct[target], row.Term)
		return nil
	})
	s.index = make(map[string]int)
	for i, target := range slices.Sorted(maps.Keys(direct)) {
		s.index[target] = i
		s.truth = append(s.truth, metric.Case[float64]{Family: uint64(i), Truth: s.dag.Closure(direct[target])})
	}
	return err
}

// scopes returns a scope for each aspect in which the truth has a term that counts.
func (s *scorer) scopes(j Job) (map[ontology.Aspect]metric.Scope, error) {
	var byTerm []float64
	if j.Weights != "" {
		byTerm = make([]float64, s.dag.Len())
		err := s.read(j.Weights, weights, func(row Row) error {
			byTerm[row.Term] = max(byTerm[row.Term], row.Number)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	scopes := make(map[ontology.Aspect]metric.Scope)
	for _, c := range s.truth {
		for _, term := range c.Truth {
			if aspect := s.dag.Aspect(term); scopes[aspect].Counts == nil && (j.KeepRoots || !s.dag.IsRoot(term)) {
				scopes[aspect] = metric.NewScope(s.dag, aspect, j.KeepRoots, byTerm)
			}
		}
	}
	if len(scopes) == 0 {
		return nil, fmt.Errorf("%s has only root terms", j.Truth)
	}
	return scopes, nil
}

func (s *scorer) readCases(ctx context.Context, path string) ([]metric.Case[float64], error) {
	cases := slices.Clone(s.truth)
	err := s.read(path, predictions, func(row Row) error {
		i, ok := s.index[strings.ToUpper(row.Target)]
		if !ok {
			return notInTruth(row.Target)
		}
		cases[i].Terms, cases[i].Scores = append(cases[i].Terms, row.Term), append(cases[i].Scores, row.Number)
		return nil
	})
	if err != nil {
		return nil, err
	}
	byTerm := make([]float64, s.dag.Len())
	for i := 0; i < len(cases) && ctx.Err() == nil; i++ {
		s.propagate(&cases[i], byTerm)
	}
	return cases, ctx.Err()
}

type notInTruth string

func (target notInTruth) Error() string {
	return fmt.Sprintf("%.40q is not in the truth", string(target))
}

// propagate gives each ancestor its descendants' highest score. It finds and leaves byTerm zero.
func (s *scorer) propagate(c *metric.Case[float64], byTerm []float64) {
	for i, term := range c.Terms {
		byTerm[term] = max(byTerm[term], c.Scores[i])
	}
	c.Terms = s.dag.Closure(c.Terms)
	c.Scores = make([]float64, len(c.Terms))
	for i, term := range slices.Backward(c.Terms) {
		c.Scores[i], byTerm[term] = byTerm[term], 0
		for _, parent := range s.dag.Parents(term) {
			byTerm[parent] = max(byTerm[parent], c.Scores[i])
		}
	}
}

func cellsOf(a *metric.Assessment) []string {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', 6, 64) }
	value := func(s metric.Statistic) string {
		if e := s.Estimate(); e != nil {
			return decimal(e.Value)
		}
		return ""
	}
	fmax := a.Fmax.Estimate()
	return []string{
		strconv.Itoa(a.Cases), decimal(fmax.Value), decimal(fmax.Low), decimal(fmax.High), fmt.Sprintf("%.2f", a.Best.Threshold),
		decimal(a.Best.Precision), decimal(a.Best.Recall), decimal(a.Best.Coverage), decimal(a.Best.Answered),
		value(a.WeightedFmax), value(a.Smin), value(a.TermAUC), value(a.MatchedAUC),
	}
}
