package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/render"
)

func init() { commands = append(commands, newResolveCommand) }

func newResolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resolve [ID...]",
		Short:   "Say which RNAs some names or accessions stand for",
		Example: `  rnago resolve 'miR-21*' ANRIL ENSG00000245532.9`,
	}
	input := inputFlags(cmd.Flags())
	format := formatFlag(cmd.Flags(), render.Table, render.TSV, render.JSON)
	return newQueryCommand(cmd, func(ctx context.Context, q invocation) error {
		ids, err := q.ids(ctx, input)
		if err != nil {
			return err
		}
		reply, err := client.Resolve(ctx, q.service, ids)
		if err != nil {
			return err
		}
		var failed []*rnagov1.UnresolvedName
		for _, r := range reply.GetResolutions() {
			if r.GetUnresolved() != nil {
				failed = append(failed, r.GetUnresolved())
			}
		}
		return errors.Join(render.Resolutions(q.OutOrStdout(), *format, reply), q.leftOut(failed))
	})
}
