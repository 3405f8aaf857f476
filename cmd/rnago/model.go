package main

import (
	"context"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

func init() { commands = append(commands, newModelCommand) }

func newModelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Describe a model: its version, sources and measured accuracy",
		Args:  cobra.NoArgs,
	}
	format := formatFlag(cmd.Flags(), render.Table, render.JSON)
	return newQueryCommand(cmd, func(ctx context.Context, q invocation) error {
		m, err := q.service.GetModel(ctx, new(rnagov1.GetModelRequest))
		if err != nil {
			return err
		}
		return render.Model(q.OutOrStdout(), *format, m)
	})
}
