package query

import (
	"context"
	"encoding/base64"
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// MaxPageSize is the most RNAs on a page of RankRNAs.
const MaxPageSize = 1000

// RankRNAs returns a page of the RNAs that score highest for a term.
func (e *Engine) RankRNAs(ctx context.Context, req *rnagov1.RankRNAsRequest) (*rnagov1.RankRNAsResponse, error) {
	size, err := count("page_size", req.GetPageSize(), 25, MaxPageSize)
	if err != nil {
		return nil, err
	}
	kinds := rnaKinds
	if req.GetKind() != rnagov1.Kind_KIND_UNSPECIFIED {
		kind, err := parseKind(req.GetKind())
		if err != nil {
			return nil, err
		}
		kinds = []naming.Kind{kind}
	}
	position, err := e.findTerm(req.GetTerm())
	if err != nil {
		return nil, err
	}
	page := pageToken{version: e.model.Info.Version, position: position, kind: req.GetKind()}
	if err := page.seek(req.GetPageToken()); err != nil {
		return nil, err
	}
	var entries []kernel.Ranked
	for _, kind := range kinds {
		best, err := e.ranking(ctx, kind, position)
		if err != nil {
			return nil, err
		}
		entries = append(entries, best...)
	}
	ranked := rank(entries)

	reply := &rnagov1.RankRNAsResponse{
		Term: e.term(e.model.Terms().Terms()[position]), TotalSize: int32(len(ranked)), ModelVersion: page.version,
	}
	for ; page.offset < len(ranked) && len(reply.Rnas) < size; page.offset++ {
		s := e.subject(naming.Node(ranked[page.offset].Position()))
		reply.Rnas = append(reply.Rnas, &rnagov1.RankedRNA{
			Rna:      s.rna,
			Rank:     int32(page.offset + 1),
			Term:     e.scoredTerm(s, position, ranked[page.offset].Value()),
			Evidence: evidenceMessage(s.evidence),
		})
	}
	if page.offset < len(ranked) {
		reply.NextPageToken = page.String()
	}
	return reply, nil
}

// ranking takes a term's ranking from the kind's index or, until that is built, scores the one term.
func (e *Engine) ranking(ctx context.Context, kind naming.Kind, position int) (ranking, error) {
	if built := e.indexes[kind].built.Load(); built != nil {
		return built.rankings[position], nil
	}
	nodes := e.model.OfKind(kind)
	scores, err := e.model.PredictTerm(ctx, nodes, position)
	if err != nil {
		return nil, status.FromContextError(err).Err()
	}
	var c contest
	c.enter(nodes, scores)
	return rank(c.entries), nil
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
	text, err := base64.RawURLEncoding.DecodeString(Clip(token))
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
