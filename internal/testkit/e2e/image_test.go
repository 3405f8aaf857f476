//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// TestImage builds the Dockerfile on a builder image made here, which borrows this machine's Go and its caches.
func TestImage(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("BUILDAH_ISOLATION", "chroot")
	storage := []string{"--storage-driver=vfs", "--root", filepath.Join(dir, "root"), "--runroot", filepath.Join(dir, "run")}
	buildah := func(args ...string) string { return run(t, "buildah", append(storage, args...)...) }

	builder := buildah("from", "scratch")
	for _, path := range append(strings.Fields(run(t, "ldd", "/bin/sh")), "/bin/sh", "/etc/ssl/certs/ca-certificates.crt") {
		if file, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(path) {
			buildah("copy", builder, file, path)
		}
	}
	buildah("copy", builder, t.TempDir(), "/tmp")
	config := []string{"config", "--env=PATH=" + os.Getenv("GOROOT") + "/bin", "--env=GOPROXY=off"}
	build := []string{"bud", "--pull-never", "--network=host", "--build-arg=BUILDER=localhost/builder", "--tag=rnago"}
	for _, name := range []string{"GOROOT", "GOMODCACHE", "GOCACHE"} {
		path := os.Getenv(name)
		config, build = append(config, "--env="+name+"="+path), append(build, "--volume="+path+":"+path)
	}
	buildah(append(config, builder)...)
	buildah("commit", builder, "builder")
	buildah(append(build, ".")...)

	// buildah run does not apply an image's entry point by itself.
	defaults := strings.Fields(buildah("inspect", "--type=image", "--format",
		"{{with .OCIv1.Config}}{{.User}}{{range .Entrypoint}} {{.}}{{end}}{{range .Cmd}} {{.}}{{end}}{{end}}", "rnago"))
	if user := defaults[0]; user != "65532:65532" {
		t.Errorf("the image runs as %s", user)
	}
	container := buildah("from", "--pull-never", "rnago")
	cmd := exec.Command("buildah", append(append(storage, "run", "--network=host", container, "--"), defaults[1:]...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID} // so that killing buildah ends the server too
	launch(t, cmd)
	annotatesNEAT1(t)
}
