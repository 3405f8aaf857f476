package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"rnago/internal/model/starter"
)

// release is set by scripts/release.
var release string

// version falls back on what Go recorded: the git tag, or else the commit and its date.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && release == "" {
		return build.Main.Version
	}
	return release
}

// addVersionFlag adds --version. Cobra's own would open the starter before every command.
func addVersionFlag(root *cobra.Command) {
	asked := root.Flags().Bool("version", false, "print the versions of the program and of its starter model")
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if !*asked {
			return cmd.Help()
		}
		m, err := starter.Model()
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "rnago %s (%s, %s/%s)\nstarter model %s (GO %s)\n",
			version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, m.Info.Version, m.Info.GORelease)
		return err
	}
}
