package main

import (
	"context"
	"fmt"
	"strconv"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client/admin"
	"rnago/internal/method"
	"rnago/internal/render"
)

func operationCommands(connect connector) []*cobra.Command {
	list := &cobra.Command{Use: "operations", Short: "List the retrainings, newest first", Args: cobra.NoArgs}
	format := formatFlag(list.Flags(), render.Table, render.JSON)
	return []*cobra.Command{
		newRetrainCommand(connect),
		connect.command(list, func(ctx context.Context, c adminCall) error {
			all, err := c.AllOperations(ctx)
			if err != nil {
				return err
			}
			return admin.WriteOperations(c.OutOrStdout(), *format, all)
		}),
		connect.command(&cobra.Command{Use: "wait OPERATION", Short: "Wait for a retraining and print its outcome", Args: cobra.ExactArgs(1)},
			func(ctx context.Context, c adminCall) error { return c.await(ctx, c.args[0]) }),
		connect.command(&cobra.Command{Use: "cancel OPERATION", Short: "Cancel a retraining", Args: cobra.ExactArgs(1)},
			func(ctx context.Context, c adminCall) error {
				_, err := c.CancelOperation(ctx, &longrunningpb.CancelOperationRequest{Name: c.args[0]})
				return err
			}),
	}
}

func (c adminCall) await(ctx context.Context, name string) error {
	verdict, err := c.Await(ctx, name)
	if err == nil {
		fmt.Fprintln(c.OutOrStdout(), verdict)
	}
	return err
}

func newRetrainCommand(connect connector) *cobra.Command {
	cmd := &cobra.Command{Use: "retrain", Short: "Train a model on the server's sources, and wait for the outcome", Args: cobra.NoArgs}
	settings := new(rnagov1.TrainingSettings)
	request := &rnagov1.RetrainRequest{Settings: settings}
	flags := cmd.Flags()
	noWait := flags.Bool("no-wait", false, "only print the operation's name")
	flags.StringVar(&request.RequestId, "request-id", "", "`id` that makes repeating this command harmless")
	flags.StringVar(&request.Method, "method", "", fmt.Sprintf("one of %v (default %s)", method.Names, method.Default))
	flags.Func("promotion", "`when` the model becomes current: gated, always or never (default as the server is set)", func(word string) (err error) {
		request.Promotion, err = choose(map[string]rnagov1.Promotion{
			"gated": rnagov1.Promotion_PROMOTION_GATED, "always": rnagov1.Promotion_PROMOTION_ALWAYS, "never": rnagov1.Promotion_PROMOTION_NEVER,
		}, word)
		return err
	})
	flags.Func("seed", "`number` that seeds every random choice", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		settings.Seed = &seed
		return err
	})
	optional := func(field **int32, name, usage string) {
		flags.Func(name, usage, func(text string) error {
			n, err := strconv.ParseInt(text, 10, 32)
			*field = new(int32(n))
			return err
		})
	}
	optional(&settings.Dimensions, "dimensions", "`length` of a node's vector")
	optional(&settings.Neighbors, "neighbors", "`number` of co-expressed neighbours per node")
	optional(&settings.Walks, "walks", "`number` of walks from each node")
	optional(&settings.WalkLength, "walk-length", "`number` of nodes in a walk")
	optional(&settings.Window, "window", "skip-gram window `size`")
	return connect.command(cmd, func(ctx context.Context, c adminCall) error {
		operation, err := c.Retrain(ctx, request)
		if err != nil {
			return err
		}
		fmt.Fprintln(c.OutOrStdout(), operation.GetName())
		if *noWait {
			return nil
		}
		return c.await(ctx, operation.GetName())
	})
}
