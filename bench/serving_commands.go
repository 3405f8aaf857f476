package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// timeCommands times the commands that query a model, and score, check and evaluate, from start to exit.
func (b *servingBench) timeCommands(ctx context.Context, s *serverProcess) error {
	lists := map[string][]string{"all.txt": b.rnas, "2000.txt": b.rnas[:2000], "50-mirnas.txt": b.miRNAs[:50]}
	for name, ids := range lists {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(strings.Join(ids, "\n")), 0o600); err != nil {
			return err
		}
	}
	sources, err := filepath.Abs(b.sources)
	if err := errors.Join(err, unpackSources(b.harness, map[string]string{"obo": "go.obo"})); err != nil {
		return err
	}
	placeholders := map[string]string{"ADDR": s.addr, "FILE": sources}
	command := func(runs int, line string) timing {
		return timing{"`rnago " + line + "`", runs, func(int) error { return b.runLine(ctx, line, placeholders) }}
	}
	fmt.Fprint(b.out, "\n| Command, from start to exit | Runs | p50 | p99 | Slowest |\n|---|---|---|---|---|\n")
	err = b.writeTimings(
		command(7, "annotate hsa-miR-124-3p"), command(7, "annotate NEAT1"), command(7, "annotate --server ADDR NEAT1"),
		command(3, "annotate --input all.txt --format tsv"), command(3, "annotate --server ADDR --input all.txt --format tsv"),
		command(3, "annotate --input 2000.txt --aspect bp"), command(3, "annotate --input 2000.txt --all --format cafa > scores.tsv"),
		command(3, "annotate --new novel --all-strong PTEN PDCD4 RECK"),
		command(3, "explain hsa-miR-21-5p angiogenesis"), command(3, "draw H19"), command(3, "resolve ANRIL"),
		command(3, "rank angiogenesis --kind mirna"), command(3, "rank angiogenesis"), command(3, "enrich --input 50-mirnas.txt"),
		command(3, "export vectors"), command(3, "export svm angiogenesis"),
	)
	if err != nil || b.modelFlags != nil { // the rest use no model
		return err
	}
	// Any pairs will do as a truth that is only timed.
	for _, list := range []string{"50-mirnas", "2000"} {
		if err := b.runLine(ctx, fmt.Sprintf("annotate --input %[1]s.txt --format cafa > %[1]s.tsv", list), nil); err != nil {
			return err
		}
	}
	return b.writeTimings(
		command(3, "score --ontology go.obo --truth 50-mirnas.tsv 50-mirnas.tsv"), command(1, "score --ontology go.obo --truth 2000.tsv scores.tsv"),
		command(3, "check --sources FILE"),
		command(1, "evaluate --sources FILE --method neighbor-frequency --benchmarks mirna"),
		command(1, "evaluate --sources FILE --benchmarks mirna"), command(1, "evaluate --sources FILE"),
	)
}

// runLine runs rnago in the scratch folder. The line may end in "> FILE".
func (b *servingBench) runLine(ctx context.Context, line string, placeholders map[string]string) error {
	line, output, redirected := strings.Cut(line, " > ")
	args := strings.Fields(line)
	for i, arg := range args {
		args[i] = cmp.Or(placeholders[arg], arg)
	}
	if !slices.Contains(args, "--server") {
		args = append(args, b.modelFlags...)
	}
	cmd := exec.CommandContext(ctx, b.rnago, args...)
	cmd.Dir = b.dir
	if redirected {
		file, err := os.Create(filepath.Join(b.dir, output))
		if err != nil {
			return err
		}
		defer file.Close()
		cmd.Stdout = file
	}
	return cmd.Run()
}
