package server

import (
	"context"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/method"
	"rnago/internal/store/gate"
	"rnago/internal/train/child"
)

const maxRequestIDBytes = 128

type adminService struct {
	*VersionService
	operations *operations
	config     *Config
}

func (a *adminService) Retrain(ctx context.Context, request *rnagov1.RetrainRequest) (*longrunningpb.Operation, error) {
	if a.config.Trainer.Sources == "" {
		return nil, status.Error(codes.FailedPrecondition, "this server has no sources to train on; start it with --sources")
	}
	job, err := a.jobFor(request)
	if err != nil {
		return nil, err
	}
	return a.operations.start(ctx, request, job)
}

// jobFor takes paths and addresses from the configuration alone.
func (a *adminService) jobFor(request *rnagov1.RetrainRequest) (child.Job, error) {
	job := child.Job{Store: a.config.Store.Location(), Method: method.Default, Settings: method.DefaultSettings(), Policy: a.config.Policy}
	if len(request.GetRequestId()) > maxRequestIDBytes {
		return job, status.Errorf(codes.InvalidArgument, "request_id is over %d bytes", maxRequestIDBytes)
	}
	if request.GetMethod() != "" {
		job.Method = method.Name(request.GetMethod())
	}
	if _, ok := method.Lookup(job.Method); !ok {
		return job, status.Errorf(codes.InvalidArgument, "there is no method %.40q", job.Method)
	}
	switch request.GetPromotion() {
	case rnagov1.Promotion_PROMOTION_UNSPECIFIED:
	case rnagov1.Promotion_PROMOTION_GATED:
		job.Policy.Promotion = gate.Gated
	case rnagov1.Promotion_PROMOTION_ALWAYS:
		job.Policy.Promotion = gate.Always
	case rnagov1.Promotion_PROMOTION_NEVER:
		job.Policy.Promotion = gate.Never
	default:
		return job, status.Errorf(codes.InvalidArgument, "there is no promotion %d", request.GetPromotion())
	}
	err := applySettings(&job.Settings, request.GetSettings())
	return job, err
}

func applySettings(settings *method.Settings, asked *rnagov1.TrainingSettings) error {
	if asked == nil {
		return nil
	}
	if asked.Seed != nil {
		settings.Seed = asked.GetSeed()
	}
	for _, bounded := range []struct {
		name      string
		value     *int32
		low, high int32
		set       func(int)
	}{
		{"dimensions", asked.Dimensions, 8, 1024, settings.SetDimensions},
		{"neighbors", asked.Neighbors, 1, 500, func(n int) { settings.Network.Neighbors = n }},
		{"walks", asked.Walks, 1, 200, func(n int) { settings.Walk.Walks = n }},
		{"walk_length", asked.WalkLength, 2, 200, func(n int) { settings.Walk.Length = n }},
		{"window", asked.Window, 1, 32, func(n int) { settings.Walk.Window = n }},
	} {
		if bounded.value == nil {
			continue
		}
		if *bounded.value < bounded.low || *bounded.value > bounded.high {
			return status.Errorf(codes.InvalidArgument, "settings.%s must be from %d to %d", bounded.name, bounded.low, bounded.high)
		}
		bounded.set(int(*bounded.value))
	}
	return nil
}
