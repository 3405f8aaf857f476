package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/query"
	"rnago/internal/render"
	"rnago/server"
)

// An invocation is a running command that asks a model something.
type invocation struct {
	*cobra.Command
	service rnagov1.AnnotationServiceClient
	args    []string
	stderr  *sync.Mutex // a batch warns while it reads ids and while it writes replies
}

// newQueryCommand completes cmd with the flags that say whom to ask, and runs it by calling ask.
func newQueryCommand(cmd *cobra.Command, ask func(context.Context, invocation) error) *cobra.Command {
	return newQueryCommandOn(modelSource{}, cmd, ask)
}

func newQueryCommandOn(source modelSource, cmd *cobra.Command, ask func(context.Context, invocation) error) *cobra.Command {
	to := target{source: source}
	flags := cmd.Flags()
	flags.SortFlags = false
	to.source.addFlags(cmd)
	flags.StringVar(&to.server, "server", "", "ask the server at this `address`")
	dialFlags(flags, &to.options)
	cmd.MarkFlagsMutuallyExclusive("server", "store", "model")
	cmd.PreRunE = func(*cobra.Command, []string) error { return refuseEmpty(flags) }
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		conn, stop, err := to.connect(cmd)
		if err != nil {
			return err
		}
		defer stop()
		defer conn.Close()
		return plainError(ask(cmd.Context(), invocation{cmd, rnagov1.NewAnnotationServiceClient(conn), args, new(sync.Mutex)}))
	}
	return cmd
}

// A target is a server or a model, as the flags name it.
type target struct {
	source  modelSource
	server  string
	options client.Options
}

func (a *target) connect(cmd *cobra.Command) (conn *grpc.ClientConn, stop func(), err error) {
	if a.server != "" {
		conn, err = client.Dial(a.server, a.options)
		return conn, func() {}, err
	}
	m, err := a.source.load(cmd)
	if err != nil {
		return nil, nil, err
	}
	engine := query.New(m)
	return server.Local(&rnagov1.AnnotationService_ServiceDesc, server.NewAnnotationService(func() *query.Engine { return engine }))
}

// A statusError is the error of a gRPC call.
type statusError interface {
	error
	GRPCStatus() *status.Status
}

// plainError shows a call's status, wherever err wraps it, as its message alone.
func plainError(err error) error {
	if call, ok := errors.AsType[statusError](err); ok {
		return errors.New(render.Printable(strings.Replace(err.Error(), call.Error(), call.GRPCStatus().Message(), 1)))
	}
	return err
}

// warn writes a line to standard error.
func (q invocation) warn(format string, args ...any) {
	q.stderr.Lock()
	defer q.stderr.Unlock()
	fmt.Fprintln(q.ErrOrStderr(), "rnago:", render.Printable(fmt.Sprintf(format, args...)))
}

// notice passes on what a reply says about an RNA, if anything.
func (q invocation) notice(rna *rnagov1.RNA, notice string) {
	if notice != "" {
		q.warn("%s: %s", rna.GetName(), notice)
	}
}

// leftOut names the ids that did not resolve, and returns an error if there are any.
func (q invocation) leftOut(names []*rnagov1.UnresolvedName) error {
	for _, name := range names {
		q.warn("%s", name.GetMessage())
	}
	if len(names) > 0 {
		return errors.New("the ids above did not resolve")
	}
	return nil
}
