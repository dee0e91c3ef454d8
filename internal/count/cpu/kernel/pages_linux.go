package kernel

import (
	"syscall"
	"unsafe"
)

// adviseHugePages asks for huge pages for a large list, since many systems give them only on request.
// They made n = 20 and 21 about 3% faster on Zen 3, and a lopsided task of n = 27 about 15% on Sapphire Rapids.
func adviseHugePages(list []byte) {
	const hugePage = 2 << 20
	if skip := int(-uintptr(unsafe.Pointer(&list[0])) % hugePage); len(list) >= skip+hugePage {
		_ = syscall.Madvise(list[skip:], syscall.MADV_HUGEPAGE) // If they are refused, only speed is lost.
	}
}
