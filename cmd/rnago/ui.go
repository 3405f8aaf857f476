package main

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client/site"
	"rnago/server"
)

func init() { commands = append(commands, newUICommand) }

func newSite(service rnagov1.AnnotationServiceClient) server.Site { return site.New(service) }

func newUICommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "Serve the web page to this computer, and print its address",
		Long: "Serve the web page to this computer, and print its address. It needs no internet.\n" +
			"To serve it to others, use rnago serve --http-listen.",
		Args: cobra.NoArgs,
	}
	var from modelSource
	from.addFlags(cmd)
	port := cmd.Flags().Uint16("port", 8050, "`port` to listen on; if the default is taken, a free one is used")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		config := server.DefaultConfig()
		config.NewSite, config.ShutdownDelay, config.ShutdownTimeout = newSite, 0, time.Second
		if config.Model, err = from.load(cmd); err != nil {
			return err
		}
		tuneRuntime(config)
		config.Listen = server.Addresses{JSON: net.JoinHostPort("127.0.0.1", strconv.Itoa(int(*port)))}
		s, err := server.New(cmd.Context(), config)
		if errors.As(err, new(*net.OpError)) && !cmd.Flags().Changed("port") {
			config.Listen.JSON = "127.0.0.1:0"
			s, err = server.New(cmd.Context(), config)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s/ in a browser. Ctrl-C stops.\n", s.Addresses().JSON)
		return s.Serve(cmd.Context())
	}
	return cmd
}
