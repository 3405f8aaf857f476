// Package child trains and publishes a model in a child process, so that its
// crash, memory or hunger for CPU cannot take a server down.
//
// The parent writes a [Job] to the child's standard input as JSON and reads
// events from its standard output. The end of that input cancels the job, so a
// child also stops when its parent is killed.
package child

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"rnago/internal/method"
	"rnago/internal/store/gate"
)

// killAfter is how long a cancelled child has to stop by itself.
const killAfter = 5 * time.Second

// ErrCrashed marks a child that ended without saying how its job went.
var ErrCrashed = errors.New("the training process died")

// Config says how children are started.
type Config struct {
	// Command is a program, with arguments, that calls [Work].
	Command []string
	// Sources is the path of the sources file.
	Sources string
	// NormalPriority lets training compete with serving for the CPU.
	NormalPriority bool
}

// A Job is one model to train and publish.
type Job struct {
	Store    string
	Method   method.Name
	Settings method.Settings
	Policy   gate.Policy
}

// Progress says how far a job's present stage is. Total is 0 if unknown.
type Progress struct {
	Stage       string
	Done, Total int64
}

type order struct {
	Config Config
	Job    Job
}

// An event has one field set. A verdict or an error is the last.
type event struct {
	Progress *Progress     `json:",omitempty"`
	Verdict  *gate.Verdict `json:",omitempty"`
	Error    string        `json:",omitempty"`
}

// Run does a job in a child process and waits for it, passing on its progress.
func (c Config) Run(ctx context.Context, job Job, report func(Progress)) (gate.Verdict, error) {
	child := exec.CommandContext(ctx, c.Command[0], c.Command[1:]...)
	var stderr head
	child.Stderr = &stderr
	stdin, err := child.StdinPipe()
	if err != nil {
		return gate.Verdict{}, err
	}
	stdout, err := child.StdoutPipe()
	if err != nil {
		return gate.Verdict{}, err
	}
	child.Cancel, child.WaitDelay = stdin.Close, killAfter
	if err := child.Start(); err != nil {
		return gate.Verdict{}, err
	}
	if json.NewEncoder(stdin).Encode(order{c, job}) != nil {
		_ = stdin.Close() // the child fails, and says why
	}

	var last event
	for events := json.NewDecoder(stdout); last.Verdict == nil && last.Error == ""; {
		if last = (event{}); events.Decode(&last) != nil {
			break
		}
		if last.Progress != nil {
			report(*last.Progress)
		}
	}
	_, _ = stdin.Close(), stdout.Close()
	_ = child.Wait() // the last event says more than the exit status
	switch {
	case last.Verdict != nil:
		return *last.Verdict, nil
	case last.Error != "":
		return gate.Verdict{}, errors.New(last.Error)
	default:
		return gate.Verdict{}, fmt.Errorf("%w: %s", ErrCrashed, strings.TrimSpace(fmt.Sprintln(child.ProcessState, strings.ToValidUTF8(string(stderr), ""))))
	}
}

// head keeps the start of what is written to it, where a Go crash gives its cause.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const limit = 2 << 10
	*h = append(*h, p[:min(len(p), limit-len(*h))]...)
	return len(p), nil
}
