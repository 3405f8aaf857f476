//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 5, "how many times to kill the trainer or its server")

func TestKillsLeaveTheLastGoodModel(t *testing.T) {
	s := newSite(t, t.TempDir())
	s.train()
	bystander := s.serve(7200)
	start := func() *server { return s.serveAdmin(7210, "--train-at-normal-priority") }
	trainer := start()
	began := time.Now()
	trainer.admin(retrainArgs(1000, "--promotion=always")...)
	usual := time.Since(began)
	modelFiles := func() int {
		files, _ := os.ReadDir(filepath.Join(s.store, "models"))
		return len(files)
	}

	last, outcomes := s.current(), map[string]int{}
	for kill := range *kills {
		before := modelFiles()
		operation := trainer.admin(retrainArgs(kill+2, "--promotion=always", "--no-wait")...)
		// Publishing is a sliver of the time and most of the risk, so every other kill aims at it.
		moment := "at any time"
		if kill%2 == 0 {
			moment = "while publishing"
			for deadline := time.Now().Add(time.Minute); modelFiles() == before; time.Sleep(200 * time.Microsecond) {
				if time.Now().After(deadline) {
					t.Fatal("the trainer did not publish")
				}
			}
			time.Sleep(rand.N(5 * time.Millisecond))
		} else {
			time.Sleep(rand.N(usual))
		}
		child, victim := trainer.process.child(), []string{"trainer", "server", "both"}[kill%3]
		if victim != "server" && child != 0 {
			_ = syscall.Kill(child, syscall.SIGKILL)
		}
		if victim != "trainer" {
			trainer.process.kill()
			eventually(t, "the orphaned trainer to stop", func() bool {
				stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", child))
				return err != nil || strings.Contains(string(stat), ") Z ")
			})
			trainer = start()
		}

		verdict, err := trainer.tryAdmin("wait", operation)
		now := s.current()
		published := now.Info.Version != last.Info.Version
		switch {
		case published && now.Info.Seed != uint64(kill+2):
			t.Fatalf("the current model is neither the last good one nor the new: %s", now.Info.Version)
		case err == nil && !strings.Contains(verdict, now.Info.Version):
			t.Fatalf("%q, but %s is current", verdict, now.Info.Version)
		case err != nil && !strings.Contains(err.Error(), "died") && !strings.Contains(err.Error(), "stopped before"):
			t.Fatal(err)
		}
		trainer.awaitModel(now)
		bystander.awaitModel(now)
		last = now
		outcomes[fmt.Sprintf("%s, new model current: %t", moment, published)]++
	}
	if failures := bystander.metric(`rnago_model_reloads_total{result="failed"}`); failures > 0 {
		t.Errorf("a replica found the store unusable %v times", failures)
	}
	t.Logf("%d kills: %v", *kills, outcomes)
}

func TestFullDiskLeavesTheLastGoodModel(t *testing.T) {
	const page, capacity = 4 << 10, 16 << 20
	dir := t.TempDir()
	must(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprint("size=", capacity)))
	t.Cleanup(func() { must(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	s := newSite(t, dir)
	s.train()
	good, trainer := s.current(), s.serveAdmin(7300, "--train-at-normal-priority")
	encoded, err := good.Encode()
	must(t, err)
	modelPages := (len(encoded) + page - 1) / page
	filler := filepath.Join(dir, "filler")

	// With the same seed the new model is as large as the old, so room runs out
	// at the operation's record, at the model, and at the manifest.
	for failsAt, freePages := range map[string]int{"operations": 0, "models": modelPages / 2, "manifests": 1 + modelPages} {
		_ = os.WriteFile(filler, make([]byte, capacity), 0o600)
		info, err := os.Stat(filler)
		must(t, err)
		must(t, os.Truncate(filler, info.Size()-int64(freePages*page)))
		_, err = trainer.tryAdmin(retrainArgs(1)...)
		if err == nil || !strings.Contains(err.Error(), "no space left") || !strings.Contains(err.Error(), failsAt+"/") {
			t.Fatalf("with %d pages free, want a failure in %s: %v", freePages, failsAt, err)
		}
		if files, _ := os.ReadDir(filepath.Join(dir, "models")); len(files) != 1 {
			t.Errorf("a failure in %s left %v", failsAt, files)
		}
		trainer.awaitModel(good)
		fresh := s.serve(7310)
		fresh.awaitModel(good)
		fresh.process.kill()
	}
	must(t, os.Remove(filler))
	trainer.admin(retrainArgs(2, "--promotion=always")...)
	trainer.awaitModel(s.current())
}
