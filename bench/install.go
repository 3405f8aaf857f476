package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The peers' environments.
var (
	vectorPeers   = []string{"python=3.12", "numpy", "scipy", "gensim=4.4", "pytorch-cpu", "libblas=*=*openblas"}
	numpyPeer     = []string{"python=3.12", "numpy", "threadpoolctl", "libblas=*=*openblas"}
	ontologyPeers = []string{"python=3.12", "goatools=1.6", "pronto=2.7", "fastobo=0.14"}
	svmPeers      = []string{"python=3.12", "scikit-learn=1.7"}
)

// installConda returns an environment with the packages, which it keeps in the user's cache folder.
// Each list has its own, so that one peer's BLAS cannot displace another's.
func installConda(ctx context.Context, packages []string) (string, error) {
	if len(packages) == 0 {
		return "", nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	name := sha256.Sum256([]byte(strings.Join(packages, " ")))
	prefix := filepath.Join(cache, "rnago-bench", fmt.Sprintf("%x", name[:6]))
	complete := filepath.Join(prefix, "complete")
	if _, err := os.Stat(complete); err == nil {
		return prefix, nil
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return "", fmt.Errorf("the peers are installed with micromamba (https://mamba.readthedocs.io): %w", err)
	}
	if err := os.RemoveAll(prefix); err != nil {
		return "", err
	}
	create := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	installer := exec.CommandContext(ctx, "micromamba", append(create, packages...)...)
	installer.Stdout, installer.Stderr = os.Stderr, os.Stderr
	log.Print(installer)
	if err := installer.Run(); err != nil {
		return "", fmt.Errorf("%s: %w", installer, err)
	}
	return prefix, os.WriteFile(complete, nil, 0o600)
}
