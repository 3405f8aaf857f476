package report

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"rnago/internal/eval"
	"rnago/internal/eval/metric"
)

// A panel is charts that share a legend.
type panel struct {
	Charts []*chart
	Legend []series
}

// curves draws precision against recall, calibration and coverage.
func curves(s Section) panel {
	tradeOff := newUnitChart("Precision and recall; the dot is Fmax", "recall", "precision")
	calibration := newUnitChart(fmt.Sprintf("Calibration, in tenths with %d pairs or more", metric.MinBinPairs), "mean score", "observed rate")
	coverage := newUnitChart("Coverage: cases given a true term", "threshold", "share of cases")
	calibration.line(series{Color: color.RGBA{0xdd, 0xdd, 0xdd, 0xff}}, plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: 1}})
	legend := seriesOf(s.Rows)
	for i, row := range slices.Backward(s.Rows) {
		var traded, binned, covered plotter.XYs
		for _, p := range row.Curve {
			covered = append(covered, plotter.XY{X: p.Threshold, Y: p.Coverage})
			if p.Answered > 0 {
				traded = append(traded, plotter.XY{X: p.Recall, Y: p.Precision})
			}
		}
		for _, bin := range row.Calibration {
			if bin.Pairs >= metric.MinBinPairs {
				binned = append(binned, plotter.XY{X: bin.Predicted(), Y: bin.Observed()})
			}
		}
		tradeOff.line(legend[i], traded)
		tradeOff.dots(legend[i], plotter.XYs{{X: row.AtFmax.Recall, Y: row.AtFmax.Precision}})
		calibration.line(legend[i], binned)
		calibration.dots(legend[i], binned)
		coverage.line(legend[i], covered)
	}
	return panel{[]*chart{tradeOff, calibration, coverage}, legend}
}

// sweep draws each method's figures against its dimensions.
func sweep(s Section) panel {
	return trends(s, "dimensions",
		func(c eval.Variant) string { return strconv.Itoa(c.Dimensions) },
		func(c *eval.Variant) { c.Dimensions = 0 })
}

// ablations draws each method's figures on each network.
func ablations(s Section) panel {
	return trends(s, "network",
		func(c eval.Variant) string { return string(c.Network) },
		func(c *eval.Variant) { c.Network = eval.Full })
}

// trends draws the methods' main figures against one setting, which level
// names and forget clears, over the best baseline's. It is empty if the setting does not vary.
func trends(s Section, setting string, level func(eval.Variant) string, forget func(*eval.Variant)) panel {
	var levels []string
	var groups []eval.Row
	methods := s.Where(isMethod).Rows
	groupOf := func(row eval.Row) int {
		forget(&row.Variant)
		if i := slices.IndexFunc(groups, func(g eval.Row) bool { return g.Variant == row.Variant }); i >= 0 {
			return i
		}
		groups = append(groups, row)
		return len(groups) - 1
	}
	for _, row := range methods {
		groupOf(row)
		if !slices.Contains(levels, level(row.Variant)) {
			levels = append(levels, level(row.Variant))
		}
	}
	if len(levels) < 2 {
		return panel{}
	}
	baseline := s.bestBaseline(methods[0].Network)
	p := panel{Legend: seriesOf(append(slices.Clone(groups), baseline))}
	for i, name := range mainMeasures {
		c := newChart(name+" with its interval", setting, name)
		c.plot.NominalX(levels...)
		if e := mainFigures(baseline.Figures)[i]; e != nil {
			c.line(p.Legend[len(groups)], plotter.XYs{{X: -0.5, Y: e.Value}, {X: float64(len(levels)) - 0.5, Y: e.Value}})
			p.Charts = append(p.Charts, c)
		}
		for _, row := range methods {
			if e := mainFigures(row.Figures)[i]; e != nil {
				group := groupOf(row)
				offset := 0.6 * ((float64(group)+0.5)/float64(len(groups)) - 0.5)
				c.estimate(p.Legend[group], float64(slices.Index(levels, level(row.Variant)))+offset, e)
			}
		}
		c.plot.Y.Min, c.plot.Y.Max = c.plot.Y.Min-0.01, c.plot.Y.Max+0.01
	}
	return p
}

var mainMeasures = [...]string{"Fmax", "term AUC", "matched AUC"}

func mainFigures(f eval.Figures) [len(mainMeasures)]*metric.Estimate {
	return [...]*metric.Estimate{f.Fmax, f.TermAUC, f.MatchedAUC}
}
