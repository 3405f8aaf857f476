package client

import (
	"context"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
)

// sendable makes text fit for a request, without making an id of what was none.
func sendable(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), naming.MaxQuery+1)], "\uFFFD")
}

// resolveAll asks about any number of ids, in as few calls as the service allows.
func resolveAll(ctx context.Context, service rnagov1.AnnotationServiceClient, ids []string) (map[string]*rnagov1.Resolution, error) {
	resolutions := map[string]*rnagov1.Resolution{}
	for some := range slices.Chunk(ids, rnagov1.MaxResolve) {
		req := new(rnagov1.ResolveNamesRequest)
		for _, id := range some {
			req.Ids = append(req.Ids, sendable(id))
		}
		reply, err := service.ResolveNames(ctx, req)
		if err != nil {
			return nil, err
		}
		for i, r := range reply.GetResolutions()[:min(len(some), len(reply.GetResolutions()))] {
			resolutions[some[i]] = r
		}
	}
	return resolutions, nil
}

func namesOf(rnas []*rnagov1.RNA) (names []string) {
	for _, rna := range rnas {
		names = append(names, rna.GetName())
	}
	return names
}
