package main

import (
	"errors"

	"github.com/spf13/cobra"

	"rnago/internal/train/check"
)

func init() { commands = append(commands, newCheckCommand) }

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check --sources FILE",
		Short: "Read all sources and summarize them, without training",
		Long: "Read all sources, build their network and summarize both, without training.\n" +
			"It fails where training would, and points out any empty block of the network.",
		Args: cobra.NoArgs,
	}
	sources := cmd.Flags().String("sources", "", "sources.yaml `file` that lists the data")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *sources == "" {
			return errors.New("check needs --sources")
		}
		return check.Check(withProgress(cmd), *sources, cmd.OutOrStdout())
	}
	return cmd
}
