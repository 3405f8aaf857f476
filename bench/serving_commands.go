package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// timeCommands times the query commands from start to exit.
func (b *servingBench) timeCommands(ctx context.Context, s *serverProcess) error {
	for name, ids := range map[string][]string{"all.txt": b.rnas, "50-mirnas.txt": b.miRNAs[:50]} {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(strings.Join(ids, "\n")), 0o600); err != nil {
			return err
		}
	}
	command := func(runs int, line string) timing {
		return timing{"`rnago " + line + "`", runs, func(int) error {
			cmd := b.command(ctx, strings.Fields(line)...)
			if strings.Contains(line, "ADDR") {
				cmd = exec.CommandContext(ctx, b.rnago, strings.Fields(strings.Replace(line, "ADDR", s.addr, 1))...)
			}
			cmd.Dir = b.dir
			return cmd.Run()
		}}
	}
	fmt.Fprint(b.out, "\n| Command, from start to exit | Runs | p50 | p99 | Slowest |\n|---|---|---|---|---|\n")
	return b.writeTimings(
		command(7, "annotate hsa-miR-124-3p"), command(7, "annotate NEAT1"), command(7, "annotate --server ADDR NEAT1"),
		command(1, "annotate --input all.txt --format tsv"), command(3, "annotate --server ADDR --input all.txt --format tsv"),
		command(3, "annotate --new novel --all-strong PTEN PDCD4 RECK"),
		command(3, "explain hsa-miR-21-5p angiogenesis"), command(3, "draw NEAT1"), command(3, "resolve ANRIL"),
		command(3, "rank angiogenesis --kind mirna"), command(1, "rank angiogenesis"), command(3, "enrich --input 50-mirnas.txt"),
	)
}
