package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/client/admin"
	"rnago/internal/render"
	"rnago/server"
)

func init() { commands = append(commands, newAdminCommand) }

// A connector lends use a connection to an AdminService.
type connector func(ctx context.Context, use func(*grpc.ClientConn) error) error

// An adminCall is a running command with its connection.
type adminCall struct {
	*cobra.Command
	admin.Client
	args []string
}

// command completes cmd so that running it connects and calls run.
func (connect connector) command(cmd *cobra.Command, run func(context.Context, adminCall) error) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := withProgress(cmd)
		return plainError(connect(ctx, func(conn *grpc.ClientConn) error { return run(ctx, adminCall{cmd, admin.NewClient(conn), args}) }))
	}
	return cmd
}

func newAdminCommand() *cobra.Command {
	cmd := newGroup("admin", "Retrain, promote and roll back through a server's AdminService")
	address := cmd.PersistentFlags().String("server", server.DefaultConfig().Listen.Admin, "`address` of the admin listener")
	var options client.Options
	dialFlags(cmd.PersistentFlags(), &options)
	connect := func(_ context.Context, use func(*grpc.ClientConn) error) error {
		conn, err := client.Dial(*address, options)
		if err != nil {
			return err
		}
		defer conn.Close()
		return use(conn)
	}
	cmd.AddCommand(operationCommands(connect)...)
	cmd.AddCommand(versionCommands(connect)...)
	return cmd
}

func versionCommands(connect connector) []*cobra.Command {
	versions := &cobra.Command{Use: "versions", Short: "List the versions in the store, newest first", Args: cobra.NoArgs}
	format := formatFlag(versions.Flags(), render.Table, render.JSON)
	prune := &cobra.Command{Use: "prune", Short: "Delete old versions, never the current one", Args: cobra.NoArgs}
	keep := prune.Flags().Int32("keep", server.DefaultKeep, "how many to keep besides the current one")
	sayCurrent := func(c adminCall, current *rnagov1.ModelVersion, err error) error {
		if err == nil {
			fmt.Fprintf(c.OutOrStdout(), "Model %s is now current.\n", current.GetVersion())
		}
		return err
	}
	return []*cobra.Command{
		connect.command(versions, func(ctx context.Context, c adminCall) error {
			all, err := c.AllVersions(ctx)
			if err != nil {
				return err
			}
			return admin.WriteVersions(c.OutOrStdout(), *format, all)
		}),
		connect.command(&cobra.Command{Use: "promote VERSION", Short: "Make a version current", Args: cobra.ExactArgs(1)},
			func(ctx context.Context, c adminCall) error {
				current, err := c.PromoteVersion(ctx, &rnagov1.PromoteVersionRequest{Version: c.args[0]})
				return sayCurrent(c, current, err)
			}),
		connect.command(&cobra.Command{Use: "rollback", Short: "Undo the last promotion", Args: cobra.NoArgs},
			func(ctx context.Context, c adminCall) error {
				current, err := c.RollbackVersion(ctx, new(rnagov1.RollbackVersionRequest))
				return sayCurrent(c, current, err)
			}),
		connect.command(prune, func(ctx context.Context, c adminCall) error {
			pruned, err := c.PruneVersions(ctx, &rnagov1.PruneVersionsRequest{Keep: keep})
			for _, version := range pruned.GetVersions() {
				fmt.Fprintf(c.OutOrStdout(), "Deleted %s.\n", version.GetVersion())
			}
			return err
		}),
	}
}
