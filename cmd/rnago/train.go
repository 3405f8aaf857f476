package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/internal/train"
)

func init() { commands = append(commands, newTrainCommand) }

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --sources FILE --store DIR",
		Short: "Train a model and publish it to a store",
		Long: "Train a model and publish it to a store. It becomes the store's current model unless it is\n" +
			"clearly worse than that one. An interrupted run leaves the store as it was.",
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	sources := flags.String("sources", "", "sources.yaml `file` that lists the data")
	location := flags.String("store", "", "`directory` or bucket to publish to")
	name := flags.String("method", string(method.Default), fmt.Sprintf("one of %v", method.Names))
	vectors := flags.String("vectors", "", "train the papers' SVMs on the embedding in this word2vec text `file`")
	settings := settingsFlags(flags)
	policy := gate.DefaultPolicy()
	policyFlags(flags, &policy)
	cmd.MarkFlagsMutuallyExclusive("method", "vectors")

	fit := func(ctx context.Context) (*model.Model, error) {
		if *vectors != "" {
			return train.TrainOnVectors(ctx, *sources, *vectors, *settings)
		}
		return train.Train(ctx, *sources, method.Name(*name), *settings)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *sources == "" || *location == "" {
			return errors.New("train needs --sources and --store")
		}
		ctx := withProgress(cmd)
		models, err := store.Open(ctx, *location)
		if err != nil {
			return err
		}
		defer models.Close()
		// An unreadable store should fail now, not after training.
		if _, err := models.Manifest(ctx); err != nil && !errors.Is(err, store.ErrEmpty) {
			return err
		}
		m, err := fit(ctx)
		if err != nil {
			return err
		}
		verdict, err := gate.Publish(ctx, models, m, policy)
		if err != nil {
			return err
		}
		if err := train.WriteSummary(cmd.OutOrStdout(), m.Info); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "\n%s\n", verdict)
		return err
	}
	return cmd
}
