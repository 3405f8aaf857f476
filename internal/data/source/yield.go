package source

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// defaultMaxUnknown is the share of a source's rows that may be lost to unknown names. Tables of a
// few releases ago lose up to 5%; name tables of the wrong release or kind lose more.
const defaultMaxUnknown = 0.15

func (f *File) countUnknown() {
	const mostNames = 1 << 16
	if _, counted := f.unknown[f.rowUnknown]; f.rowUnknown != "" && (counted || len(f.unknown) < mostNames) {
		f.unknown[strings.Clone(f.rowUnknown)]++
	}
}

// commonestUnknown lists the unknown names that cost most rows.
func (f *File) commonestUnknown() string {
	const listed = 5
	names := slices.SortedFunc(maps.Keys(f.unknown), func(a, b string) int { return cmp.Or(f.unknown[b]-f.unknown[a], cmp.Compare(a, b)) })
	names = names[:min(len(names), listed)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%.60q (%d)", name, f.unknown[name])
	}
	return "the commonest unknown names are " + strings.Join(names, ", ")
}

// checkYield fails if next to no row was used, or if too many were lost to unknown names.
func (f *File) checkYield() error {
	const fewRows = 10 // in a small file, so many may always be lost
	r := &f.report
	if r.Read == 0 {
		return fmt.Errorf("%s: the file has no rows of data", f.Path)
	}
	unknown, mapped := r.Dropped[UnknownName], r.Used+r.Dropped[Repeated]
	if r.Used == 0 || 19*mapped < unknown+r.Dropped[MissingName]+r.Dropped[UnknownTerm] {
		var why []string
		for _, reason := range r.Reasons() {
			why = append(why, fmt.Sprintf("%d: %s", r.Dropped[reason], reason))
		}
		if len(f.unknown) > 0 {
			why = append(why, f.commonestUnknown())
		}
		return fmt.Errorf("%s: %d of %d rows can be used (%s)", f.Path, r.Used, r.Read, strings.Join(append(why, r.Notes...), "; "))
	}
	named := unknown + mapped + r.Dropped[OtherGeneType] + r.Dropped[MiRNAGene] + r.Dropped[AmbiguousName]
	if share := float64(unknown) / float64(named); unknown > fewRows && share > cmp.Or(f.MaxUnknown, f.format.MaxUnknown, defaultMaxUnknown) {
		return fmt.Errorf("%s: %d of %d rows (%.0f%%) have a name that the name tables lack; %s; list name tables of this file's release, "+
			"or accept the loss with \"max_unknown: %.2g\" in its entry", f.Path, unknown, named, 100*share, f.commonestUnknown(), min(1, math.Ceil(20*share+0.5)/20))
	}
	return nil
}
