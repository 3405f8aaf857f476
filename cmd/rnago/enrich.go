package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

func init() { commands = append(commands, newEnrichCommand) }

func newEnrichCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enrich [ID...]",
		Short: "Find the GO terms that are over-represented in a list of RNAs",
		Long: `Find the GO terms that are over-represented in a list of RNAs.

The list is compared with random RNAs that have as much evidence, and the miRNAs of a
family count once. Give the RNAs that your experiment could have found as the background.`,
		Example: `  rnago enrich --input upregulated.csv --background expressed.csv`,
	}
	flags, req := cmd.Flags(), new(rnagov1.EnrichTermsRequest)
	input := inputFlags(flags)
	background := listFlags(flags, "background", "background-", "`file` of the RNAs from which the list was chosen (default all)")
	format := formatFlag(flags, render.Table, render.TSV, render.JSON)
	aspectFlag(flags, &req.Aspects)
	req.MaxFdr = flags.Float64("fdr", 0.05, "highest false discovery `rate` to list")
	flags.Int32Var(&req.Limit, "limit", 100, "most `terms` to list, up to 1000")
	return newQueryCommand(cmd, func(ctx context.Context, q invocation) (err error) {
		if req.Ids, err = q.ids(ctx, input); err != nil {
			return err
		}
		if req.BackgroundIds, err = q.list(background).Collect(ctx, q.service); err != nil {
			return err
		}
		if background.file != "" && len(req.BackgroundIds) == 0 {
			return errors.New("--background holds no ids")
		}
		reply, err := q.service.EnrichTerms(ctx, req)
		if err != nil {
			return err
		}
		for _, rna := range reply.GetWithoutEvidence() {
			q.notice(rna, "no evidence; left out")
		}
		if failed := reply.GetUnresolvedBackground(); len(failed) > 0 {
			q.warn("left out of the background: at least %d ids, the first %s", len(failed), failed[0].GetMessage())
		}
		if listed := len(reply.GetTerms()); listed < int(reply.GetTotalSize()) {
			q.warn("listing %d of %d terms; see --limit", listed, reply.GetTotalSize())
		}
		return errors.Join(render.Enrichment(q.OutOrStdout(), *format, reply), q.leftOut(reply.GetUnresolved()))
	})
}
