//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/testkit/credentialtest"
)

// A namespace enforces the restricted profile on a real API server.
type namespace struct {
	*testing.T
	flags []string
}

func startAPIServer(t *testing.T) (kubectlFlags []string) {
	dir := t.TempDir()
	certificates := credentialtest.Write(t, dir)
	accountKey := filepath.Join(dir, "accounts.key")
	run(t, "openssl", "genrsa", "-out", accountKey, "2048")
	launch(t, exec.Command("etcd", "--data-dir", filepath.Join(dir, "etcd"), "--unsafe-no-fsync",
		"--listen-client-urls=http://127.0.0.1:2379", "--advertise-client-urls=http://127.0.0.1:2379",
		"--listen-peer-urls=http://127.0.0.1:2380", "--initial-advertise-peer-urls=http://127.0.0.1:2380", "--initial-cluster=default=http://127.0.0.1:2380"))
	launch(t, exec.Command("kube-apiserver", "--etcd-servers=http://127.0.0.1:2379",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--tls-cert-file", certificates.Cert, "--tls-private-key-file", certificates.Key,
		"--service-account-issuer=e2e", "--service-account-key-file", accountKey, "--service-account-signing-key-file", accountKey,
		"--token-auth-file", write(t, filepath.Join(dir, "tokens"), "e2e,e2e,e2e,system:masters\n")))
	kubectlFlags = []string{"--server=https://127.0.0.1:6443", "--certificate-authority", certificates.CA, "--token=e2e", "--warnings-as-errors"}
	eventually(t, "the API server", func() bool {
		_, err := try("", "kubectl", append(kubectlFlags, "get", "--raw=/readyz")...)
		return err == nil
	})
	return kubectlFlags
}

func (n namespace) try(stdin string, args ...string) (string, error) {
	return try(stdin, "kubectl", append(args, n.flags...)...)
}

func (n namespace) kubectl(args ...string) string {
	n.Helper()
	stdout, err := n.try("", args...)
	must(n, err)
	return stdout
}

func (n namespace) createPod(name string, spec json.RawMessage) error {
	_, err := n.try(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "`+name+`"}, "spec": `+string(spec)+`}`, "create", "--filename=-")
	return err
}

func kubernetes(t *testing.T) {
	flags := startAPIServer(t)
	run(t, "kubectl", append([]string{"create", "--filename", os.Getenv("GATEWAY_CRDS")}, flags...)...)
	run(t, "kubectl", append([]string{"wait", "--for=condition=Established", "customresourcedefinitions", "--all"}, flags...)...)
	overlays, err := filepath.Glob("deploy/overlays/*")
	must(t, err)
	for _, overlay := range append([]string{"deploy/base"}, overlays...) {
		name := filepath.Base(overlay)
		t.Run(name, func(t *testing.T) {
			n := namespace{t, append([]string{"--namespace", name}, flags...)}
			_, err := n.try(`
{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "`+name+`", "labels":
  {"pod-security.kubernetes.io/enforce": "restricted", "pod-security.kubernetes.io/warn": "restricted"}}}
{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}`, "create", "--filename=-")
			must(t, err)
			if err := n.createPod("lax", []byte(`{"containers": [{"name": "c", "image": "i"}]}`)); err == nil || !strings.Contains(err.Error(), "violates PodSecurity") {
				t.Fatalf("the namespace does not enforce the profile: %v", err)
			}
			n.kubectl("apply", "--validate=strict", "--kustomize", overlay)

			var applied struct{ Items []object }
			must(t, json.Unmarshal([]byte(n.kubectl("get", "jobs,deployments,configmaps", "--output=json")), &applied))
			node := newNode(t, applied.Items)
			for _, workload := range applied.Items { // Jobs come first, and seed the store
				if workload.Kind != "ConfigMap" {
					// The profile is enforced on pods, and no controller runs here to make them.
					must(t, n.createPod(workload.Metadata.Name, workload.Spec.Template.Spec))
					node.run(workload)
				}
			}
		})
	}
}
