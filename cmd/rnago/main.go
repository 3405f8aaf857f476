// Command rnago predicts Gene Ontology terms for human miRNAs and lncRNAs.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// commands holds a constructor for each subcommand; each file adds its own.
var commands []func() *cobra.Command

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "rnago",
		Short:         "Predict Gene Ontology terms for human miRNAs and lncRNAs",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addVersionFlag(root)
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	return root
}

// newGroup returns a command that only holds others, and fails on a misspelled one.
func newGroup(name, short string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return refuseEmpty(cmd.Flags()) },
		RunE:              func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "rnago:", err)
		os.Exit(1)
	}
}
