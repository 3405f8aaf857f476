package eval

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/eval/role"
	"rnago/internal/method"
)

// A Plan says what to evaluate.
type Plan struct {
	Methods    []method.Name // the baselines are always added
	Settings   method.Settings
	Benchmarks []Benchmark
	Seeds      []uint64 // one split of each benchmark for each
	Networks   []Network
	Sweep      []int      // if set, each method runs with each of these dimensions
	TestSet    *TestSet   // if set, adds the benchmark [UserSet]
	RoleSets   []role.Set // further cases for the benchmark [Role]
	Date       time.Time  // if set, adds the benchmark [DateSplit]
	Studies    []string   // RNAs whose predictions are listed
	Resamples  int
}

// MaxResamples bounds the memory that the bootstrap takes.
const MaxResamples = 20_000

// Check reports the first fault that can be seen without the data.
func (p Plan) Check() error {
	if len(p.Seeds) == 0 || len(p.Networks) == 0 {
		return errors.New("at least one seed and one network are needed")
	}
	if p.Resamples < 0 || p.Resamples > MaxResamples {
		return fmt.Errorf("resamples must be between 0 and %d", MaxResamples)
	}
	if slices.ContainsFunc(p.Sweep, func(dimensions int) bool { return dimensions < 1 }) {
		return errors.New("the sweep's dimensions must be positive")
	}
	for _, err := range []error{
		checkList("method", p.Methods, MethodNames()),
		checkList("benchmark", p.Benchmarks, Benchmarks),
		checkList("network", p.Networks, Networks),
		checkList("seed", p.Seeds, p.Seeds),
		checkList("number of dimensions", p.Sweep, p.Sweep),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func checkList[T comparable](what string, chosen, known []T) error {
	for i, item := range chosen {
		if !slices.Contains(known, item) {
			return fmt.Errorf("unknown %s %q; choose from %v", what, fmt.Sprint(item), known)
		}
		if slices.Contains(chosen[:i], item) {
			return fmt.Errorf("%s %v is given twice", what, item)
		}
	}
	return nil
}

// dataVariants lays out every split that can be run on the network. The RNA
// benchmarks and the case studies share one trial, as all may see every protein.
func (p Plan) dataVariants(data *source.Dataset, c curated, network Network) ([]dataVariant, error) {
	shared := trial{proteins: c.proteins}
	var trials []trial
	var standIns []dataVariant
	for _, benchmark := range p.Benchmarks {
		if network.lacks(benchmark.kind()) {
			continue
		}
		for _, seed := range p.Seeds {
			switch benchmark {
			case Role: // needs no split
			case Protein:
				trials = append(trials, c.proteinTrial(benchmark, seed))
			case StandIn:
				t := c.proteinTrial(benchmark, seed)
				standIns = append(standIns, dataVariant{data, []trial{t}, t.splits[0].folds[0].test})
			default:
				if s := c.crossValidation(benchmark, seed); len(s.folds) > 0 {
					shared.splits = append(shared.splits, s)
				}
			}
		}
	}
	if p.TestSet != nil {
		truth := p.TestSet.labels
		shared.splits = append(shared.splits, split{benchmark: UserSet, truth: truth, folds: []fold{c.holdOut(truth.Nodes())}})
	}
	for _, query := range p.Studies {
		match, err := data.Names.Resolve(query)
		if err != nil {
			return nil, fmt.Errorf("case study: %w", err)
		}
		if nodes := slices.DeleteFunc(slices.Clone(match.Nodes), func(n naming.Node) bool { return network.lacks(c.kinds[n]) }); len(nodes) > 0 {
			shared.splits = append(shared.splits, split{benchmark: caseStudy, truth: c.rnas, folds: []fold{c.holdOut(nodes)}})
		}
	}
	if len(shared.splits) > 0 {
		trials = slices.Insert(trials, 0, shared)
	}
	if !p.Date.IsZero() {
		t, err := dateTrial(data, c, p.Date)
		if err != nil {
			return nil, err
		}
		trials = append(trials, t)
	}
	if len(trials) == 0 {
		return standIns, nil
	}
	return append([]dataVariant{{data: data, trials: trials}}, standIns...), nil
}
