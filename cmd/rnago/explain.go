package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

func init() { commands = append(commands, newExplainCommand) }

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain ID TERM",
		Short: "Give the reasons for an RNA's support and score for a term",
		Example: `  rnago explain hsa-miR-21-5p GO:0043066
  rnago explain NEAT1 RNA splicing`,
		Args: cobra.MinimumNArgs(2),
	}
	req := new(rnagov1.ExplainPredictionRequest)
	format := formatFlag(cmd.Flags(), render.Table, render.TSV, render.JSON)
	cmd.Flags().Int32Var(&req.Limit, "limit", 15, "most `contributors` to list")
	return newQueryCommand(cmd, func(ctx context.Context, q invocation) error {
		req.Id, req.Term = q.args[0], strings.Join(q.args[1:], " ")
		reply, err := q.service.ExplainPrediction(ctx, req)
		if err != nil {
			return err
		}
		for _, e := range reply.GetExplanations() {
			q.notice(e.GetRna(), e.GetNotice())
		}
		return render.Explanations(q.OutOrStdout(), *format, reply)
	})
}
