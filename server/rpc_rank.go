package server

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
)

// RankRNAs lists the RNAs that most likely have a term.
func (s *AnnotationService) RankRNAs(ctx context.Context, req *rnagov1.RankRNAsRequest) (*rnagov1.RankRNAsResponse, error) {
	return ask(ctx, s, converter.rank, req)
}

func (c converter) rank(ctx context.Context, req *rnagov1.RankRNAsRequest) (*rnagov1.RankRNAsResponse, error) {
	var kinds []naming.Kind
	if kind, err := parseKind(req.Kind); err == nil {
		kinds = append(kinds, kind)
	} else if req.Kind != rnagov1.Kind_KIND_UNSPECIFIED {
		return nil, err
	}
	size, sizeErr := count("page_size", req.PageSize, 25, rnagov1.MaxPageSize)
	position, termErr := c.FindTerm(req.Term)
	page := pageToken{version: c.version(), position: position, kind: req.Kind}
	if err := cmp.Or(sizeErr, termErr, page.seek(req.PageToken)); err != nil {
		return nil, err
	}
	if c.RanksByScore(position) {
		if err := needs(ctx, costly); err != nil {
			return nil, err
		}
	}
	ranking, err := c.Rank(ctx, position, page.offset, size, kinds...)
	reply := &rnagov1.RankRNAsResponse{
		Term: c.term(c.Model().Terms().Terms()[position]), TotalSize: int32(ranking.Total), ModelVersion: page.version, Notice: ranking.Notice,
	}
	for _, r := range ranking.RNAs {
		page.offset++
		ranked := &rnagov1.RankedRNA{Rna: rnaMessage(r.RNA), Rank: int32(page.offset), Term: c.scoredTerm(r.Term), Evidence: evidenceMessage(r.Evidence)}
		if r.Known != nil {
			ranked.Known = c.curation(*r.Known)
		}
		reply.Rnas = append(reply.Rnas, ranked)
	}
	if page.offset < ranking.Total {
		reply.NextPageToken = page.String()
	}
	return reply, err
}

// A pageToken is a place in one ranking of one model. Any replica can continue from it.
type pageToken struct {
	version          string
	position, offset int
	kind             rnagov1.Kind
}

const pageTokenFormat = "%q %d %d %d"

func (p *pageToken) String() string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, pageTokenFormat, p.version, p.position, p.kind, p.offset))
}

// seek moves to the offset of a token, which must be empty or belong to the same ranking.
func (p *pageToken) seek(token string) error {
	if token == "" {
		return nil
	}
	var given pageToken
	text, err := base64.RawURLEncoding.DecodeString(clip(token))
	if err == nil {
		_, err = fmt.Sscanf(string(text), pageTokenFormat, &given.version, &given.position, &given.kind, &given.offset)
	}
	switch {
	case err != nil || given.offset < 0:
		return invalid("page_token is not one that RankRNAs returned")
	case given.version != p.version:
		return status.Errorf(codes.Aborted, "the model changed to %s between pages; start again from the first", p.version)
	case given.position != p.position || given.kind != p.kind:
		return invalid("page_token belongs to another term or kind")
	}
	p.offset = given.offset
	return nil
}
