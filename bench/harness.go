package main

import (
	"context"
	"embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/evidence/registry"
)

//go:embed peers/*.py
var peerScripts embed.FS

// A harness gives comparisons their input and runs their peers.
type harness struct {
	sources     string    // the path of sources.yaml
	dir         string    // scratch folder, and the peers' working folder
	out         io.Writer // for a comparison's own tables
	environment string    // the current comparison's conda environment

	// These load on first use. Comparisons share them and must not change them.
	dataset func() (*source.Dataset, error)
	network func() (*network.Network, error)
}

func newHarness(ctx context.Context, sources, dir string, out io.Writer) *harness {
	r := &harness{sources: sources, dir: dir, out: out}
	r.dataset = sync.OnceValues(func() (*source.Dataset, error) { return registry.Load(ctx, sources) })
	r.network = sync.OnceValues(func() (*network.Network, error) {
		data, err := r.dataset()
		if err != nil {
			return nil, err
		}
		_, joined, err := registry.Gather(ctx, data, network.DefaultOptions())
		return joined, err
	})
	return r
}

func (r *harness) compare(ctx context.Context, c comparison) (rows []row, err error) {
	if r.environment, err = installConda(ctx, c.conda); err != nil {
		return nil, err
	}
	return c.run(ctx, r)
}

// python runs peers/script in the scratch folder, and decodes the JSON that it prints into result.
func (r *harness) python(ctx context.Context, script string, result any, args ...string) error {
	text, err := peerScripts.ReadFile("peers/" + script)
	if err != nil {
		return err
	}
	peer := exec.CommandContext(ctx, filepath.Join(r.environment, "bin", "python"), append([]string{"-c", string(text)}, args...)...)
	peer.Dir, peer.Stderr = r.dir, os.Stderr
	// These two would hold OpenBLAS to another processor's kernels.
	peer.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_CORETYPE=") || strings.HasPrefix(setting, "OPENBLAS_L2_SIZE=")
	})
	printed, err := peer.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", script, err)
	}
	return json.Unmarshal(printed, result)
}

// writeArray saves values in the scratch folder, for numpy.fromfile.
func writeArray[T ~int32 | ~int64 | ~float32](r *harness, name string, values []T) error {
	data, err := binary.Append(nil, binary.NativeEndian, values)
	return errors.Join(err, os.WriteFile(filepath.Join(r.dir, name), data, 0o600))
}
