package query

import (
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"rnago/internal/data/naming"
)

const (
	// MaxIDs is the most ids that one list of a request may hold.
	MaxIDs = 100_000
	// MaxResolve is the most ids that ResolveNames takes at once.
	MaxResolve = 1000
	// maxUnresolved is the most unresolved ids of one list that a reply names.
	maxUnresolved = 1000
	maxTermQuery  = 1024
	// maxStrongPartners is twice what the best-studied miRNA has. Each is scored on its own.
	maxStrongPartners = 1000
)

// Clip returns a user's text as it is repeated in a reply: valid UTF-8, and no
// longer than the longest id.
func Clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), naming.MaxQuery)], "")
}

func invalid(format string, args ...any) error {
	return status.Errorf(codes.InvalidArgument, format, args...)
}

// count checks a field that limits a list: 0 means the default, and more than most means most.
func count(field string, asked int32, byDefault, most int) (int, error) {
	switch {
	case asked < 0:
		return 0, invalid("%s is %d; it cannot be negative", field, asked)
	case asked == 0:
		return byDefault, nil
	}
	return min(int(asked), most), nil
}

// share checks an optional field that must be from 0 to 1.
func share[F float32 | float64](field string, asked *F, byDefault F) (F, error) {
	switch {
	case asked == nil:
		return byDefault, nil
	case *asked >= 0 && *asked <= 1:
		return *asked, nil
	}
	return 0, invalid("%s is %v; it must be from 0 to 1", field, *asked)
}
