package examples_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/testkit/trainingtest"
	"rnago/server"
)

func TestExamples(t *testing.T) {
	config := server.DefaultConfig()
	config.Model, config.ShutdownDelay = trainingtest.Model(t), 0
	config.Listen = server.Addresses{Public: "127.0.0.1:0", JSON: "127.0.0.1:0"}
	s, err := server.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx) }()
	defer func() { stop(); <-stopped }()

	var name string
	for _, node := range config.Model.RNAs() {
		if config.Model.Names.Kind(node) == naming.MiRNA {
			name = config.Model.Names.Name(node)
		}
	}
	for _, command := range [][]string{
		{"go", "run", "./go", s.Addresses().Public},
		{"python3", "python/annotate.py", "http://" + s.Addresses().JSON},
	} {
		t.Run(command[0], func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skip(err)
			}
			printed, err := exec.CommandContext(ctx, command[0], append(command[1:], name, "nothing-like-it")...).CombinedOutput()
			if err == nil || !strings.HasPrefix(string(printed), name+"\tGO:") || !strings.Contains(string(printed), "not found") {
				t.Errorf("want terms and then a failure, got %v:\n%s", err, printed)
			}
		})
	}
}
