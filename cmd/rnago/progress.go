package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"golang.org/x/term"

	"rnago/internal/progress"
)

// withProgress returns the command's context, set to show progress on
// standard error: as bars on a terminal, as log lines otherwise.
func withProgress(cmd *cobra.Command) context.Context {
	stderr := cmd.ErrOrStderr()
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return progress.With(cmd.Context(), progress.Bars{Terminal: file})
	}
	encoder := zapcore.NewJSONEncoder(zap.NewProductionEncoderConfig())
	logger := zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(stderr)), zap.InfoLevel))
	return progress.With(cmd.Context(), progress.Log{Logger: logger})
}
