package server

import (
	"math"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/query"
)

// clip returns a user's text as it is repeated in a reply: valid UTF-8, and no
// longer than the longest id.
func clip(text string) string {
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

func parseKind(asked rnagov1.Kind) (naming.Kind, error) {
	for kind, message := range kindMessages {
		if message == asked {
			return kind, nil
		}
	}
	return 0, invalid("kind is %v; it must be KIND_MIRNA or KIND_LNCRNA", asked)
}

func parseAspects(asked []rnagov1.Aspect) (query.Aspects, error) {
	if len(asked) == 0 {
		return query.AllAspects, nil
	}
	var set query.Aspects
	for _, message := range asked {
		aspect := slices.Index(aspectMessages[:], message)
		if aspect < 0 {
			return 0, invalid("aspects holds %v, which is not an aspect of GO", message)
		}
		set |= 1 << aspect
	}
	return set, nil
}

func parseSelection(aspects []rnagov1.Aspect, minScore *float32, limit int32, all bool, ancestors *bool) (s query.Selection, err error) {
	s = query.DefaultSelection
	if all {
		s.All, s.Ancestors = true, true
	}
	if ancestors != nil {
		s.Ancestors = *ancestors
	}
	if s.Aspects, err = parseAspects(aspects); err != nil {
		return s, err
	}
	if s.MinScore, err = share("min_score", minScore, s.MinScore); err != nil {
		return s, err
	}
	s.Limit, err = count("limit", limit, s.Limit, math.MaxInt32)
	return s, err
}

// checkLength checks a field that lists ids.
func checkLength(field string, ids []string) error {
	if len(ids) > rnagov1.MaxIDs {
		return invalid("%s holds %d ids; the limit is %d", field, len(ids), rnagov1.MaxIDs)
	}
	return nil
}
