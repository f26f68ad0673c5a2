package kernel

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePageBytes = 2 << 20

// adviseHugePages spares random row accesses most of their TLB misses.
func adviseHugePages(start unsafe.Pointer, size int) {
	if size < 2*hugePageBytes {
		return
	}
	bytes := unsafe.Slice((*byte)(start), size)
	toPage := -uintptr(start) % uintptr(os.Getpagesize())
	_ = unix.Madvise(bytes[toPage:], unix.MADV_HUGEPAGE) // a refusal costs only speed
}
