package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"rnago/internal/data/fetch"
)

func init() { commands = append(commands, newFetchCommand) }

func newFetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fetch DIR",
		Short: "Download current public data and write a sources.yaml for it",
		Long: "Download current public data into DIR and write a sources.yaml for it. A failed download\n" +
			"never replaces a file, and the next run resumes it. A file that you put into DIR is kept.\n" +
			"Hashes and addresses are recorded in DIR/downloads.json.",
		Args: cobra.MaximumNArgs(1),
	}
	options := fetch.DefaultOptions()
	flags := cmd.Flags()
	list := flags.String("addresses", "", "download what this YAML `file` lists, in place of the built-in list")
	printList := flags.Bool("print-addresses", false, "print the built-in list and stop")
	flags.UintVar(&options.Attempts, "attempts", options.Attempts, "how often to try a file without getting further into it")
	flags.DurationVar(&options.Patience, "patience", options.Patience, "how long to wait for a server that answers 429 or 403")
	flags.DurationVar(&options.Stall, "timeout", options.Stall, "how long a server may send nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *printList:
			_, err := io.WriteString(cmd.OutOrStdout(), fetch.DefaultAddresses)
			return err
		case len(args) == 0:
			return errors.New("fetch needs the folder to download into")
		case options.Attempts == 0 || options.Stall <= 0:
			return errors.New("--attempts and --timeout must be above 0")
		}
		addresses, err := readAddresses(*list, flags.Changed("addresses"))
		if err != nil {
			return err
		}
		return fetch.Run(withProgress(cmd), args[0], addresses, options, cmd.OutOrStdout())
	}
	return cmd
}

func readAddresses(path string, given bool) ([]fetch.Address, error) {
	if !given {
		return fetch.ReadAddresses(strings.NewReader(fetch.DefaultAddresses))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	addresses, err := fetch.ReadAddresses(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return addresses, nil
}
