package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/data/table"
	"rnago/internal/render"
)

// choose returns what a word stands for, in any letter case.
func choose[T any](choices map[string]T, word string) (T, error) {
	choice, ok := choices[strings.ToLower(strings.TrimSpace(word))]
	if !ok {
		return choice, fmt.Errorf("it must be one of %s", strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return choice, nil
}

// formatFlag adds --format. The first format is the default.
func formatFlag(flags *pflag.FlagSet, formats ...render.Format) *render.Format {
	chosen, choices, names := formats[0], map[string]render.Format{}, []string{}
	for _, format := range formats {
		choices[string(format)], names = format, append(names, string(format))
	}
	flags.Func("format", fmt.Sprintf("output `format`: %s (default %s)", strings.Join(names, ", "), chosen), func(word string) (err error) {
		chosen, err = choose(choices, word)
		return err
	})
	return &chosen
}

// minScoreFlag leaves the score nil unless the flag is given.
func minScoreFlag(flags *pflag.FlagSet, score **float32) {
	flags.Func("min-score", "lowest `score` to list (default 0.01, but none for the terms of the short list)", func(text string) error {
		value, err := strconv.ParseFloat(text, 32)
		*score = new(float32(value))
		return err
	})
}

func aspectFlag(flags *pflag.FlagSet, aspects *[]rnagov1.Aspect) {
	const (
		process   = rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS
		function  = rnagov1.Aspect_ASPECT_MOLECULAR_FUNCTION
		component = rnagov1.Aspect_ASPECT_CELLULAR_COMPONENT
	)
	choices := map[string]rnagov1.Aspect{
		"bp": process, "p": process, "biological_process": process,
		"mf": function, "f": function, "molecular_function": function,
		"cc": component, "c": component, "cellular_component": component,
	}
	flags.Func("aspect", "only these `aspects`, of bp, mf and cc, with commas between (default all)", func(words string) error {
		for word := range strings.SplitSeq(words, ",") {
			aspect, err := choose(choices, word)
			if err != nil {
				return err
			}
			*aspects = append(*aspects, aspect)
		}
		return nil
	})
}

func kindFlag(flags *pflag.FlagSet, kind *rnagov1.Kind, usage string) {
	flags.Func("kind", usage, func(word string) (err error) {
		*kind, err = choose(map[string]rnagov1.Kind{"mirna": rnagov1.Kind_KIND_MIRNA, "lncrna": rnagov1.Kind_KIND_LNCRNA}, word)
		return err
	})
}

// dialFlags adds the flags that secure a connection to a server.
func dialFlags(flags *pflag.FlagSet, o *client.Options) {
	flags.BoolVar(&o.TLS, "tls", false, "connect with TLS (implied by the other --tls flags)")
	flags.StringVar(&o.CA, "tls-ca", "", "trust the authorities in this PEM `file` instead of the system's")
	flags.StringVar(&o.Cert, "tls-cert", "", "present the client certificate in this PEM `file`")
	flags.StringVar(&o.Key, "tls-key", "", "PEM `file` with the key of the client certificate")
	flags.StringVar(&o.ServerName, "tls-server-name", "", "expect this `name` in the server's certificate")
	flags.StringVar(&o.TokenFile, "token-file", "", "send the bearer token in this `file`")
	flags.BoolVar(&o.PlaintextToken, "allow-plaintext-token", false, "send the token to another host without TLS, as inside a mesh that encrypts")
}

// An idInput is the flags that name a file of ids.
type idInput struct {
	file string
	table.IDOptions
}

// inputFlags adds --input, --column and --sheet.
func inputFlags(flags *pflag.FlagSet) *idInput {
	return listFlags(flags, "input", "", "read ids from this list or CSV, TSV or xlsx table (`file`, or - for standard input)")
}

func listFlags(flags *pflag.FlagSet, file, prefix, usage string) *idInput {
	in := &idInput{IDOptions: table.IDOptions{FlagPrefix: prefix}}
	flags.StringVar(&in.file, file, "", usage)
	flags.StringVar(&in.Column, prefix+"column", "", "`name` or number of the column of --"+file+" that holds the ids (default: found)")
	flags.StringVar(&in.Sheet, prefix+"sheet", "", "`name` of the sheet of --"+file+", if it is a workbook with several")
	return in
}

var errNoIDs = errors.New("no ids: give them as arguments, or with --input in a file that holds some")

func (q invocation) list(in *idInput, args ...string) client.IDList {
	return client.IDList{Args: args, File: in.file, Stdin: q.InOrStdin(), IDOptions: in.IDOptions, Warn: q.warn}
}

// ids returns the arguments and then the ids of the input, of which there must be some.
func (q invocation) ids(ctx context.Context, in *idInput) ([]string, error) {
	ids, err := q.list(in, q.args...).Collect(ctx, q.service)
	if err == nil && len(ids) == 0 {
		return nil, errNoIDs
	}
	return ids, err
}
