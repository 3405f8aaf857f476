package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/naming"
	"rnago/internal/model/starter"
	"rnago/internal/query"
)

func init() {
	comparisons["serving"] = comparison{
		about: "the starter model's server under load, and the time of every call and of the commands",
		run:   func(ctx context.Context, r *harness) ([]row, error) { return compareServing(ctx, r, false) },
	}
	comparisons["serving-full"] = comparison{
		about:      "the same for a newly trained model, which has its source tables",
		onlyByName: true,
		run:        func(ctx context.Context, r *harness) ([]row, error) { return compareServing(ctx, r, true) },
	}
}

// A servingBench holds the programs and the ids to ask them about, in random order.
type servingBench struct {
	*harness
	rnago, idle string   // programs
	modelFlags  []string // for rnago

	rnas, miRNAs, lncRNAs, proteins []string
	predicted                       []string // the RNAs that have a short list
}

func compareServing(ctx context.Context, r *harness, train bool) ([]row, error) {
	b := &servingBench{harness: r, rnago: filepath.Join(r.dir, "rnago"), idle: filepath.Join(r.dir, "idle")}
	if err := b.prepare(ctx, train); err != nil {
		return nil, err
	}
	web := freeAddress()
	ours, err := startServer(ctx, "rnago", func(addr string) *exec.Cmd {
		return b.command(ctx, "serve", "--listen", addr, "--http-listen", web)
	})
	if err != nil {
		return nil, err
	}
	defer ours.stop()
	if err := b.timeCalls(ctx, ours, web); err != nil {
		return nil, err
	}

	reply, err := b.saveMeanReply(ctx, ours)
	if err != nil {
		return nil, err
	}
	var theirs []*serverProcess
	for _, options := range []string{"default", "tuned"} {
		idle, err := startServer(ctx, "no work, "+options+" options", func(addr string) *exec.Cmd {
			return exec.CommandContext(ctx, b.idle, addr, reply, options)
		})
		if err != nil {
			return nil, err
		}
		defer idle.stop()
		theirs = append(theirs, idle)
	}
	rows, err := b.compareLoad(ctx, ours, theirs)
	if err != nil {
		return nil, err
	}
	_, peak, err := ours.usage()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(r.out, "\nThe server's peak resident memory through all of this: %d MB.\n", peak/1e6)
	return rows, b.timeCommands(ctx, ours)
}

func (b *servingBench) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, b.rnago, slices.Concat(args, b.modelFlags)...)
}

func (b *servingBench) prepare(ctx context.Context, train bool) error {
	steps := []*exec.Cmd{exec.CommandContext(ctx, "go", "build", "-o", b.dir, "rnago/cmd/rnago", "rnago/bench/idle")}
	if train {
		b.modelFlags = []string{"--store", filepath.Join(b.dir, "store")}
		steps = append(steps, b.command(ctx, "train", "--sources", b.sources))
	}
	for _, step := range steps {
		if printed, err := step.CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", step, err, printed)
		}
	}
	m, err := starter.Model()
	if err != nil {
		return err
	}
	engine := query.New(m)
	byKind := map[naming.Kind]*[]string{naming.MiRNA: &b.miRNAs, naming.LncRNA: &b.lncRNAs, naming.Protein: &b.proteins}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(m.Names.Len()) {
		node := naming.Node(i)
		if m.Evidence(node).None() {
			continue
		}
		kind, name := m.Names.Kind(node), m.Names.Name(node)
		if *byKind[kind] = append(*byKind[kind], name); kind != naming.Protein {
			b.rnas = append(b.rnas, name)
			if len(engine.Annotate(node, query.DefaultSelection).Terms) > 0 {
				b.predicted = append(b.predicted, name)
			}
		}
	}
	return nil
}

// saveMeanReply saves the default reply whose size is nearest the mean, and returns the file's path.
func (b *servingBench) saveMeanReply(ctx context.Context, from *serverProcess) (string, error) {
	var replies [][]byte
	total := 0
	for _, id := range b.rnas {
		reply := new(undecoded)
		if err := from.conn.Invoke(ctx, rnagov1.AnnotationService_AnnotateRNA_FullMethodName, &rnagov1.AnnotateRNARequest{Id: id}, reply); err != nil {
			return "", err
		}
		replies, total = append(replies, reply.ProtoReflect().GetUnknown()), total+proto.Size(reply)
	}
	distance := func(reply []byte) int { return max(len(reply)*len(replies)-total, total-len(reply)*len(replies)) }
	path := filepath.Join(b.dir, "reply")
	return path, os.WriteFile(path, slices.MinFunc(replies, func(a, b []byte) int { return distance(a) - distance(b) }), 0o600)
}
