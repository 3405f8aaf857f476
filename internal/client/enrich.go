package client

import (
	"context"
	"errors"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/results"
	"rnago/internal/data/table"
)

// FillEnrichRequest sets the request's lists from a plain list or a result table. A background that
// the request has already takes the place of a table's own. The method is that of [results.Lists].
func (l IDList) FillEnrichRequest(ctx context.Context, service rnagov1.AnnotationServiceClient, o results.Options, req *rnagov1.EnrichTermsRequest) (method string, err error) {
	o.Background = req.BackgroundIds
	lists := &results.Lists{Background: o.Background}
	if l.File != "" {
		err = l.Read(ctx, service, func(t *table.IDTable) (err error) {
			lists, err = results.Read(t, o)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	if lists.Method != "" && len(l.Args) > 0 {
		return "", errors.New("ids cannot be added to a result table; give --as-list to take it as a plain list")
	}
	req.Ids = nil
	for _, arg := range l.Args {
		req.Ids = append(req.Ids, sendable(arg))
	}
	req.Ids, req.BackgroundIds, req.Changes, req.Ranked = append(req.Ids, lists.IDs...), lists.Background, lists.Changes, o.Ranked
	return lists.Method, nil
}
