package client

import (
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
)

// Rank joins the pages of a ranking until it has limit RNAs, or all of them if limit is 0.
func Rank(ctx context.Context, service rnagov1.AnnotationServiceClient, first *rnagov1.RankRNAsRequest, limit int) (*rnagov1.RankRNAsResponse, error) {
	req := proto.CloneOf(first)
	var rnas []*rnagov1.RankedRNA
	for {
		req.PageSize = rnagov1.MaxPageSize
		if limit != 0 {
			req.PageSize = int32(min(limit-len(rnas), rnagov1.MaxPageSize))
		}
		page, err := service.RankRNAs(ctx, req)
		if err != nil {
			return nil, err
		}
		rnas, req.PageToken = append(rnas, page.GetRnas()...), page.GetNextPageToken()
		if req.PageToken == "" || len(rnas) == limit {
			page.Rnas = rnas
			return page, nil
		}
	}
}

// Resolve resolves more ids than one call takes. The reply names the model of the last call.
func Resolve(ctx context.Context, service rnagov1.AnnotationServiceClient, ids []string) (*rnagov1.ResolveNamesResponse, error) {
	all := new(rnagov1.ResolveNamesResponse)
	for chunk := range slices.Chunk(ids, rnagov1.MaxResolve) {
		reply, err := service.ResolveNames(ctx, &rnagov1.ResolveNamesRequest{Ids: chunk})
		if err != nil {
			return nil, err
		}
		proto.Merge(all, reply)
	}
	return all, nil
}
