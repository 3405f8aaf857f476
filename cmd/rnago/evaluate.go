package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"rnago/internal/eval"
	"rnago/internal/eval/metric"
	"rnago/internal/eval/report"
	"rnago/internal/eval/role"
	"rnago/internal/evidence/registry"
	"rnago/internal/method"
)

func init() { commands = append(commands, newEvaluateCommand) }

func newEvaluateCommand() *cobra.Command {
	var (
		plan                                 eval.Plan
		sources, testSet, jsonPath, htmlPath string
		methods, benchmarks, networks, roles []string
		seeds                                []uint
	)
	cmd := &cobra.Command{
		Use:   "evaluate --sources FILE",
		Short: "Measure methods on held-out annotations, beside frequency baselines",
		Example: `  rnago evaluate --sources sources.yaml --method rnago,pmirgo --html report.html
  rnago evaluate --sources sources.yaml --benchmarks mirna --seeds 1,2,3,4,5 --networks full,no-strong
  rnago evaluate --sources sources.yaml --benchmarks role --roles known_roles.tsv
  rnago evaluate --sources sources.yaml --test-set pairs.tsv --json results.json`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&sources, "sources", "", "YAML `file` that lists the data")
	flags.StringSliceVar(&methods, "method", []string{string(method.Default)}, fmt.Sprintf("methods, from %v", eval.MethodNames()))
	flags.StringSliceVar(&benchmarks, "benchmarks", convert[string](eval.Benchmarks), "benchmarks; with --test-set or --split-date, only those named")
	flags.UintSliceVar(&seeds, "seeds", []uint{1}, "split seeds; each is reported, and their mean")
	flags.StringVar(&testSet, "test-set", "", "test on this `file` of RNA, term pairs")
	flags.StringSliceVar(&roles, "roles", nil, "`files` of RNAs with known roles (columns rna and themes) for the role benchmark")
	flags.TimeVar(&plan.Date, "split-date", time.Time{}, []string{time.DateOnly}, "train on annotations before this `YYYY-MM-DD`, test on RNAs first annotated since")
	flags.StringSliceVar(&networks, "networks", []string{string(eval.Full)}, fmt.Sprintf("networks to run on, from %v", eval.Networks))
	flags.IntSliceVar(&plan.Sweep, "sweep", nil, "run each method with each of these numbers of dimensions")
	flags.StringSliceVar(&plan.Studies, "study", nil, "list the held-out predictions for these `RNAs`")
	flags.IntVar(&plan.Resamples, "resamples", metric.DefaultResamples, "bootstrap resamples")
	flags.StringVar(&jsonPath, "json", "", "write all results to this `file`; - prints them in place of the tables")
	flags.StringVar(&htmlPath, "html", "", "write a report with charts to this `file`")
	settings := settingsFlags(flags)
	_ = cmd.MarkFlagRequired("sources")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		plan.Settings, plan.Methods, plan.Networks = *settings, convert[method.Name](methods), convert[eval.Network](networks)
		if flags.Changed("benchmarks") || testSet == "" && plan.Date.IsZero() {
			plan.Benchmarks = convert[eval.Benchmark](benchmarks)
		}
		if len(roles) > 0 && !slices.Contains(plan.Benchmarks, eval.Role) {
			plan.Benchmarks = append(plan.Benchmarks, eval.Role)
		}
		for _, seed := range seeds {
			plan.Seeds = append(plan.Seeds, uint64(seed))
		}
		if err := plan.Check(); err != nil {
			return err
		}
		outputs, err := report.NewOutputs(cmd.OutOrStdout(), jsonPath, htmlPath)
		if err != nil {
			return err
		}
		ctx := withProgress(cmd)
		data, err := registry.Load(ctx, sources)
		if err != nil {
			return err
		}
		if testSet != "" {
			if plan.TestSet, err = eval.ReadTestSet(testSet, data); err != nil {
				return err
			}
		}
		for _, file := range roles {
			cases, err := role.ReadCases(file, data.Ontology, data.Names)
			if err != nil {
				return err
			}
			name, _, _ := strings.Cut(filepath.Base(file), ".")
			plan.RoleSets = append(plan.RoleSets, role.Set{Name: name, Cases: cases})
		}
		results, err := eval.Run(ctx, data, plan)
		if err != nil {
			return err
		}
		return outputs.Write(results)
	}
	return cmd
}

func convert[To, From ~string](items []From) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = To(item)
	}
	return converted
}
