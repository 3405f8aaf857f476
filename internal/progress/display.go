package progress

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"go.uber.org/zap"
)

// Bars draws each stage as a progress bar on a terminal.
type Bars struct{ Terminal io.Writer }

// Begin implements [Listener].
func (b Bars) Begin(name string, total int64) Stage {
	if total == 0 {
		total = -1 // a spinner
	}
	return bar{b.Terminal, progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(b.Terminal),
		progressbar.OptionSetDescription(name),
		progressbar.OptionSetWidth(24),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionShowElapsedTimeOnFinish(),
		progressbar.OptionSetRenderBlankState(true),
	)}
}

// A bar ignores write errors: a broken terminal must not stop the job.
type bar struct {
	terminal io.Writer
	drawn    *progressbar.ProgressBar
}

func (b bar) Add(steps int64) { _ = b.drawn.Add64(steps) }

func (b bar) End() {
	_ = b.drawn.Exit()
	_, _ = io.WriteString(b.terminal, "\n")
}

// Log writes a line when a stage begins and ends, and every ten seconds between.
type Log struct{ Logger *zap.Logger }

const logInterval = 10 * time.Second

// Begin implements [Listener].
func (l Log) Begin(name string, total int64) Stage {
	s := &loggedStage{logger: l.Logger.With(zap.String("stage", name)), total: total, Pace: NewPace(logInterval)}
	s.logger.Info("stage began")
	return s
}

type loggedStage struct {
	*Pace
	logger *zap.Logger
	total  int64
}

func (s *loggedStage) Add(steps int64) {
	if s.Advance(steps) {
		s.logger.Info("stage running", zap.Int64("done", s.Done()), zap.Int64("total", s.total))
	}
}

func (s *loggedStage) End() {
	s.logger.Info("stage ended", zap.Duration("took", s.Elapsed().Round(time.Millisecond)))
}
