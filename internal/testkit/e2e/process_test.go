//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A process is a program that runs until it is stopped or its test ends.
type process struct {
	*exec.Cmd
	exited chan struct{}
	err    error // set once exited is closed
}

// launch starts cmd, and shows the end of its output if the test fails.
func launch(tb testing.TB, cmd *exec.Cmd) *process {
	tb.Helper()
	log, err := os.Create(filepath.Join(tb.TempDir(), "log"))
	must(tb, err)
	defer log.Close()
	cmd.Stderr = log
	if cmd.Stdout == nil {
		cmd.Stdout = log
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	must(tb, cmd.Start())
	p := &process{Cmd: cmd, exited: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	tb.Cleanup(func() {
		p.kill()
		if tb.Failed() {
			text, _ := os.ReadFile(log.Name())
			tb.Logf("%s:\n%s", cmd, text[max(0, len(text)-1500):])
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.exited
}

func (p *process) wait(tb testing.TB) {
	tb.Helper()
	select {
	case <-p.exited:
		must(tb, p.err)
	case <-time.After(time.Minute):
		tb.Fatalf("%s did not end", p)
	}
}

// terminate sends SIGTERM and expects a clean exit.
func (p *process) terminate(tb testing.TB) {
	tb.Helper()
	must(tb, p.Process.Signal(syscall.SIGTERM))
	p.wait(tb)
}

// child returns the id of the process's child, or 0 if it has none.
func (p *process) child() (pid int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.Process.Pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		_, _ = fmt.Sscan(string(text), &pid)
	}
	return pid
}

// try runs a program to its end and returns its standard output.
func try(stdin, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), err
}

func run(tb testing.TB, name string, args ...string) string {
	tb.Helper()
	stdout, err := try("", name, args...)
	must(tb, err)
	return stdout
}

// get returns the body of a successful reply from a port on loopback.
func get(port int, path string) (body string, ok bool) {
	client := http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + address(port) + path)
	if err != nil {
		return "", false
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return string(text), err == nil && response.StatusCode == http.StatusOK
}

func address(port int) string { return fmt.Sprint("127.0.0.1:", port) }

func write(tb testing.TB, path, content string) string {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for pause := 5 * time.Millisecond; !holds(); pause = min(2*pause, 250*time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(pause)
	}
}
