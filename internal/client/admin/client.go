// Package admin is the command line's side of AdminService.
package admin

import (
	"context"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/progress"
	"rnago/internal/store/gate"
)

// A Client calls both services of the admin listener.
type Client struct {
	rnagov1.AdminServiceClient
	longrunningpb.OperationsClient
}

// NewClient returns a client that uses conn.
func NewClient(conn grpc.ClientConnInterface) Client {
	return Client{rnagov1.NewAdminServiceClient(conn), longrunningpb.NewOperationsClient(conn)}
}

// AllVersions joins the pages of ListVersions.
func (c Client) AllVersions(ctx context.Context) (*rnagov1.ListVersionsResponse, error) {
	all := new(rnagov1.ListVersionsResponse)
	for more := true; more; more = all.NextPageToken != "" {
		page, err := c.ListVersions(ctx, &rnagov1.ListVersionsRequest{PageToken: all.NextPageToken})
		if err != nil {
			return nil, err
		}
		all.Versions, all.NextPageToken = append(all.Versions, page.GetVersions()...), page.GetNextPageToken()
	}
	return all, nil
}

// AllOperations joins the pages of ListOperations.
func (c Client) AllOperations(ctx context.Context) (*longrunningpb.ListOperationsResponse, error) {
	all := new(longrunningpb.ListOperationsResponse)
	for more := true; more; more = all.NextPageToken != "" {
		page, err := c.ListOperations(ctx, &longrunningpb.ListOperationsRequest{PageToken: all.NextPageToken})
		if err != nil {
			return nil, err
		}
		all.Operations, all.NextPageToken = append(all.Operations, page.GetOperations()...), page.GetNextPageToken()
	}
	return all, nil
}

// Await waits for a retraining and shows its progress. Ending ctx leaves it running.
func (c Client) Await(ctx context.Context, name string) (gate.Verdict, error) {
	var shown mirror
	defer shown.end()
	for {
		operation, err := c.WaitOperation(ctx, &longrunningpb.WaitOperationRequest{Name: name, Timeout: durationpb.New(time.Second)})
		if err != nil {
			return gate.Verdict{}, err
		}
		if operation.GetDone() {
			return outcome(operation)
		}
		shown.update(ctx, metadataOf(operation))
	}
}

// metadataOf returns empty metadata for a damaged record.
func metadataOf(operation *longrunningpb.Operation) *rnagov1.RetrainMetadata {
	metadata := new(rnagov1.RetrainMetadata)
	_ = operation.GetMetadata().UnmarshalTo(metadata)
	return metadata
}

func outcome(done *longrunningpb.Operation) (gate.Verdict, error) {
	if done.GetError() != nil {
		return gate.Verdict{}, status.ErrorProto(done.GetError())
	}
	var response rnagov1.RetrainResponse
	err := done.GetResponse().UnmarshalTo(&response)
	return gate.Verdict{Version: response.GetVersion(), Promoted: response.GetPromoted(), Reason: response.GetReason(), Table: response.GetTable()}, err
}

// A mirror repeats a remote operation's stages to the local listener.
type mirror struct {
	stage progress.Stage
	last  *rnagov1.RetrainMetadata
}

func (m *mirror) update(ctx context.Context, now *rnagov1.RetrainMetadata) {
	if m.last == nil || now.GetStage() != m.last.GetStage() || now.GetStepsDone() < m.last.GetStepsDone() {
		m.end()
		m.stage, m.last = progress.Begin(ctx, now.GetStage(), int(now.GetStepsTotal())), nil
	}
	m.stage.Add(now.GetStepsDone() - m.last.GetStepsDone())
	m.last = now
}

func (m *mirror) end() {
	if m.stage != nil {
		m.stage.End()
	}
}
