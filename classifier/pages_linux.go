package classifier

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large array most of its page faults and address-cache misses.
// It is only advice, so a refusal is no error.
func preferHugePages(values []float32) {
	const hugePage = 2 << 20
	if size := 4 * len(values); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size), unix.MADV_HUGEPAGE)
	}
}
