package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rnago/internal/store/gate"
	"rnago/internal/train/check"
)

func init() { commands = append(commands, newCheckCommand) }

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check --sources FILE [--store DIR]",
		Short: "Read all sources and summarize them, without training",
		Long: "Read all sources, build their network and summarize both, without training.\n" +
			"It fails where training would, and points out any empty block of the network.\n" +
			"With --store it also fails if the gate would hold a model back for these sources.",
		Args: cobra.NoArgs,
	}
	sources := cmd.Flags().String("sources", "", "sources.yaml `file` that lists the data")
	var current modelSource
	cmd.Flags().StringVar(&current.store, "store", "", "compare with the sources of the current model of this `directory` or bucket")
	policy := gate.DefaultPolicy()
	lossFlags(cmd.Flags(), &policy)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *sources == "" {
			return errors.New("check needs --sources")
		}
		if err := policy.Validate(); err != nil {
			return err
		}
		reports, err := check.Check(withProgress(cmd), *sources, cmd.OutOrStdout())
		if err != nil || !cmd.Flags().Changed("store") {
			return err
		}
		m, err := current.load(cmd)
		if err != nil {
			return err
		}
		table := policy.CompareSources(m.Info.Sources, reports)
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "\nCompared with the sources of %s:\n%s", m.Info.Version, cmp.Or(table.String(), "no file has changed\n")); err != nil {
			return err
		}
		if faults := table.Faults(); faults != "" {
			return fmt.Errorf("the gate would hold the model back: %s", faults)
		}
		return nil
	}
	return cmd
}
