//go:build e2e

package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"rnago/internal/testkit/credentialtest"
	"rnago/internal/testkit/trainingtest"
)

// An object is a Deployment, Job or ConfigMap, as far as a node needs it.
type object struct {
	Kind     string
	Metadata struct{ Name string }
	Data     map[string]string
	Spec     struct {
		Template struct{ Spec json.RawMessage }
	}
}

type podSpec struct {
	SecurityContext struct{ RunAsUser, RunAsGroup uint32 }
	Containers      []struct {
		Args                          []string
		Env                           []struct{ Name, Value string }
		EnvFrom                       []struct{ ConfigMapRef, SecretRef struct{ Name string } }
		ReadinessProbe, LivenessProbe probe
		VolumeMounts                  []struct {
			Name, MountPath string
			ReadOnly        bool
		}
	}
}

type probe struct {
	GRPC struct {
		Port    int
		Service string
	}
}

// A node stands in for the kubelet. It runs the binary with a pod's own arguments,
// environment, user and mounts, in a root that holds nothing else and that it cannot write.
type node struct {
	*testing.T
	variables map[string]map[string]string // of each ConfigMap and Secret
	volumes   map[string]string
	authority string // that signed the admin certificate
}

// newNode supplies what the runbook asks of an operator.
func newNode(t *testing.T, objects []object) node {
	n := node{
		T:         t,
		variables: map[string]map[string]string{"rnago-bucket-read": bucketVariables, "rnago-bucket-write": bucketVariables},
		volumes:   map[string]string{"admin": t.TempDir(), "store": t.TempDir(), "tmp": t.TempDir(), "sources": filepath.Dir(trainingtest.Sources(t))},
	}
	for _, o := range objects {
		if o.Kind == "ConfigMap" {
			n.variables[o.Metadata.Name] = o.Data
		}
	}
	n.authority = credentialtest.Write(t, n.volumes["admin"]).CA
	write(t, filepath.Join(n.volumes["admin"], "token"), "e2e-admin-token")
	for _, dir := range n.volumes {
		run(t, "chmod", "-R", "a+rwX", dir)
	}
	return n
}

func (n node) mount(source, target string, readOnly bool) {
	must(n, os.MkdirAll(target, 0o755))
	must(n, syscall.Mount(source, target, "", syscall.MS_BIND, ""))
	n.Cleanup(func() { must(n, syscall.Unmount(target, syscall.MNT_DETACH)) })
	if readOnly {
		must(n, syscall.Mount("", target, "", syscall.MS_BIND|syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	}
}

func (n node) command(pod podSpec) *exec.Cmd {
	container, root := pod.Containers[0], n.TempDir()
	binary, err := exec.LookPath("rnago")
	must(n, err)
	must(n, os.Link(binary, filepath.Join(root, "rnago")))
	must(n, os.Chmod(root, 0o755))
	must(n, os.Mkdir(filepath.Join(root, "etc"), 0o755))
	must(n, os.WriteFile(filepath.Join(root, "etc", "hosts"), []byte("127.0.0.1 localhost\n"), 0o644))
	n.mount("/proc", filepath.Join(root, "proc"), false)
	for _, m := range container.VolumeMounts {
		n.mount(n.volumes[m.Name], filepath.Join(root, m.MountPath), m.ReadOnly)
	}
	variables := map[string]string{}
	for _, from := range container.EnvFrom {
		maps.Copy(variables, n.variables[from.ConfigMapRef.Name+from.SecretRef.Name])
	}
	for _, variable := range container.Env {
		variables[variable.Name] = variable.Value
	}
	cmd := exec.Command("/rnago", container.Args...)
	cmd.Dir, cmd.Env = "/", []string{}
	for name, value := range variables {
		cmd.Env = append(cmd.Env, name+"="+value)
		for i := range cmd.Args {
			cmd.Args[i] = strings.ReplaceAll(cmd.Args[i], "$("+name+")", value)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Chroot: root, Credential: &syscall.Credential{Uid: pod.SecurityContext.RunAsUser, Gid: pod.SecurityContext.RunAsGroup}}
	return cmd
}

// run runs a Job to its end, or a Deployment until it passes its probes and does its work.
func (n node) run(workload object) {
	var pod podSpec
	must(n, json.Unmarshal(workload.Spec.Template.Spec, &pod))
	cmd := n.command(pod)
	if slices.Contains(cmd.Args, "fetch") {
		cmd.Args = append(cmd.Args, "--help") // it would download from the publishers, so only its flags are parsed
	}
	p := launch(n, cmd)
	defer p.kill()
	if workload.Kind == "Job" {
		p.wait(n)
		return
	}
	for _, probe := range []probe{pod.Containers[0].LivenessProbe, pod.Containers[0].ReadinessProbe} {
		eventually(n, "a probe of "+workload.Metadata.Name, func() bool {
			conn := dial(n, probe.GRPC.Port)
			defer conn.Close()
			reply, _ := healthpb.NewHealthClient(conn).Check(n.Context(), &healthpb.HealthCheckRequest{Service: probe.GRPC.Service})
			return reply.GetStatus() == healthpb.HealthCheckResponse_SERVING
		})
	}
	if workload.Metadata.Name != "rnago-trainer" {
		annotatesNEAT1(n.T)
		return
	}
	// The generated network is far smaller than the starter's, which seeded the store.
	verdict := run(n, "rnago", append([]string{"admin", "--tls-ca", n.authority, "--token-file", filepath.Join(n.volumes["admin"], "token")}, retrainArgs(1)...)...)
	if !strings.Contains(verdict, "not promoted: hsa.gff3 lost") {
		n.Errorf("the gate said %q", verdict)
	}
}

// annotatesNEAT1 asks the default port, where the starter model should be.
func annotatesNEAT1(t *testing.T) {
	if reply := run(t, "rnago", "annotate", "--server", address(50051), "NEAT1"); !strings.Contains(reply, "GO:") {
		t.Errorf("the answer is %q", reply)
	}
}
