// Package gate publishes a model to a store, and promotes it only if it is
// not clearly worse than the current one.
package gate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"rnago/internal/model"
	"rnago/internal/progress"
	"rnago/internal/store"
)

// A Verdict says what became of a model.
type Verdict struct {
	Version  string
	Promoted bool
	Reason   string
}

func (v Verdict) String() string {
	if v.Promoted {
		return fmt.Sprintf("Model %s is now current: %s.", v.Version, v.Reason)
	}
	return fmt.Sprintf("Model %s was kept but not promoted: %s.", v.Version, v.Reason)
}

// Publish adds a model to the store and promotes it if the policy allows. It
// replaces only the model that it was compared with: if another writer comes
// between, it is judged again.
func Publish(ctx context.Context, st *store.Store, candidate *model.Model, policy Policy) (Verdict, error) {
	if err := policy.Validate(); err != nil {
		return Verdict{}, err
	}
	defer progress.Begin(ctx, "publishing", 0).End()
	for {
		current, err := st.Find(ctx, "")
		if err != nil && !errors.Is(err, store.ErrEmpty) {
			return Verdict{}, err
		}
		verdict := Verdict{Version: candidate.Info.Version}
		if verdict.Promoted, verdict.Reason, err = policy.judge(ctx, st, current, candidate); err != nil {
			return Verdict{}, err
		}
		err = st.Add(ctx, candidate, store.Addition{Promote: verdict.Promoted, Replaces: current.Version, Note: verdict.Reason})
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
	err = st.Add(ctx, m, store.Addition{Promote: true, Note: firstModel})
	if errors.Is(err, store.ErrSuperseded) {
		return false, nil
	}
	return err == nil, err
}

const firstModel = "the store had no current model"

func (p Policy) judge(ctx context.Context, st *store.Store, current store.Entry, candidate *model.Model) (promote bool, reason string, err error) {
	switch {
	case current.Version == candidate.Info.Version:
		return true, "it already was", nil
	case p.Promotion == Never:
		return false, "promotion was set to never", nil
	case current.Version == "":
		return true, firstModel, nil
	case p.Promotion == Always:
		return true, "promotion was set to always", nil
	}
	incumbent, err := st.LoadEntry(ctx, current)
	if errors.Is(err, model.ErrCorrupt) || errors.Is(err, model.ErrNewerFormat) || errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Sprintf("it cannot be compared with the current model: %v", err), nil
	} else if err != nil {
		return false, "", err
	}
	// Each kind on its own, or the many lncRNAs would hide a truncated file of miRNA targets.
	for _, kind := range []struct {
		name        string
		before, now int
	}{{"miRNAs", incumbent.Info.MiRNAs, candidate.Info.MiRNAs}, {"lncRNAs", incumbent.Info.LncRNAs, candidate.Info.LncRNAs}} {
		if lost := float64(kind.before-kind.now) / float64(kind.before); reaches(lost, p.RNALoss) {
			return false, fmt.Sprintf("it lost %.1f%% of the %s (%d against %d in %s); a source may be truncated",
				100*lost, kind.name, kind.now, kind.before, current.Version), nil
		}
	}
	c, err := compare(ctx, incumbent, candidate)
	if err != nil {
		return false, "", err
	} else if c.cases == 0 {
		return true, "it kept its RNAs, and there are no curated RNAs to compare accuracy on", nil
	}
	reason = fmt.Sprintf("its Fmax is %.3f against %.3f for %s, on %d %s", c.candidate, c.incumbent, current.Version, c.cases, c.basis)
	return !reaches(c.incumbent-c.candidate, p.FmaxDrop), reason, nil
}

// reaches reports whether there is a loss and it is the limit or more, rounding aside.
func reaches(loss, limit float64) bool { return loss > 0 && loss >= limit-1e-9 }
