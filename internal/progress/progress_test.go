package progress

import (
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
)

func TestLogWritesNoLinePerStep(t *testing.T) {
	core, logs := observer.New(zap.InfoLevel)
	stage := Begin(With(t.Context(), Log{zap.New(core)}), "walking", 1000)
	for range 1000 {
		stage.Add(1)
	}
	stage.End()
	if got := logs.FilterField(zap.String("stage", "walking")).Len(); got != 2 {
		t.Errorf("logged %d lines, want the beginning and the end", got)
	}
}

func TestBarsShowTheStageAndItsCompletion(t *testing.T) {
	var terminal strings.Builder
	stage := Begin(With(t.Context(), Bars{&terminal}), "walking", 4)
	stage.Add(4)
	stage.End()
	if got := terminal.String(); !strings.Contains(got, "walking") || !strings.Contains(got, "100%") {
		t.Errorf("drew %q", got)
	}
}
