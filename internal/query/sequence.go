package query

import (
	"cmp"
	"errors"
	"strings"

	"rnago/internal/data/naming"
)

// AnnotateSequence answers an id that did not resolve because it is the sequence
// of a new miRNA with a known seed. It returns any other failure as it is.
func (e *Engine) AnnotateSequence(failure error, selected Selection) (Annotation, error) {
	unknown, ok := errors.AsType[*naming.Error](failure)
	if !ok || unknown.NewSequence == "" {
		return Annotation{}, failure
	}
	name := strings.TrimSpace(unknown.Query[:max(strings.LastIndexByte(unknown.Query, '|'), 0)])
	seed := unknown.NewSequence.Seed()
	a, ok := e.AnnotateSeed(cmp.Or(name, "new-miRNA"), seed, selected)
	if !ok {
		return a, &naming.Error{Query: unknown.Query, Reason: naming.NotFound, Detail: "a new miRNA with the seed of " + e.model.Names.Name(e.model.Names.WithSeed(seed)[0]) +
			", but this model has no target evidence for that seed, so its targets are needed: annotate it as a new RNA, with them"}
	}
	a.Notice = joinNotices("a new miRNA: its counts of targets and its scores are those of the known one with its seed", a.Notice)
	return a, nil
}
