package client

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/genome"
	"rnago/internal/data/loci"
)

// A NewRNA is an RNA with evidence that the user brings.
type NewRNA struct {
	ID
	Request *rnagov1.AnnotateNewRNARequest
	problem error // with its row of the matrix
}

// NewRNAs gathers RNAs and their evidence, and asks for their terms.
type NewRNAs struct {
	Client rnagov1.AnnotationServiceClient
	// Options is what all requests share.
	Options *rnagov1.AnnotateNewRNARequest
	Warn    func(format string, args ...any)
	RNAs    []NewRNA
}

// Add adds an RNA, and returns its request for the caller to complete.
func (n *NewRNAs) Add(id ID) *rnagov1.AnnotateNewRNARequest {
	req := proto.CloneOf(n.Options)
	req.Name = id.Text
	n.RNAs = append(n.RNAs, NewRNA{ID: id, Request: req})
	return req
}

// AddKnown adds lncRNAs that the model knows.
func (n *NewRNAs) AddKnown(ctx context.Context, list IDList) error {
	var ids []ID
	var texts []string
	for id, err := range list.All(ctx, n.Client) {
		if err != nil {
			return err
		}
		ids, texts = append(ids, id), append(texts, id.Text)
	}
	resolutions, err := resolveAll(ctx, n.Client, texts)
	for _, id := range ids {
		n.Add(id).Id = cmp.Or(onlyRNA(resolutions[id.Text]).GetName(), id.Text)
	}
	return err
}

// AddLoci adds the genes of a BED or GTF file. Of those that StringTie matched to
// an annotated gene, a lncRNA keeps its identity and any other is left out.
func (n *NewRNAs) AddLoci(ctx context.Context, path string, stdin io.Reader) error {
	return withFile(path, stdin, func(r io.Reader, name string) error {
		genes, err := loci.Read(r, name)
		if err != nil {
			return err
		}
		var references []string
		for _, g := range genes {
			if g.Reference != "" {
				references = append(references, g.Reference)
			}
		}
		resolutions, err := resolveAll(ctx, n.Client, references)
		others := 0
		for _, g := range genes {
			known := resolutions[g.Reference]
			reason, lncRNA := known.GetUnresolved().GetReason(), onlyRNA(known).GetKind() == rnagov1.Kind_KIND_LNCRNA
			if reason == rnagov1.ReasonProteinCoding || reason == rnagov1.ReasonOtherGeneType || len(known.GetRnas()) > 0 && !lncRNA {
				others++
				continue
			}
			req := n.Add(ID{sendable(g.Name), fmt.Sprintf("%s:%d", name, g.Line)})
			req.Id = onlyRNA(known).GetName()
			req.Locus = sendable(g.Locus.String() + map[genome.Strand]string{genome.Forward: ":+", genome.Reverse: ":-"}[g.Locus.Strand])
		}
		if others > 0 {
			n.Warn("%s: left out %d genes whose ref_gene_id is a known gene but no lncRNA", name, others)
		}
		return err
	})
}

func onlyRNA(r *rnagov1.Resolution) *rnagov1.RNA {
	if len(r.GetRnas()) != 1 {
		return nil
	}
	return r.GetRnas()[0]
}

// Correlate finds each RNA's co-expressed genes in a matrix, if a file is named.
func (n *NewRNAs) Correlate(ctx context.Context, file IDList) error {
	if file.File == "" {
		return nil
	}
	m, err := readMatrix(ctx, n.Client, file)
	if err != nil {
		return err
	}
	unit := "values as given"
	if m.Counts {
		unit = "counts, normalised"
	}
	n.Warn("%s: %d samples and %d protein-coding genes; %s", m.name, len(m.Names), len(m.proteins), unit)
	if m.PassedOver != nil {
		n.Warn("%s: not taken as samples: %.300q", m.name, m.PassedOver)
	}
	return m.describe(ctx, n.RNAs)
}

// Run calls answer for each RNA, in order. An RNA that is at fault gets a reply with an error.
func (n *NewRNAs) Run(ctx context.Context, answer Answer) error {
	const ahead = 64
	for rnas := range slices.Chunk(n.RNAs, ahead) {
		replies := make([]*rnagov1.StreamAnnotateRNAResponse, len(rnas))
		calls, ctx := errgroup.WithContext(ctx)
		calls.SetLimit(min(8, 2*runtime.GOMAXPROCS(0)))
		for i, rna := range rnas {
			calls.Go(func() error {
				reply, err := n.Ask(ctx, rna)
				if code := status.Code(err); code == codes.InvalidArgument || code == codes.NotFound {
					replies[i] = &rnagov1.StreamAnnotateRNAResponse{Id: rna.Text, Result: &rnagov1.StreamAnnotateRNAResponse_Error{Error: status.Convert(err).Proto()}}
					return nil
				}
				replies[i] = AsResult(rna.Text, reply)
				return err
			})
		}
		if err := calls.Wait(); err != nil {
			return err
		}
		for i, reply := range replies {
			if err := answer(rnas[i].ID, reply); err != nil {
				return err
			}
		}
	}
	return nil
}

// Ask asks about one RNA. If the matrix says nothing of it, the reply rests on its other evidence and says so.
func (n *NewRNAs) Ask(ctx context.Context, rna NewRNA) (*rnagov1.AnnotateNewRNAResponse, error) {
	req := rna.Request
	reply, err := n.Client.AnnotateNewRNA(ctx, req)
	if rna.problem == nil || len(status.Convert(err).Details()) > 0 { // details say that the id is at fault
		return reply, err
	} else if req.GetLocus() == "" && len(req.GetPartners())+len(req.GetStrongPartners()) == 0 {
		return nil, status.Errorf(codes.InvalidArgument, "%.80q: %v", rna.Text, rna.problem)
	}
	if a := reply.GetAnnotation(); a != nil {
		a.Notice = strings.TrimSuffix(rna.problem.Error()+"; "+a.Notice, "; ")
	}
	return reply, err
}

// AsResult gives a new RNA's terms the form of a batch's reply.
func AsResult(id string, reply *rnagov1.AnnotateNewRNAResponse) *rnagov1.StreamAnnotateRNAResponse {
	return &rnagov1.StreamAnnotateRNAResponse{Id: id, Result: &rnagov1.StreamAnnotateRNAResponse_Response{Response: &rnagov1.AnnotateRNAResponse{
		Annotations: []*rnagov1.Annotation{reply.GetAnnotation()}, ModelVersion: reply.GetModelVersion(),
	}}}
}
