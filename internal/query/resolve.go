package query

import (
	"context"
	"errors"
	"slices"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/numeric/parallel"
)

var reasons = map[naming.Reason]struct {
	name string
	code codes.Code
}{
	naming.NotFound:        {"NOT_FOUND", codes.NotFound},
	naming.Ambiguous:       {"AMBIGUOUS", codes.InvalidArgument},
	naming.OtherSpecies:    {"OTHER_SPECIES", codes.NotFound},
	naming.Withdrawn:       {"WITHDRAWN", codes.NotFound},
	naming.NotAnRNA:        {"PROTEIN_CODING", codes.NotFound},
	naming.OtherGeneType:   {"OTHER_GENE_TYPE", codes.NotFound},
	naming.SpreadsheetDate: {"SPREADSHEET_DATE", codes.InvalidArgument},
	naming.Invalid:         {"INVALID", codes.InvalidArgument},
}

// An UnresolvedError is the failure of a call whose id stands for no single RNA.
type UnresolvedError struct {
	Name         *rnagov1.UnresolvedName
	code         codes.Code
	modelVersion string
}

func (e *UnresolvedError) Error() string { return e.Name.GetMessage() }

// GRPCStatus returns the error as a status with its details.
func (e *UnresolvedError) GRPCStatus() *status.Status {
	detailed, err := status.New(e.code, e.Error()).WithDetails(&errdetails.ErrorInfo{
		Reason:   e.Name.GetReason(),
		Domain:   "rnago",
		Metadata: map[string]string{"id": e.Name.GetId(), "model_version": e.modelVersion},
	}, e.Name)
	if err != nil {
		return status.Convert(err)
	}
	return detailed
}

// unresolved converts an error of the catalog.
func (e *Engine) unresolved(err error) *UnresolvedError {
	cause, _ := errors.AsType[*naming.Error](err)
	reason := reasons[cause.Reason]
	return &UnresolvedError{
		Name: &rnagov1.UnresolvedName{
			Id: Clip(cause.Query), Reason: reason.name, Message: cause.Error(), Candidates: cause.Candidates,
		},
		code:         reason.code,
		modelVersion: e.model.Info.Version,
	}
}

func (e *Engine) resolve(id string) (naming.Match, error) {
	match, err := e.model.Names.Resolve(id)
	if err != nil {
		return match, e.unresolved(err)
	}
	return match, nil
}

// resolveList returns the distinct nodes of a list of ids, ascending, and the first ids that have none.
func (e *Engine) resolveList(ctx context.Context, field string, ids []string, resolve func(*naming.Catalog, string) (naming.Match, error)) ([]naming.Node, []*rnagov1.UnresolvedName, error) {
	if len(ids) > MaxIDs {
		return nil, nil, invalid("%s holds %d ids; the limit is %d", field, len(ids), MaxIDs)
	}
	var nodes []naming.Node
	var failed []*rnagov1.UnresolvedName
	names := e.model.Names
	for _, id := range ids {
		if err := ctx.Err(); err != nil {
			return nil, nil, status.FromContextError(err).Err()
		}
		match, err := resolve(names, id)
		if err == nil {
			nodes = append(nodes, match.Nodes...)
		} else if len(failed) < maxUnresolved {
			if failed = append(failed, e.unresolved(err).Name); len(failed) == maxUnresolved {
				names = names.WithoutSuggestions() // nobody would see them
			}
		}
	}
	return distinct(nodes), failed, nil
}

// ResolveNames says which RNAs each id stands for.
func (e *Engine) ResolveNames(ctx context.Context, req *rnagov1.ResolveNamesRequest) (*rnagov1.ResolveNamesResponse, error) {
	if n := len(req.GetIds()); n == 0 || n > MaxResolve {
		return nil, invalid("ids holds %d ids; it must hold 1 to %d", n, MaxResolve)
	}
	const idsPerTask = 32
	ids, resolutions := req.GetIds(), make([]*rnagov1.Resolution, len(req.GetIds()))
	err := parallel.Blocks(ctx, len(ids), idsPerTask, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			resolutions[i] = &rnagov1.Resolution{Id: Clip(ids[i])}
			if match, err := e.model.Names.Resolve(ids[i]); err != nil {
				resolutions[i].Unresolved = e.unresolved(err).Name
			} else {
				resolutions[i].Rnas, resolutions[i].MatchedBy = e.rnas(match.Nodes), match.By.String()
			}
		}
	})
	if err != nil {
		return nil, status.FromContextError(err).Err()
	}
	return &rnagov1.ResolveNamesResponse{Resolutions: resolutions, ModelVersion: e.model.Info.Version}, nil
}

// noneUsable is the error for a list that leaves nothing to work with.
func noneUsable(field string, unresolved []*rnagov1.UnresolvedName) error {
	if len(unresolved) == 0 {
		return invalid("%s holds nothing that the model has evidence for", field)
	}
	return invalid("%s holds no usable id; the first to fail was %s", field, unresolved[0].GetMessage())
}

// distinct returns the nodes of the lists, ascending, each once.
func distinct(lists ...[]naming.Node) []naming.Node {
	nodes := slices.Concat(lists...)
	slices.Sort(nodes)
	return slices.Compact(nodes)
}
