package confine

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// This architecture has none of the older calls of amd64.
var (
	olderCalls   []uint32
	olderCallsIf []condition
)
