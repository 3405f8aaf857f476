package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"rnago/internal/data/source"
	"rnago/internal/eval/cafa"
)

func init() { commands = append(commands, newScoreCommand) }

func newScoreCommand() *cobra.Command {
	var obo string
	var job cafa.Job
	cmd := &cobra.Command{
		Use:     "score --ontology OBO --truth FILE PREDICTIONS...",
		Short:   "Score any tool's predictions in CAFA format",
		Example: "  rnago score --ontology go-basic.obo --truth truth.tsv mine.tsv theirs.tsv",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			dag, err := source.ReadOntology(obo)
			if err != nil {
				return err
			}
			job.Predictions = files
			notes, err := job.Score(cmd.Context(), dag, cmd.OutOrStdout())
			for _, note := range notes {
				fmt.Fprintln(cmd.ErrOrStderr(), note)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&obo, "ontology", "", "the ontology, as an OBO `file`")
	flags.StringVar(&job.Truth, "truth", "", "`file` of true target, term pairs")
	flags.StringVar(&job.Weights, "ia", "", "`file` of term, weight pairs for weighted_fmax and smin (default: every term weighs 1)")
	flags.BoolVar(&job.KeepRoots, "keep-roots", false, "count the root terms")
	_ = cmd.MarkFlagRequired("ontology")
	_ = cmd.MarkFlagRequired("truth")
	return cmd
}
