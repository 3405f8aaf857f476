package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/results"
	"rnago/internal/render"
	"rnago/internal/render/enrichment"
)

func init() { commands = append(commands, newEnrichCommand) }

type enrichFlags struct {
	request           rnagov1.EnrichTermsRequest
	input, background *idInput
	table             results.Options
	format            *render.Format
	files             []reportFile
}

// A reportFile is a plot or page that was asked for.
type reportFile struct {
	path  string
	write func(enrichment.Report, io.Writer) error
}

func newEnrichCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enrich [ID...]",
		Short: "Find the GO terms that a list of RNAs, or a result table, is enriched for",
		Long: `Find the GO terms that a list of RNAs, or a result table, is enriched for.

A list is compared with random RNAs that have as much evidence. A family or genomic cluster
counts once. Give the RNAs that your experiment could have found as the background.

In a table from DESeq2, edgeR, limma or sleuth, the up and the down RNAs are tested apart,
and the table's own RNAs are the background.`,
		Example: `  rnago enrich miR-1-3p miR-133a-3p miR-208a-3p miR-499a-5p miR-486-5p
  rnago enrich --input upregulated.txt --background expressed.txt
  rnago enrich --input deseq2.csv --plot figure.pdf --html report.html`,
	}
	flags, f := cmd.Flags(), new(enrichFlags)
	f.input = inputFlags(flags)
	f.background = listFlags(flags, "background", "background-", "`file` of the RNAs from which the list was chosen (default: a result table's own, or all)")
	flags.Float64Var(&f.table.MaxP, "padj", results.DefaultMaxP, "a result table's row has changed if its adjusted p-value is below this `threshold`")
	flags.Float64Var(&f.table.MinChange, "min-log2fc", 0, "and if its absolute log2 fold change is at least this `threshold`")
	flags.StringVar(&f.table.PColumn, "padj-column", "", "`name` or number of the column of adjusted p-values (default: found)")
	flags.StringVar(&f.table.ChangeColumn, "change-column", "", "`name` or number of the column of log2 fold changes (default: found)")
	flags.BoolVar(&f.table.Ranked, "ranked", false, "test a ranking of all rows, with no thresholds; a plain list is taken in its order")
	flags.BoolVar(&f.table.AsList, "as-list", false, "take all ids of --input as one list, whatever its other columns hold")
	for _, threshold := range []string{"padj", "min-log2fc"} {
		cmd.MarkFlagsMutuallyExclusive("ranked", threshold)
	}
	for _, forTables := range []string{"padj", "min-log2fc", "padj-column", "change-column"} {
		cmd.MarkFlagsMutuallyExclusive("as-list", forTables)
	}
	f.format = formatFlag(flags, render.Table, render.TSV, render.JSON)
	flags.Func("plot", "also write a dot plot to this `file`, which ends in .svg, .pdf or .png", func(path string) error {
		format, err := enrichment.FormatOf(path)
		f.files = append(f.files, reportFile{path, func(r enrichment.Report, w io.Writer) error { return r.WritePlot(w, format) }})
		return err
	})
	flags.Func("html", "also write a page with the plot, the terms, their RNAs and the methods to this `file`", func(path string) error {
		f.files = append(f.files, reportFile{path, enrichment.Report.WriteHTML})
		return nil
	})
	aspectFlag(flags, &f.request.Aspects)
	flags.Lookup("aspect").Usage = "test these `aspects`, of bp, mf and cc, with commas between (default bp; the others go by score)"
	f.request.MaxFdr = flags.Float64("fdr", rnagov1.DefaultMaxFDR, "highest false discovery `rate` to list")
	flags.Int32Var(&f.request.Limit, "limit", 100, "most `terms` to list for each direction, up to 1000")
	return newQueryCommand(cmd, f.run)
}

func (f *enrichFlags) run(ctx context.Context, q invocation) error {
	for _, file := range f.files {
		if sameFile(file.path, f.input.file) || sameFile(file.path, f.background.file) {
			return fmt.Errorf("%s is an input; give the output another name", file.path)
		}
	}
	method, err := f.readLists(ctx, q)
	if err != nil {
		return err
	}
	req := &f.request
	report := enrichment.Report{Request: req, Method: method}
	if f.input.file != "" && f.input.file != "-" {
		report.Source = filepath.Base(f.input.file)
	}
	if method != "" {
		q.warn("%s", method)
	}
	if report.Reply, err = q.service.EnrichTerms(ctx, req); err != nil {
		return err
	}
	q.enrichmentNotes(report)
	errs := []error{render.Enrichment(q.OutOrStdout(), *f.format, report.Reply)}
	for _, file := range f.files {
		errs = append(errs, file.save(report))
	}
	if method != "" || f.table.AsList || req.Ranked { // any experiment has a few ids that have since been withdrawn
		q.someUnresolved("the input", report.Reply.GetUnresolved())
	} else {
		errs = append(errs, q.leftOut(report.Reply.GetUnresolved()))
	}
	return errors.Join(errs...)
}

// readLists fills the request from the arguments, the input and the background. It returns how a result table was used.
func (f *enrichFlags) readLists(ctx context.Context, q invocation) (method string, err error) {
	if f.table.MaxP == 0 {
		return "", errors.New("--padj must be above 0")
	}
	if f.request.BackgroundIds, err = q.list(f.background).Collect(ctx, q.service); err != nil {
		return "", err
	} else if f.background.file != "" && len(f.request.BackgroundIds) == 0 {
		return "", errors.New("--background holds no ids")
	}
	method, err = q.list(f.input, q.args...).FillEnrichRequest(ctx, q.service, f.table, &f.request)
	switch flags := q.Flags(); {
	case err != nil:
		return "", err
	case len(f.request.Ids) == 0:
		return "", errNoIDs
	case method == "" && (flags.Changed("padj") || flags.Changed("min-log2fc") || f.table.PColumn+f.table.ChangeColumn != ""):
		return "", errors.New("thresholds need an --input with p-values or fold changes; name their columns with --padj-column and --change-column")
	}
	return method, nil
}

// enrichmentNotes says on standard error what the terms alone would hide.
func (q invocation) enrichmentNotes(report enrichment.Report) {
	reply := report.Reply
	if reply.GetNotice() != "" {
		q.warn("%s", reply.GetNotice())
	}
	if leftOut := report.LeftOut(); leftOut != nil {
		q.warn("left out: %s", strings.Join(leftOut, "; "))
	}
	var names []string
	for _, rna := range reply.GetWithoutEvidence() {
		names = append(names, rna.GetName())
	}
	if names != nil {
		q.warn("no evidence: %s", render.Some(names, maxNotes, ", "))
	}
	q.someUnresolved("the background", reply.GetUnresolvedBackground())
	if reply.GetTotalSize() == 0 && reply.GetTestedTerms() > 0 {
		q.warn("no term is within the false discovery rate; --fdr 1 --limit 5 shows the nearest, which may be chance")
	}
	if listed := len(reply.GetTerms()); listed < int(reply.GetTotalSize()) {
		q.warn("listing %d of %d terms; see --limit", listed, reply.GetTotalSize())
	}
}

// maxNotes is the most ids of one kind that standard error names.
const maxNotes = 10

func (q invocation) someUnresolved(list string, names []*rnagov1.UnresolvedName) {
	for _, name := range names[:min(len(names), maxNotes)] {
		q.warn("in %s: %s", list, name.GetMessage())
	}
	if len(names) > maxNotes {
		q.warn("--html and --format json name more of the ids in %s that did not resolve", list)
	}
}

func (f reportFile) save(report enrichment.Report) error {
	var data bytes.Buffer
	if err := f.write(report, &data); err != nil {
		return err
	}
	if err := maybe.WriteFile(f.path, data.Bytes(), 0o644); err != nil {
		return fmt.Errorf("writing %s: %w", f.path, err)
	}
	return nil
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}
