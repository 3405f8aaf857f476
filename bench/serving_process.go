package main

import (
	"context"
	"fmt"
	"net"
	"os/exec"
	"time"

	"github.com/prometheus/procfs"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
)

// A serverProcess is a running server and a connection to it.
type serverProcess struct {
	rnagov1.AnnotationServiceClient
	name    string
	cmd     *exec.Cmd
	addr    string
	conn    *grpc.ClientConn
	started time.Time
	ready   time.Duration // from its start to its first answer
}

// freeAddress returns a loopback address on which nothing listens just now.
func freeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func startServer(ctx context.Context, name string, command func(addr string) *exec.Cmd) (*serverProcess, error) {
	const poll = 2 * time.Millisecond
	s := &serverProcess{name: name, addr: freeAddress()}
	var err error
	s.conn, err = grpc.NewClient(s.addr, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: backoff.Config{BaseDelay: poll, Multiplier: 1, MaxDelay: poll}, MinConnectTimeout: time.Minute}))
	if err != nil {
		return nil, err
	}
	s.AnnotationServiceClient, s.cmd, s.started = rnagov1.NewAnnotationServiceClient(s.conn), command(s.addr), time.Now()
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	for {
		_, err := s.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: "NEAT1"})
		if s.ready = time.Since(s.started); err == nil {
			return s, nil
		}
		if status.Code(err) != codes.Unavailable || s.ready > time.Minute {
			s.stop()
			return nil, fmt.Errorf("%v: %w", s.cmd, err)
		}
		time.Sleep(poll)
	}
}

func (s *serverProcess) stop() {
	s.conn.Close()
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

// usage returns the process's CPU time so far and its peak resident bytes. It needs Linux.
func (s *serverProcess) usage() (cpu time.Duration, peak uint64, err error) {
	process, err := procfs.NewProc(s.cmd.Process.Pid)
	if err != nil {
		return 0, 0, err
	}
	stat, err := process.Stat()
	if err != nil {
		return 0, 0, err
	}
	memory, err := process.NewStatus()
	return seconds(stat.CPUTime()), memory.VmHWM, err
}
