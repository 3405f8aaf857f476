package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"rnago/internal/data/naming"
	"rnago/internal/method/scoring"
	"rnago/internal/model"
	"rnago/internal/model/export"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	vectors := newExportSubcommand(&cobra.Command{
		Use:   "vectors [ID...]",
		Short: "Print an embedding in word2vec's text format",
	}, func(cmd *cobra.Command, ids []string, m *model.Model, space *scoring.FeatureSpace) error {
		nodes, err := export.Select(space, m.Names, ids)
		if err != nil {
			return err
		}
		return export.WriteWord2Vec(cmd.OutOrStdout(), space, m.Names, nodes)
	})

	svm := newExportSubcommand(&cobra.Command{
		Use:   "svm TERM",
		Short: "Print a term's SVM in LIBSVM's model format",
		Args:  cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, args []string, m *model.Model, space *scoring.FeatureSpace) error {
		return export.WriteSVM(cmd.OutOrStdout(), space, m.Ontology, args[0])
	})

	export := newGroup("export", "Print a model's vectors or SVMs for other programs")
	export.AddCommand(vectors, svm)
	return export
}

// newExportSubcommand completes cmd with the flags that choose a model and one of its feature spaces.
func newExportSubcommand(cmd *cobra.Command, write func(*cobra.Command, []string, *model.Model, *scoring.FeatureSpace) error) *cobra.Command {
	var from modelSource
	from.addFlags(cmd)
	viewName := cmd.Flags().String("view", "protein", "which of the default method's embeddings: protein or lncrna")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind, ok := map[string]naming.Kind{"protein": naming.Protein, "lncrna": naming.LncRNA}[*viewName]
		if !ok {
			return fmt.Errorf("--view is protein or lncrna, not %q", *viewName)
		}
		m, err := from.load(cmd)
		if err != nil {
			return err
		}
		space, err := scoring.SpaceOf(m, kind)
		if err != nil {
			return err
		}
		return write(cmd, args, m, space)
	}
	return cmd
}
