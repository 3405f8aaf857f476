package server

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/model"
	"rnago/internal/store"
)

// DefaultKeep is how many versions pruning keeps besides the current one, unless told.
const DefaultKeep = 3

const (
	defaultAdminPageSize = 100
	maxAdminPageSize     = 1000
)

// VersionService is the part of AdminService that needs only a store.
type VersionService struct {
	rnagov1.UnimplementedAdminServiceServer
	store    *store.Store
	onChange func()
}

// NewVersionService returns a service that calls onChange after it changes the current version.
func NewVersionService(st *store.Store, onChange func()) *VersionService {
	return &VersionService{store: st, onChange: onChange}
}

// ListVersions implements AdminService.
func (v *VersionService) ListVersions(ctx context.Context, request *rnagov1.ListVersionsRequest) (*rnagov1.ListVersionsResponse, error) {
	manifest, err := v.store.Manifest(ctx)
	if err != nil {
		return nil, storeStatus(err)
	}
	slices.Reverse(manifest.Versions)
	entries, next, err := adminPage(manifest.Versions, func(e store.Entry) string { return e.Version }, request)
	if err != nil {
		return nil, err
	}
	return &rnagov1.ListVersionsResponse{Versions: describeVersions(entries, manifest.Current), NextPageToken: next}, nil
}

// PromoteVersion implements AdminService.
func (v *VersionService) PromoteVersion(ctx context.Context, request *rnagov1.PromoteVersionRequest) (*rnagov1.ModelVersion, error) {
	if request.GetVersion() == "" {
		return nil, status.Error(codes.InvalidArgument, "version is required")
	}
	return v.changed(v.store.Promote(ctx, request.GetVersion()))
}

// RollbackVersion implements AdminService.
func (v *VersionService) RollbackVersion(ctx context.Context, _ *rnagov1.RollbackVersionRequest) (*rnagov1.ModelVersion, error) {
	return v.changed(v.store.Rollback(ctx))
}

func (v *VersionService) changed(current store.Entry, err error) (*rnagov1.ModelVersion, error) {
	if err != nil {
		return nil, storeStatus(err)
	}
	v.onChange()
	return describeVersions([]store.Entry{current}, current.Version)[0], nil
}

// PruneVersions implements AdminService.
func (v *VersionService) PruneVersions(ctx context.Context, request *rnagov1.PruneVersionsRequest) (*rnagov1.PruneVersionsResponse, error) {
	keep := DefaultKeep
	if request.Keep != nil {
		keep = int(request.GetKeep())
	}
	if keep < 0 {
		return nil, status.Error(codes.InvalidArgument, "keep is negative")
	}
	pruned, err := v.store.Prune(ctx, keep)
	if err != nil {
		return nil, storeStatus(err)
	}
	return &rnagov1.PruneVersionsResponse{Versions: describeVersions(pruned, "")}, nil
}

func describeVersions(entries []store.Entry, current string) []*rnagov1.ModelVersion {
	versions := make([]*rnagov1.ModelVersion, len(entries))
	for i, e := range entries {
		versions[i] = &rnagov1.ModelVersion{
			Version: e.Version, Current: e.Version == current, Method: e.Method,
			CreateTime: timestamppb.New(e.Created), SizeBytes: e.Size, Note: e.Note,
		}
	}
	return versions
}

type pageRequest interface {
	GetPageSize() int32
	GetPageToken() string
}

// adminPage cuts a page from items. A token is the key of its page's first
// item, so that additions at the front do not shift later pages.
func adminPage[T any](items []T, key func(T) string, request pageRequest) (page []T, next string, err error) {
	size := min(int(request.GetPageSize()), maxAdminPageSize)
	if size < 0 {
		return nil, "", status.Error(codes.InvalidArgument, "page_size is negative")
	} else if size == 0 {
		size = defaultAdminPageSize
	}
	if token := request.GetPageToken(); token != "" {
		start := slices.IndexFunc(items, func(item T) bool { return key(item) == token })
		if start < 0 {
			return nil, "", status.Error(codes.InvalidArgument, "page_token is not valid, or no longer")
		}
		items = items[start:]
	}
	if len(items) > size {
		return items[:size], key(items[size]), nil
	}
	return items, "", nil
}

func storeStatus(err error) error {
	code := codes.Unavailable
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return status.FromContextError(err).Err()
	case errors.Is(err, store.ErrUnknownVersion):
		code = codes.NotFound
	case errors.Is(err, store.ErrEmpty), errors.Is(err, store.ErrNoEarlier), errors.Is(err, model.ErrNewerFormat):
		code = codes.FailedPrecondition
	case errors.Is(err, model.ErrCorrupt), errors.Is(err, fs.ErrNotExist):
		code = codes.DataLoss
	}
	return status.Error(code, err.Error())
}
