package server

import (
	"context"
	"errors"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
)

// ResolveNames says which RNAs some names stand for.
func (s *AnnotationService) ResolveNames(ctx context.Context, req *rnagov1.ResolveNamesRequest) (*rnagov1.ResolveNamesResponse, error) {
	return ask(ctx, s, converter.resolve, req)
}

func (c converter) resolve(ctx context.Context, req *rnagov1.ResolveNamesRequest) (*rnagov1.ResolveNamesResponse, error) {
	if n := len(req.Ids); n == 0 || n > rnagov1.MaxResolve {
		return nil, invalid("ids holds %d ids; it must hold 1 to %d", n, rnagov1.MaxResolve)
	}
	const idsPerTask = 32
	resolutions := make([]*rnagov1.Resolution, len(req.Ids))
	err := parallel.Blocks(ctx, len(req.Ids), idsPerTask, func(lo, hi int) { copy(resolutions[lo:], each(req.Ids[lo:hi], c.resolution)) })
	return &rnagov1.ResolveNamesResponse{Resolutions: resolutions, ModelVersion: c.version()}, err
}

func (c converter) resolution(id string) *rnagov1.Resolution {
	match, err := c.Model().Names.Resolve(id)
	if e, failed := errors.AsType[*naming.Error](err); failed {
		return &rnagov1.Resolution{Id: clip(id), Unresolved: unresolvedMessage(e)}
	}
	return &rnagov1.Resolution{Id: clip(id), Rnas: each(match.Nodes, c.node), MatchedBy: match.By.String(), Counterpart: counterpartMessage(c.Counterpart(id, match))}
}
