package child

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// lowerPriority makes the process as nice as can be and, where the kernel
// allows, moves it to SCHED_IDLE, which a waking server thread preempts at once.
//
// Linux keeps both for each thread, and a new thread takes its creator's.
func lowerPriority() error {
	lowered := map[int]bool{}
	for again := true; again; {
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return err
		}
		again = false
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			if lowered[id] {
				continue
			}
			lowered[id], again = true, true
			if err := unix.Setpriority(unix.PRIO_PROCESS, id, 19); err != nil && !errors.Is(err, unix.ESRCH) {
				return err
			}
			_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: unix.SCHED_IDLE, Nice: 19}, 0) // some sandboxes lack it
		}
	}
	return nil
}

// volunteerForOOMKiller asks the kernel to kill this process before the server.
func volunteerForOOMKiller() { _ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) }
