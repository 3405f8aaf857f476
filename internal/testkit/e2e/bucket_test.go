//go:build e2e

package e2e

import (
	"errors"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"gocloud.dev/blob"

	"rnago/internal/store"
)

var bucketVariables = map[string]string{
	"AWS_ACCESS_KEY_ID": "e2e", "AWS_SECRET_ACCESS_KEY": "e2e-secret", "AWS_REGION": "us-east-1",
	"AWS_ENDPOINT_URL": "http://localhost:8333", "AWS_EC2_METADATA_DISABLED": "true",
}

// startBucket runs SeaweedFS with one empty bucket, and points this process and its children at it.
func startBucket(t *testing.T) *process {
	for name, value := range bucketVariables {
		t.Setenv(name, value)
	}
	dir := t.TempDir()
	identities := write(t, filepath.Join(dir, "s3.json"), `{"identities": [{"name": "e2e", "actions": ["Admin"],
		"credentials": [{"accessKey": "e2e", "secretKey": "e2e-secret"}]}]}`)
	weed := launch(t, exec.Command("weed", "server", "-dir="+dir, "-ip=127.0.0.1", "-master.peers=none", "-master.telemetry=false",
		"-volume.port=8380", "-volume.max=32", "-volume.minFreeSpace=0", "-master.volumeSizeLimitMB=256", "-s3", "-s3.config="+identities))
	bucket, err := blob.OpenBucket(t.Context(), "s3://rnago?use_path_style=true")
	must(t, err)
	defer bucket.Close()
	var client *s3.Client
	bucket.As(&client)
	eventually(t, "SeaweedFS", func() bool {
		if _, ok := get(8333, "/status"); !ok {
			return false
		}
		_, _ = client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: new("rnago")})
		return bucket.WriteAll(t.Context(), "ready", make([]byte, 1<<16), nil) == nil
	})
	return weed
}

// oneWriterWins checks what the store's safety rests on, against a real server.
func oneWriterWins(t *testing.T) {
	st := site{TB: t, store: "s3://rnago/contested"}.open()
	defer st.Close()
	for round := range 1 + *kills/10 { // few, since contested writes take seconds in SeaweedFS
		var writers sync.WaitGroup
		var winners atomic.Int32
		for writer := range 4 {
			writers.Go(func() {
				if err := st.WriteRecord(t.Context(), strconv.Itoa(round), store.Started, []byte(strconv.Itoa(writer))); err == nil {
					winners.Add(1)
				} else if !errors.Is(err, fs.ErrExist) {
					t.Error(err)
				}
			})
		}
		if writers.Wait(); winners.Load() != 1 {
			t.Fatalf("%d writers created one object", winners.Load())
		}
	}
}

// TestWithBucket shares one SeaweedFS, which is slow to start.
func TestWithBucket(t *testing.T) {
	weed := startBucket(t)
	t.Run("OneWriterWins", oneWriterWins)
	t.Run("NoRequestIsDropped", noRequestIsDropped)
	t.Run("Kubernetes", kubernetes)
	t.Run("Outage", func(t *testing.T) {
		s := newSite(t, "s3://rnago/outage")
		s.train()
		replica, m := s.serve(7000), s.current()
		weed.kill()
		eventually(t, "the outage to show", func() bool { return replica.metric("rnago_model_in_sync") == 0 })
		replica.awaitModel(m)
	})
}
