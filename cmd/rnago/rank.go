package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/render"
)

func init() { commands = append(commands, newRankCommand) }

func newRankCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rank TERM",
		Short: "List the RNAs that are known or predicted to have a GO term",
		Example: `  rnago rank angiogenesis --kind lncrna
  rnago rank GO:0043066 --limit 0 --format tsv`,
		Args: cobra.MinimumNArgs(1),
	}
	flags, req := cmd.Flags(), new(rnagov1.RankRNAsRequest)
	format := formatFlag(flags, render.Table, render.TSV, render.JSON)
	kindFlag(flags, &req.Kind, "only this `kind` of RNA: mirna or lncrna (default both)")
	limit := flags.Uint16("limit", 25, "most `RNAs` to list; 0 lists the whole ranking")
	flags.StringVar(&req.PageToken, "page-token", "", "continue from this next_page_token `token` of earlier JSON output")
	return newQueryCommand(cmd, func(ctx context.Context, q invocation) error {
		req.Term = strings.Join(q.args, " ")
		reply, err := client.Rank(ctx, q.service, req, int(*limit))
		if err != nil {
			return err
		}
		if *format == render.TSV && reply.GetNotice() != "" {
			q.warn("%s", reply.GetNotice())
		}
		return render.Ranking(q.OutOrStdout(), *format, reply)
	})
}
