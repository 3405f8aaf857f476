package report

import (
	"fmt"
	"slices"
	"strconv"

	"rnago/internal/eval"
	"rnago/internal/eval/metric"
)

// A Table is text in columns.
type Table struct {
	Header []string
	Rows   [][]string
}

const undefined = "-"

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Figures is the main table: the three measures that matter most, with intervals.
func (s Section) Figures() Table {
	t := Table{Header: []string{"method", "Fmax", "term AUC", "matched AUC"}}
	for _, row := range s.distinct() {
		t.add(row.String(), interval(row.Fmax), interval(row.TermAUC), interval(row.MatchedAUC))
	}
	return t
}

// Details gives the other measures, and Fmax in the other aspects.
func (s Section) Details() Table {
	t := Table{Header: []string{"method", "precision", "recall", "coverage", "weighted Fmax", "Smin", "calibration gap", "Fmax MF", "Fmax CC"}}
	for _, row := range s.distinct() {
		gap := undefined
		if worst, ok := row.Calibration.WorstGap(); ok {
			gap = decimal(worst)
		}
		t.add(row.String(), decimal(row.AtFmax.Precision), decimal(row.AtFmax.Recall), decimal(row.AtFmax.Coverage),
			value(row.WeightedFmax), fmt.Sprintf("%.1f", row.Smin.Value), gap,
			value(s.inAspect(row, Function).Fmax), value(s.inAspect(row, Component).Fmax))
	}
	return t
}

// Seeds gives the methods' figures on each split. It is empty if there is only one.
func (s Section) Seeds() Table {
	t := Table{Header: []string{"method", "seed", "Fmax", "term AUC", "matched AUC"}}
	for _, row := range s.Where(isMethod).Rows {
		if len(row.Seeds) > 1 {
			for _, split := range row.Seeds {
				t.add(row.String(), strconv.FormatUint(split.Seed, 10), value(split.Fmax), value(split.TermAUC), value(split.MatchedAUC))
			}
		}
	}
	return t
}

// AgainstBaseline compares each method with the baseline that has the highest Fmax.
func (s Section) AgainstBaseline() Table {
	return s.comparisons(func(row eval.Row, other eval.Variant) bool {
		return other == s.bestBaseline(row.Network).Variant
	})
}

// Pairs compares each method with every method and baseline after it on the same network.
func (s Section) Pairs() Table {
	position := func(c eval.Variant) int {
		return slices.IndexFunc(s.Rows, func(row eval.Row) bool { return row.Variant == c })
	}
	return s.comparisons(func(row eval.Row, other eval.Variant) bool {
		return other.Network == row.Network && position(other) > position(row.Variant)
	})
}

// Ablations compares each method on a reduced network with itself on the full one.
func (s Section) Ablations() Table {
	return s.comparisons(func(row eval.Row, other eval.Variant) bool {
		return row.Network != eval.Full && other.Network == eval.Full
	})
}

func (s Section) comparisons(keep func(eval.Row, eval.Variant) bool) Table {
	t := Table{Header: []string{"method", "minus", "Fmax", "term AUC", "matched AUC", "t-test p"}}
	for _, row := range s.Rows {
		for _, c := range row.Versus {
			if !row.IsBaseline() && keep(row, c.Variant) {
				t.add(row.String(), c.String(), difference(c.Fmax), difference(c.TermAUC), difference(c.MatchedAUC), fmt.Sprintf("%.1g", c.TTestP))
			}
		}
	}
	return t
}

// Calibration lists each method's tenths of the scale that hold any pair.
func (s Section) Calibration() Table {
	t := Table{Header: []string{"method", "scores", "pairs", "mean score", "observed rate"}}
	for _, row := range s.Where(isMethod).Rows {
		for i, bin := range row.Calibration {
			if bin.Pairs > 0 {
				scores := fmt.Sprintf("%.2f-%.2f", max(0.01, float64(i)/10), float64(i+1)/10)
				t.add(row.String(), scores, fmt.Sprintf("%.0f", bin.Pairs), decimal(bin.Predicted()), decimal(bin.Observed()))
			}
		}
	}
	return t
}

// studyTable lists a case study's first terms.
func studyTable(study eval.Study) Table {
	t := Table{Header: []string{"term", "name", "score", "curated"}}
	for _, term := range study.Terms[:min(15, len(study.Terms))] {
		curated := ""
		if term.Curated {
			curated = "yes"
		}
		t.add(term.ID, term.Name, decimal(float64(term.Score)), curated)
	}
	return t
}

func decimal(x float64) string { return fmt.Sprintf("%.3f", x) }

func value(e *metric.Estimate) string {
	if e == nil {
		return undefined
	}
	return decimal(e.Value)
}

func interval(e *metric.Estimate) string {
	if e == nil || e.Low == e.High {
		return value(e)
	}
	return fmt.Sprintf("%.3f (%.3f, %.3f)", e.Value, e.Low, e.High)
}

// difference stars an interval that excludes 0.
func difference(e *metric.Estimate) string {
	switch {
	case e == nil:
		return undefined
	case e.Low == e.High:
		return fmt.Sprintf("%+.3f", e.Value)
	}
	text := fmt.Sprintf("%+.3f (%+.3f, %+.3f)", e.Value, e.Low, e.High)
	if e.Low > 0 || e.High < 0 {
		text += "*"
	}
	return text
}
