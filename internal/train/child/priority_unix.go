//go:build unix && !linux

package child

import "golang.org/x/sys/unix"

func lowerPriority() error { return unix.Setpriority(unix.PRIO_PROCESS, 0, 19) }

func volunteerForOOMKiller() {}
