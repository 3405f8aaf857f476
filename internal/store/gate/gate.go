// Package gate publishes a model to a store, and promotes it only if its sources,
// contents, accuracy and lists are not clearly worse than the current one's.
package gate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"rnago/internal/model"
	"rnago/internal/progress"
	"rnago/internal/store"
)

// A Verdict says what became of a model.
type Verdict struct {
	Version  string
	Promoted bool
	Reason   string // one line
	Table    string // the comparison with the current model, if there was one
}

// Summary is the verdict in one sentence.
func (v Verdict) Summary() string {
	if v.Promoted {
		return fmt.Sprintf("Model %s is now current: %s.", v.Version, v.Reason)
	}
	return fmt.Sprintf("Model %s was kept but not promoted: %s.", v.Version, v.Reason)
}

// String is the table, if there is one, above the summary.
func (v Verdict) String() string { return strings.TrimPrefix(v.Table+"\n"+v.Summary(), "\n") }

// Publish adds a model to the store and promotes it if the policy allows. It judges the model as read back
// from its file. It replaces only the model that it compared with: if another writer comes between, it judges again.
func Publish(ctx context.Context, st *store.Store, m *model.Model, policy Policy) (Verdict, error) {
	if err := policy.Validate(); err != nil {
		return Verdict{}, err
	}
	defer progress.Begin(ctx, "publishing", 0).End()
	file, err := store.NewFile(m)
	if err != nil {
		return Verdict{}, err
	}
	for {
		current, err := st.Find(ctx, "")
		if err != nil && !errors.Is(err, store.ErrEmpty) {
			return Verdict{}, err
		}
		verdict, err := policy.judge(ctx, st, current, file.Model())
		if err != nil {
			return Verdict{}, err
		}
		verdict.Version = m.Info.Version
		err = st.Add(ctx, file, store.Addition{Promote: verdict.Promoted, Replaces: current.Version, Note: verdict.Reason})
		if !errors.Is(err, store.ErrSuperseded) {
			return verdict, err
		}
	}
}

// Seed makes a model current if the store has no current one, and otherwise changes nothing.
func Seed(ctx context.Context, st *store.Store, m *model.Model) (seeded bool, err error) {
	if _, err := st.Find(ctx, ""); !errors.Is(err, store.ErrEmpty) {
		return false, err
	}
	file, err := store.NewFile(m)
	if err != nil {
		return false, err
	}
	err = st.Add(ctx, file, store.Addition{Promote: true, Note: firstModel})
	if errors.Is(err, store.ErrSuperseded) {
		return false, nil
	}
	return err == nil, err
}

const firstModel = "the store had no current model"

func (p Policy) judge(ctx context.Context, st *store.Store, entry store.Entry, candidate *model.Model) (Verdict, error) {
	switch {
	case entry.Version == candidate.Info.Version:
		return Verdict{Promoted: true, Reason: "it already was"}, nil
	case p.Promotion == Never:
		return Verdict{Reason: "promotion was set to never"}, nil
	case entry.Version == "":
		return Verdict{Promoted: true, Reason: firstModel}, nil
	case p.Promotion == Always:
		return Verdict{Promoted: true, Reason: "promotion was set to always"}, nil
	}
	current, err := st.LoadEntry(ctx, entry)
	if errors.Is(err, model.ErrCorrupt) || errors.Is(err, model.ErrNewerFormat) || errors.Is(err, fs.ErrNotExist) {
		return Verdict{Reason: fmt.Sprintf("it cannot be compared with the current model: %v", err)}, nil
	} else if err != nil {
		return Verdict{}, err
	}
	return p.compare(current, candidate), nil
}

func (p Policy) compare(current, candidate *model.Model) Verdict {
	sources := p.CompareSources(current.Info.Sources, candidate.Info.Sources)
	table := slices.Concat(sources, p.compareContents(current, candidate), p.compareAccuracy(current, candidate), p.compareLists(current, candidate))
	v := Verdict{Reason: table.Faults(), Table: table.String()}
	if v.Reason == "" {
		v.Promoted, v.Reason = true, "it passed every comparison with "+current.Info.Version
	} else if changed := changedSources(current.Info.Sources, candidate.Info.Sources); len(changed) > 0 && sources.Faults() == "" {
		v.Reason += "; changed sources: " + brief(changed, 4, ", ")
	}
	return v
}
