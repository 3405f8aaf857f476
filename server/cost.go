package server

import (
	"context"

	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/query"
)

// A cost is a class of work. Each class but free runs a few calls at a time,
// in a lane of its own, so that a call never waits behind a costlier one.
type cost uint8

const (
	free     cost = iota // computes nothing
	cheap                // a look-up
	moderate             // scores one RNA or term: milliseconds
	costly               // may take seconds or much memory; refused when its queue is full
)

// fewIDs is the most ids that are cheap to resolve, since each may need a search for near matches.
const fewIDs = 8

// costOf classifies a public call. One that is not listed here is costly.
func costOf(request proto.Message) cost {
	switch req := request.(type) {
	case *healthpb.HealthCheckRequest, *healthpb.HealthListRequest:
		return free
	case *rnagov1.GetModelRequest:
		return cheap
	case *rnagov1.AnnotateRNARequest:
		r, _ := ParseAnnotateRequest(req)
		return costOfAnnotating(r)
	case *rnagov1.RankRNAsRequest, *rnagov1.DrawTermsRequest, *rnagov1.SuggestNamesRequest:
		return moderate
	case *rnagov1.ResolveNamesRequest:
		if len(req.Ids) <= fewIDs {
			return cheap
		}
	}
	return costly
}

// costOfAnnotating is cheap for a stored short list. A sequence may be a new miRNA, which has none.
func costOfAnnotating(r query.Request) cost {
	if _, isSequence := naming.SequenceIn(r.ID); r.Selection == query.DefaultSelection && !isSequence {
		return cheap
	}
	return moderate
}

type ticketKey struct{}

// needs moves a call to a costlier lane, for work that its request alone does not show. Without a guard it does nothing.
func needs(ctx context.Context, c cost) error {
	if t, guarded := ctx.Value(ticketKey{}).(*ticket); guarded {
		return t.enter(ctx, c)
	}
	return nil
}
