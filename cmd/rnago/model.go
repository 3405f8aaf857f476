package main

import (
	"context"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/output"
)

func init() { commands = append(commands, newModelCommand) }

func newModelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Describe a model: its version, sources and measured accuracy",
		Args:  cobra.NoArgs,
	}
	format := formatFlag(cmd.Flags(), output.Table, output.JSON)
	return newQueryCommand(cmd, func(ctx context.Context, q query) error {
		m, err := q.service.GetModel(ctx, new(rnagov1.GetModelRequest))
		if err != nil {
			return err
		}
		return output.Model(q.OutOrStdout(), *format, m)
	})
}
