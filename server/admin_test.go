package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/grpc/codes"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/client/admin"
	"rnago/internal/testkit/trainingtest"
	"rnago/internal/train/child"
	"rnago/server"
)

// adminConfig trains for real, at normal priority so that other tests cannot starve it.
func adminConfig(t *testing.T) server.Config {
	config := configFor(t)
	config.Admin.Token = tokenFile(t, "secret")
	config.Trainer = child.Config{Command: []string{os.Args[0], trainArgument}, Sources: trainingtest.Sources(t), NormalPriority: true}
	return config
}

func startAdmin(t *testing.T, config server.Config) (*fixture, admin.Client) {
	f := startReady(t, config)
	return f, admin.NewClient(f.dial(f.Admin, client.Options{TokenFile: config.Admin.Token}))
}

func retrain(t *testing.T, c admin.Client, request *rnagov1.RetrainRequest) (name string) {
	t.Helper()
	operation, err := c.Retrain(t.Context(), request)
	must(t, err)
	return operation.GetName()
}

func TestRetrainPromoteRollBackAndPrune(t *testing.T) {
	ctx, config := t.Context(), adminConfig(t)
	f, c := startAdmin(t, config)
	request := &rnagov1.RetrainRequest{
		RequestId: "nightly/1", Promotion: rnagov1.Promotion_PROMOTION_NEVER,
		Settings: &rnagov1.TrainingSettings{Seed: new(uint64(7)), Dimensions: new(int32(8))},
	}
	name := retrain(t, c, request)
	verdict, err := c.Await(ctx, name)
	if err != nil || verdict.Promoted {
		t.Fatalf("%v, %v", verdict, err)
	}
	f.awaitMetric(`rnago_retrains_total{result="held"}`, 1)
	if m, err := config.Store.LoadVersion(ctx, verdict.Version); err != nil || m.Info.Seed != 7 {
		t.Fatalf("the settings did not reach the model: %v", err)
	}

	f.stop()
	f, c = startAdmin(t, config)
	if again, err := c.Await(ctx, retrain(t, c, request)); again != verdict {
		t.Errorf("a retry after a restart gave %v, %v", again, err)
	}
	_, err = c.Retrain(ctx, &rnagov1.RetrainRequest{RequestId: request.GetRequestId()})
	wantCode(t, "another request with that id", err, codes.AlreadyExists)
	first, err := c.ListVersions(ctx, &rnagov1.ListVersionsRequest{PageSize: 1})
	must(t, err)
	second, err := c.ListVersions(ctx, &rnagov1.ListVersionsRequest{PageToken: first.GetNextPageToken()})
	if err != nil || first.GetVersions()[0].GetVersion() != verdict.Version || len(second.GetVersions()) != 1 || !second.GetVersions()[0].GetCurrent() {
		t.Errorf("listed %v and %v, %v", first, second, err)
	}

	_, err = c.PromoteVersion(ctx, &rnagov1.PromoteVersionRequest{Version: verdict.Version})
	must(t, err)
	f.awaitVersion(verdict.Version)
	_, err = c.RollbackVersion(ctx, new(rnagov1.RollbackVersionRequest))
	must(t, err)
	f.awaitVersion(versionNumber(1))
	_, err = c.RollbackVersion(ctx, new(rnagov1.RollbackVersionRequest))
	wantCode(t, "a rollback past the first", err, codes.FailedPrecondition)
	_, err = c.PruneVersions(ctx, &rnagov1.PruneVersionsRequest{Keep: new(int32(0))})
	must(t, err)
	_, err = c.PromoteVersion(ctx, &rnagov1.PromoteVersionRequest{Version: verdict.Version})
	wantCode(t, "a pruned version", err, codes.NotFound)
}

func TestOneRetrainingAtATimeUntilCancelled(t *testing.T) {
	ctx, config := t.Context(), adminConfig(t)
	f, c := startAdmin(t, config)
	long := &rnagov1.RetrainRequest{RequestId: "long", Method: "pmirgo", Settings: &rnagov1.TrainingSettings{
		Walks: new(int32(200)), WalkLength: new(int32(200)), Window: new(int32(32)), Dimensions: new(int32(1024)),
	}}
	name := retrain(t, c, long)
	eventually(t, "progress", func() bool {
		operation, _ := c.GetOperation(ctx, &longrunningpb.GetOperationRequest{Name: name})
		var metadata rnagov1.RetrainMetadata
		return operation.GetMetadata().UnmarshalTo(&metadata) == nil && metadata.GetStepsDone() > 0
	})
	if retrain(t, c, long) != name {
		t.Error("a retry began another operation")
	}
	_, err := c.Retrain(ctx, new(rnagov1.RetrainRequest))
	wantCode(t, "a second retraining", err, codes.Aborted)
	_, err = c.CancelOperation(ctx, &longrunningpb.CancelOperationRequest{Name: name})
	must(t, err)
	_, err = c.Await(ctx, name)
	wantCode(t, "the cancelled one", err, codes.Canceled)

	long.RequestId = "cut off"
	name = retrain(t, c, long)
	f.stop()
	_, c = startAdmin(t, config)
	_, err = c.Await(ctx, name)
	wantCode(t, "one cut off by a shutdown", err, codes.Aborted)
	must(t, os.Remove(filepath.Join(config.Store.Location(), name+".ended.json")))
	_, err = c.Await(ctx, name)
	wantCode(t, "one whose server was killed", err, codes.Aborted)
	if all, err := c.AllOperations(ctx); len(all.GetOperations()) != 2 {
		t.Errorf("listed %v, %v", all, err)
	}
}

func TestFailedTrainingLeavesServingAlone(t *testing.T) {
	for want, change := range map[string]func(*child.Config){
		"signal: killed": func(c *child.Config) { c.Command = []string{"sh", "-c", "kill -9 $$"} },
		"missing.yaml":   func(c *child.Config) { c.Sources = "missing.yaml" },
	} {
		config := adminConfig(t)
		change(&config.Trainer)
		f, c := startAdmin(t, config)
		if _, err := c.Await(t.Context(), retrain(t, c, new(rnagov1.RetrainRequest))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		f.awaitMetric(`rnago_retrains_total{result="failed"}`, 1)
		f.awaitVersion(versionNumber(1))
	}
}

func TestAdminRequestsAreBounded(t *testing.T) {
	_, c := startAdmin(t, adminConfig(t))
	for _, request := range []*rnagov1.RetrainRequest{
		{Method: "../method"}, {RequestId: strings.Repeat("x", 129)}, {Promotion: 9},
		{Settings: &rnagov1.TrainingSettings{Dimensions: new(int32(1 << 20))}}, {Settings: &rnagov1.TrainingSettings{Walks: new(int32(0))}},
	} {
		_, err := c.Retrain(t.Context(), request)
		wantCode(t, request.String(), err, codes.InvalidArgument)
	}
	_, err := c.GetOperation(t.Context(), &longrunningpb.GetOperationRequest{Name: "operations/../manifests/0000000001"})
	wantCode(t, "a path for a name", err, codes.NotFound)
}
