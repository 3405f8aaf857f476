package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/store"
	"rnago/internal/store/gate"
	"rnago/server"
)

func init() { commands = append(commands, newStoreCommand) }

func newStoreCommand() *cobra.Command {
	cmd := newGroup("store", "Manage the models in a store directly, without a server")
	location := cmd.PersistentFlags().String("store", "", "the store's `directory` or s3:// bucket")
	withStore := func(ctx context.Context, use func(*store.Store) error) error {
		if *location == "" {
			return errors.New("--store is required")
		}
		st, err := store.Open(ctx, *location)
		if err != nil {
			return err
		}
		defer st.Close()
		return use(st)
	}
	cmd.AddCommand(newCopyCommand(withStore))
	cmd.AddCommand(versionCommands(func(ctx context.Context, use func(*grpc.ClientConn) error) error {
		return withStore(ctx, func(st *store.Store) error {
			conn, stop, err := server.Local(&rnagov1.AdminService_ServiceDesc, server.NewVersionService(st, func() {}))
			if err != nil {
				return err
			}
			defer stop()
			defer conn.Close()
			return use(conn)
		})
	})...)
	return cmd
}

func newCopyCommand(withStore func(context.Context, func(*store.Store) error) error) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "copy --store DIR [--from STORE | --model FILE]",
		Short: "Copy a model into the store: the starter, a file, or another store's current one",
		Args:  cobra.NoArgs,
	}
	var from modelSource
	flags := cmd.Flags()
	flags.StringVar(&from.store, "from", "", "copy the current model of this `store`")
	flags.StringVar(&from.file, "model", "", "copy the model in this `file`")
	ifEmpty := flags.Bool("if-empty", false, "do nothing if the store has a current model")
	policy := gate.DefaultPolicy()
	policyFlags(flags, &policy)
	cmd.MarkFlagsMutuallyExclusive("from", "model")
	cmd.MarkFlagsMutuallyExclusive("if-empty", "promotion")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withStore(cmd.Context(), func(st *store.Store) error {
			m, err := from.load(cmd)
			if err != nil {
				return err
			}
			if !*ifEmpty {
				verdict, err := gate.Publish(cmd.Context(), st, m, policy)
				if err == nil {
					fmt.Fprintln(cmd.OutOrStdout(), verdict)
				}
				return err
			}
			seeded, err := gate.Seed(cmd.Context(), st, m)
			if seeded {
				fmt.Fprintf(cmd.OutOrStdout(), "Model %s is now current.\n", m.Info.Version)
			} else if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "The store has a current model; nothing was copied.")
			}
			return err
		})
	}
	return cmd
}

// policyFlags adds the flags of the gate.
func policyFlags(flags *pflag.FlagSet, p *gate.Policy) {
	flags.Func("promotion", "`when` a new model becomes current: gated, always or never (default gated)", p.Promotion.Set)
	flags.Float64Var(&p.FmaxDrop, "max-fmax-drop", p.FmaxDrop, "hold back a model whose Fmax is this much below the current one's")
	flags.Float64Var(&p.RNALoss, "max-rna-loss", p.RNALoss, "hold back a model that lost this share of the miRNAs or of the lncRNAs")
	lossFlags(flags, p)
}

// lossFlags adds those of the gate's flags that apply to sources.
func lossFlags(flags *pflag.FlagSet, p *gate.Policy) {
	flags.Float64Var(&p.Loss, "max-loss", p.Loss, "hold back a model that lost this share of a source's rows, or of its terms, labels or edges")
	flags.Float64Var(&p.Change, "max-change", p.Change, "hold back a model in which this share of a source's records changed (the RNAs' lists may keep half as much)")
}
