package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"rnago/internal/method"
	"rnago/internal/testkit/synthetic"
)

const memoryLimit = 12 << 30

var trainingMethod = flag.String("method", string(method.Default), "the method that the comparisons training, growth and scale train")

func init() {
	comparisons["training"] = comparison{
		about: "time and memory of each stage of rnago train",
		run: func(ctx context.Context, r *harness) ([]row, error) {
			return nil, profileTraining(ctx, r, trainingSet{name: "Real data"})
		},
	}
	comparisons["growth"] = comparison{
		about:      "the same on generated data, from 1 to 10 times the real data's edges",
		onlyByName: true,
		run: func(ctx context.Context, r *harness) ([]row, error) {
			times := func(factor int) trainingSet {
				return trainingSet{fmt.Sprintf("%dx edges", factor), new(synthetic.Human.TimesEdges(factor))}
			}
			return nil, profileTraining(ctx, r, times(1), times(3), times(10))
		},
	}
	comparisons["scale"] = comparison{
		about:      "the same on 18 million protein edges and 90,000 lncRNAs, which must fit in 12 GiB",
		onlyByName: true,
		run: func(ctx context.Context, r *harness) ([]row, error) {
			return nil, profileTraining(ctx, r, trainingSet{"DNGRGO's size", &synthetic.Large})
		},
	}
}

// A trainingSet is generated, or else it is the harness's sources.
type trainingSet struct {
	name      string
	generated *synthetic.Options
}

// A cost is what one stage took, summed over its runs.
type cost struct {
	wall, cpu time.Duration
	peak      uint64 // resident bytes of the whole process
}

func (c cost) String() string {
	return fmt.Sprintf("%.1f s (CPU %.1f s), %.2f GiB", c.wall.Seconds(), c.cpu.Seconds(), float64(c.peak)/(1<<30))
}

func (c cost) plus(more cost) cost {
	return cost{c.wall + more.wall, c.cpu + more.cpu, max(c.peak, more.peak)}
}

// A profile holds the costs of a run's stages, which it lists in the order in which they began.
type profile struct {
	stages []string
	costs  map[string]cost
	whole  cost
}

func (p *profile) charge(stage string, c cost) {
	if !slices.Contains(p.stages, stage) {
		p.stages = append(p.stages, stage)
	}
	p.costs[stage], p.whole = p.costs[stage].plus(c), p.whole.plus(c)
}

func profileTraining(ctx context.Context, r *harness, sets ...trainingSet) error {
	if printed, err := exec.CommandContext(ctx, "go", "build", "-o", r.dir, "rnago/cmd/rnago").CombinedOutput(); err != nil {
		return fmt.Errorf("building rnago: %w\n%s", err, printed)
	}
	var profiles []*profile
	for _, set := range sets {
		p, err := set.train(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", set.name, err)
		}
		log.Printf("%s: %v", set.name, p.whole)
		profiles = append(profiles, p)
	}

	line := func(title string, cell func(i int) string) {
		for i := range sets {
			title += " | " + cell(i)
		}
		fmt.Fprintf(r.out, "| %s |\n", title)
	}
	fmt.Fprintln(r.out)
	line("Stage of method "+*trainingMethod, func(i int) string { return sets[i].name })
	line("---", func(int) string { return "---" })
	for _, stage := range profiles[0].stages {
		line(stage, func(i int) string { return profiles[i].costs[stage].String() })
	}
	line("**Whole run**", func(i int) string { return profiles[i].whole.String() })
	if slices.ContainsFunc(profiles, func(p *profile) bool { return p.whole.peak > memoryLimit }) {
		return fmt.Errorf("training took more than %d GiB", memoryLimit>>30)
	}
	return nil
}

func (s trainingSet) train(ctx context.Context, r *harness) (*profile, error) {
	dir, err := os.MkdirTemp(r.dir, "training")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	sources := r.sources
	if s.generated != nil {
		if sources, err = synthetic.Write(dir, *s.generated); err != nil {
			return nil, err
		}
	}
	trainer := exec.CommandContext(ctx, filepath.Join(r.dir, "rnago"), "train",
		"--sources", sources, "--store", filepath.Join(dir, "store"), "--method", *trainingMethod)
	stderr, err := trainer.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := trainer.Start(); err != nil {
		return nil, err
	}
	process, err := procfs.NewProc(trainer.Process.Pid)
	p := watch(process, announcedStages(stderr))
	return p, errors.Join(err, trainer.Wait())
}

// announcedStages sends the name of each stage that begins in a progress log, and passes on what is no log line.
func announcedStages(logged io.Reader) <-chan string {
	stages := make(chan string)
	go func() {
		defer close(stages)
		for lines := bufio.NewScanner(logged); lines.Scan(); {
			var entry struct{ Msg, Stage string }
			if json.Unmarshal(lines.Bytes(), &entry) != nil {
				log.Print(lines.Text())
			} else if strings.HasSuffix(entry.Msg, "began") {
				stages <- entry.Stage
			}
		}
	}()
	return stages
}

// watch samples a process until it ends. A stage lasts until the next begins, so the stages add up to the whole.
func watch(process procfs.Proc, stages <-chan string) *profile {
	p := &profile{costs: map[string]cost{}}
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	stage, sampled := <-stages, time.Now()
	var cpu time.Duration
	for {
		next, running := stage, true
		select {
		case next, running = <-stages:
		case <-ticker.C:
		}
		if stat, err := process.Stat(); err == nil {
			p.charge(stage, cost{time.Since(sampled), seconds(stat.CPUTime()) - cpu, uint64(stat.ResidentMemory())})
			sampled, cpu = time.Now(), seconds(stat.CPUTime())
		}
		if !running {
			return p
		}
		stage = next
	}
}
