package eval

import (
	"cmp"
	"encoding/json"
	"slices"

	"rnago/internal/data/provenance"
	"rnago/internal/eval/metric"
	"rnago/internal/eval/role"
)

const resultsFormat = "rnago-evaluation-1"

// Results are the outcome of a [Plan]. They keep everything in JSON.
type Results struct {
	Format    string              `json:"format"`
	GORelease string              `json:"go_release"`
	Sources   []provenance.Report `json:"sources"`
	Settings  json.RawMessage     `json:"settings"`
	Notes     []string            `json:"notes,omitempty"`
	Rows      []Row               `json:"rows"` // those of one aspect and benchmark are adjacent
	Studies   []Study             `json:"studies,omitempty"`
	Roles     *role.Results       `json:"roles,omitempty"`
}

// A Key says what a row is about.
type Key struct {
	Benchmark Benchmark `json:"benchmark"`
	Aspect    string    `json:"aspect"`
	Variant
}

// A Row holds a variant's figures as the mean over the split seeds.
type Row struct {
	Key
	Figures
	Seeds       []SeedFigures      `json:"seeds"`
	Versus      []Comparison       `json:"versus"`
	Calibration metric.Calibration `json:"calibration"`
	Curve       []metric.Point     `json:"curve"`
}

// Figures are the measures with their intervals. An AUC is nil if no term qualifies for it.
type Figures struct {
	Cases        int              `json:"cases"`
	Fmax         *metric.Estimate `json:"fmax"`
	AtFmax       metric.Point     `json:"at_fmax"`
	WeightedFmax *metric.Estimate `json:"weighted_fmax"`
	Smin         *metric.Estimate `json:"smin"`
	AUCTerms     int              `json:"auc_terms"`
	TermAUC      *metric.Estimate `json:"term_auc"`
	MatchedAUC   *metric.Estimate `json:"matched_auc"`
}

// SeedFigures are the figures of one split. The seed is 0 where nothing is drawn.
type SeedFigures struct {
	Seed uint64 `json:"seed"`
	Figures
}

// A Comparison is a row's figures minus those of another variant: another
// method on the same network, or the same method on another.
type Comparison struct {
	Variant
	metric.Difference
}

func figuresOf(a *metric.Assessment) Figures {
	return Figures{
		Cases: a.Cases, Fmax: a.Fmax.Estimate(), AtFmax: a.Best,
		WeightedFmax: a.WeightedFmax.Estimate(), Smin: a.Smin.Estimate(),
		AUCTerms: a.AUCTerms, TermAUC: a.TermAUC.Estimate(), MatchedAUC: a.MatchedAUC.Estimate(),
	}
}

// An entry gathers the assessments that become a row.
type entry struct {
	Key
	seeds       []uint64
	assessments []*metric.Assessment
}

func rowsOf(entries []*entry) []Row {
	means := make([]*metric.Assessment, len(entries))
	for i, e := range entries {
		means[i] = metric.Mean(e.assessments)
	}
	rows := make([]Row, len(entries))
	for i, e := range entries {
		row := Row{Key: e.Key, Figures: figuresOf(means[i]), Calibration: means[i].Calibration, Curve: means[i].Curve}
		for j, seed := range e.seeds {
			row.Seeds = append(row.Seeds, SeedFigures{seed, figuresOf(e.assessments[j])})
		}
		for j, other := range entries {
			if e.isComparedWith(other.Key) {
				row.Versus = append(row.Versus, Comparison{other.Variant, metric.Compare(means[i], means[j])})
			}
		}
		rows[i] = row
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Aspect, b.Aspect), cmp.Compare(a.Benchmark.rank(), b.Benchmark.rank()))
	})
	return rows
}

func (k Key) isComparedWith(other Key) bool {
	return k != other && k.Benchmark == other.Benchmark && k.Aspect == other.Aspect &&
		(k.Network == other.Network || k.Method == other.Method && k.Dimensions == other.Dimensions)
}

func (b Benchmark) rank() int {
	return slices.Index([]Benchmark{UserSet, DateSplit, MiRNA, LncRNA, StandIn, Protein}, b)
}
