package main

import (
	"context"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
)

func init() { commands = append(commands, newDrawCommand) }

func newDrawCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "draw ID",
		Short:   "Draw an RNA's top terms within the GO graph, as SVG on standard output",
		Example: `  rnago draw hsa-miR-124-3p --aspect bp --limit 6 > mir124.svg`,
		Args:    cobra.ExactArgs(1),
	}
	flags, req := cmd.Flags(), new(rnagov1.DrawTermsRequest)
	aspectFlag(flags, &req.Aspects)
	minScoreFlag(flags, &req.MinScore)
	flags.Int32Var(&req.Limit, "limit", 0, "most top `terms`, up to 50 (default those that annotate lists)")
	return newQueryCommand(cmd, func(ctx context.Context, q invocation) error {
		req.Id = q.args[0]
		svg, err := q.service.DrawTerms(ctx, req)
		if err != nil {
			return err
		}
		_, err = q.OutOrStdout().Write(svg.GetData())
		return err
	})
}
