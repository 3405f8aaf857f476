package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/render"
)

// evidenceFlags give the user's own evidence.
type evidenceFlags struct {
	name, locus, loci  string
	kind               rnagov1.Kind
	strong, expression *idInput
	allStrong          bool
}

func addEvidenceFlags(flags *pflag.FlagSet) *evidenceFlags {
	f := &evidenceFlags{kind: rnagov1.Kind_KIND_MIRNA}
	flags.StringVar(&f.name, "new", "", "annotate a new RNA of this `name`, whose targets or partners are the ids")
	kindFlag(flags, &f.kind, "`kind` of the new RNA: mirna or lncrna (default mirna, or lncrna with --locus, --loci or --expression)")
	f.strong = listFlags(flags, "strong", "strong-", "`file` of the new RNA's validated targets, which count most")
	flags.BoolVar(&f.allStrong, "all-strong", false, "take all of the ids as validated targets")
	flags.StringVar(&f.locus, "locus", "", "the new RNA's `place` on GRCh38, such as chr2:176120500-176122000")
	flags.StringVar(&f.loci, "loci", "", "annotate each gene of this BED or GTF `file` as a new lncRNA")
	f.expression = listFlags(flags, "expression", "expression-", "find co-expressed genes in this matrix of counts or TPM (`file`; its values are not sent)")
	return f
}

// check refuses flags that do not go together, and settles the kind.
func (f *evidenceFlags) check(flags *pflag.FlagSet, hasIDs bool) error {
	isNew, ofLncRNA := flags.Changed("new"), f.locus != "" || f.loci != "" || f.expression.file != ""
	if ofLncRNA && !flags.Changed("kind") {
		f.kind = rnagov1.Kind_KIND_LNCRNA
	}
	switch {
	case f.loci != "" && (isNew || hasIDs):
		return errors.New("--loci names its own RNAs; give it no ids and no --new")
	case !isNew && (f.locus != "" || f.strong.file != "" || f.allStrong || flags.Changed("kind") && !ofLncRNA):
		return errors.New("--kind, --locus, --strong and --all-strong describe a new RNA; name it with --new")
	case !hasIDs && f.loci == "" && (!isNew || !ofLncRNA && f.strong.file == ""):
		return errNoIDs
	}
	return nil
}

func (f *annotateFlags) newRNAs(q invocation) *client.NewRNAs {
	o := f.options
	return &client.NewRNAs{Client: q.service, Warn: q.warn, Options: &rnagov1.AnnotateNewRNARequest{
		Kind: f.own.kind, Aspects: o.Aspects, MinScore: o.MinScore, Limit: o.Limit, AllTerms: o.AllTerms, IncludeAncestors: o.IncludeAncestors,
	}}
}

// annotateNew answers for the one RNA that --new names.
func (f *annotateFlags) annotateNew(ctx context.Context, q invocation) (err error) {
	rnas := f.newRNAs(q)
	req := rnas.Add(client.ID{Text: strings.ToValidUTF8(f.own.name, "")})
	req.Locus, f.input.Proteins, f.own.strong.Proteins = strings.ToValidUTF8(f.own.locus, "?"), true, true
	if req.Partners, err = q.list(f.input, q.args...).Collect(ctx, q.service); err != nil {
		return err
	}
	if req.StrongPartners, err = q.list(f.own.strong).Collect(ctx, q.service); err != nil {
		return err
	}
	if f.own.allStrong {
		req.Partners, req.StrongPartners = nil, append(req.StrongPartners, req.Partners...)
	}
	if err := rnas.Correlate(ctx, q.list(f.own.expression)); err != nil {
		return err
	}
	reply, err := rnas.Ask(ctx, rnas.RNAs[0])
	if err != nil {
		return err
	}
	a, out := reply.GetAnnotation(), f.newWriter(q)
	err = out.Write(client.AsResult(a.GetRna().GetName(), reply))
	if *f.format != render.Table {
		q.notice(a.GetRna(), a.GetNotice())
	}
	return errors.Join(err, out.Close(), q.leftOut(reply.GetUnresolved()))
}

// annotateMany answers for the genes of --loci, or for known lncRNAs in the user's matrix.
func (f *annotateFlags) annotateMany(ctx context.Context, q invocation) (err error) {
	rnas := f.newRNAs(q)
	if f.own.loci != "" {
		err = rnas.AddLoci(ctx, f.own.loci, q.InOrStdin())
	} else {
		err = rnas.AddKnown(ctx, q.list(f.input, q.args...))
	}
	if err == nil {
		err = rnas.Correlate(ctx, q.list(f.own.expression))
	}
	if err != nil {
		return err
	}
	return f.writeBatch(q, func(answer client.Answer) error { return rnas.Run(ctx, answer) })
}
