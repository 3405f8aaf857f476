package server

import (
	"errors"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/query"
)

var causeCodes = map[query.Cause]codes.Code{
	query.Invalid: codes.InvalidArgument, query.UnknownTerm: codes.NotFound, query.Unanswerable: codes.FailedPrecondition,
}

var reasons = map[naming.Reason]struct {
	name string
	code codes.Code
}{
	naming.NotFound:        {rnagov1.ReasonNotFound, codes.NotFound},
	naming.Ambiguous:       {rnagov1.ReasonAmbiguous, codes.InvalidArgument},
	naming.OtherSpecies:    {rnagov1.ReasonOtherSpecies, codes.NotFound},
	naming.Withdrawn:       {rnagov1.ReasonWithdrawn, codes.NotFound},
	naming.NotAnRNA:        {rnagov1.ReasonProteinCoding, codes.NotFound},
	naming.OtherGeneType:   {rnagov1.ReasonOtherGeneType, codes.NotFound},
	naming.SpreadsheetDate: {rnagov1.ReasonSpreadsheetDate, codes.InvalidArgument},
	naming.Invalid:         {rnagov1.ReasonInvalid, codes.InvalidArgument},
}

func unresolvedMessage(e *naming.Error) *rnagov1.UnresolvedName {
	return &rnagov1.UnresolvedName{Id: clip(e.Query), Reason: reasons[e.Reason].name, Message: e.Error(), Candidates: e.Candidates}
}

// statusOf converts the error of a call. An id that did not resolve is counted, and described in the details.
func (s *AnnotationService) statusOf(c converter, err error) *status.Status {
	if e, ok := errors.AsType[*naming.Error](err); ok {
		name := unresolvedMessage(e)
		s.OnUnresolved(name.Reason)
		info := &errdetails.ErrorInfo{Reason: name.Reason, Domain: "rnago", Metadata: map[string]string{"id": name.Id, "model_version": c.version()}}
		detailed, _ := status.New(reasons[e.Reason].code, name.Message).WithDetails(info, name) // its strings are UTF-8
		return detailed
	} else if e, ok := errors.AsType[*query.Error](err); ok {
		return status.New(causeCodes[e.Cause], e.Message)
	} else if known, ok := status.FromError(err); ok {
		return known
	}
	return status.FromContextError(err)
}
