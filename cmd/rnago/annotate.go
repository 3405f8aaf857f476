package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/model"
	"rnago/internal/query"
	"rnago/internal/render"
	"rnago/server"
)

func init() { commands = append(commands, newAnnotateCommand) }

type annotateFlags struct {
	options  *rnagov1.AnnotateRNARequest
	input    *idInput
	format   *render.Format
	patience time.Duration
	own      *evidenceFlags
}

func newAnnotateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "annotate [ID...]",
		Short: "Predict the GO terms of miRNAs and lncRNAs",
		Long: `Predict the GO terms of miRNAs and lncRNAs.

Each RNA gets what curators know of it, where it is expressed and lies, and a short list
of processes with their reasons. Support says how strongly the RNA's own evidence points
to a term. The score is the probability that curators would record the term.
Ids that do not resolve are named on standard error and make the exit status 1.

With --new, the ids are the targets or partners of one RNA that the model has never seen.
A lncRNA can also be given by its place, and by its row of your own expression matrix.`,
		Example: `  rnago annotate hsa-miR-124-3p NEAT1
  rnago annotate --input deseq2.csv --all --format tsv
  rnago annotate --new novel-miR-1 --input targets.txt --strong validated.txt
  rnago annotate --new novel-miR-2 --all-strong PTEN PDCD4 RECK
  rnago annotate --new my-lnc --kind lncrna --locus chr2:176120500-176122000
  rnago annotate --loci stringtie_merged.gtf --expression gene_count_matrix.csv
  rnago annotate NEAT1 --expression liver_tpm.tsv`,
	}
	flags, options := cmd.Flags(), new(rnagov1.AnnotateRNARequest)
	f := &annotateFlags{options: options, input: inputFlags(flags)}
	f.format = formatFlag(flags, render.Table, render.TSV, render.JSON, render.CAFA, render.GAF)
	flags.BoolVar(&options.AllTerms, "all", false, "list the short list and every term that scores 0.01 or more, by falling score")
	aspectFlag(flags, &options.Aspects)
	minScoreFlag(flags, &options.MinScore)
	flags.Int32Var(&options.Limit, "limit", 0, "most `terms` for an RNA (default up to 12, or no limit with --all)")
	ancestors := flags.Bool("ancestors", false, "list ancestors too (on with --all, unless --ancestors=false)")
	f.own = addEvidenceFlags(flags)
	flags.DurationVar(&f.patience, "retry-for", time.Minute, "how long to keep reconnecting when the server goes away during a batch")

	parse := func() (query.Request, error) {
		if flags.Changed("ancestors") {
			options.IncludeAncestors = ancestors
		}
		return server.ParseAnnotateRequest(options)
	}
	source := modelSource{parts: func(m *model.Model) error {
		if request, err := parse(); err == nil && !slices.ContainsFunc([]string{"new", "loci", "expression"}, flags.Changed) {
			return query.Load(m, request.Selection)
		}
		return m.Verify()
	}}
	return newQueryCommandOn(source, cmd, func(ctx context.Context, q invocation) error {
		if _, err := parse(); err != nil {
			return err
		}
		switch err := f.own.check(flags, len(q.args) > 0 || f.input.file != ""); {
		case err != nil:
			return err
		case flags.Changed("new"):
			return f.annotateNew(ctx, q)
		case f.own.loci != "" || f.own.expression.file != "":
			return f.annotateMany(ctx, q)
		}
		return f.writeBatch(q, func(answer client.Answer) error {
			batch := client.Batch{Client: q.service, Options: f.options, Patience: f.patience, Answer: answer}
			return batch.Run(ctx, q.list(f.input, q.args...).All(ctx, q.service))
		})
	})
}

func (f *annotateFlags) newWriter(q invocation) *render.Annotations {
	out := render.NewAnnotations(q.OutOrStdout(), *f.format, time.Now())
	out.AllTerms = f.options.AllTerms
	return out
}

// writeBatch writes the answers that run gets.
func (f *annotateFlags) writeBatch(q invocation, run func(client.Answer) error) error {
	out := f.newWriter(q)
	var asked, failed int
	var version, byScore string
	err := run(func(id client.ID, reply *rnagov1.StreamAnnotateRNAResponse) error {
		asked++
		if reply.GetError() != nil {
			failed++
			q.warn("%s", id.Locate(reply.GetError().GetMessage()))
			return out.Write(reply)
		}
		response := reply.GetResponse()
		if version != "" && version != response.GetModelVersion() {
			q.warn("the model changed from %s to %s at id %d of the batch", version, response.GetModelVersion(), asked)
		}
		version = response.GetModelVersion()
		if c := response.GetCounterpart(); c != nil && *f.format == render.CAFA { // the format has no comments
			q.warn("%s", c.GetMessage())
		}
		for _, a := range response.GetAnnotations() {
			switch terms := a.GetTerms(); {
			case *f.format == render.Table: // it shows the notice
			case len(terms) == 0: // else the RNA would go unmentioned
				q.notice(a.GetRna(), a.GetNotice())
			case terms[0].GetSupport() == 0 && byScore == "": // the lists go by score; once is enough
				byScore = a.GetNotice()
				q.notice(a.GetRna(), byScore)
			}
		}
		return out.Write(reply)
	})
	if asked == 0 {
		return cmp.Or(err, errNoIDs)
	}
	if err = errors.Join(err, out.Close()); err == nil && failed > 0 {
		return fmt.Errorf("%d of %d ids got no answer", failed, asked)
	}
	return err
}
