package child

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"rnago/internal/progress"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/internal/train"
)

const reportInterval = 250 * time.Millisecond

// Work is the child's side of [Config.Run]. It fails only if it cannot talk to its parent.
func Work(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	var o order
	if err := json.NewDecoder(stdin).Decode(&o); err != nil {
		return fmt.Errorf("reading the job: %w", err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, stdin)
		cancel()
	}()
	events := &reporter{encoder: json.NewEncoder(stdout)}
	verdict, err := o.do(progress.With(ctx, events))
	if err != nil {
		return events.send(event{Error: err.Error()})
	}
	return events.send(event{Verdict: &verdict})
}

func (o order) do(ctx context.Context) (gate.Verdict, error) {
	volunteerForOOMKiller()
	if !o.Config.NormalPriority {
		if err := lowerPriority(); err != nil {
			return gate.Verdict{}, fmt.Errorf("lowering the priority of training: %w", err)
		}
	}
	st, err := store.Open(ctx, o.Job.Store)
	if err != nil {
		return gate.Verdict{}, err
	}
	defer st.Close()
	trained, err := train.Train(ctx, o.Config.Sources, o.Job.Method, o.Job.Settings)
	if err != nil {
		return gate.Verdict{}, err
	}
	return gate.Publish(ctx, st, trained, o.Job.Policy)
}

// A reporter sends progress to the parent.
type reporter struct {
	mu      sync.Mutex
	encoder *json.Encoder
}

func (r *reporter) send(e event) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.encoder.Encode(e)
}

func (r *reporter) Begin(name string, total int64) progress.Stage {
	s := &stage{reporter: r, name: name, total: total, Pace: progress.NewPace(reportInterval)}
	s.report()
	return s
}

type stage struct {
	*reporter
	*progress.Pace
	name  string
	total int64
}

func (s *stage) Add(steps int64) {
	if s.Advance(steps) {
		s.report()
	}
}

func (s *stage) End() { s.report() }

// report ignores errors: if the parent is gone, the job is being cancelled.
func (s *stage) report() { _ = s.send(event{Progress: &Progress{s.name, s.Done(), s.total}}) }
