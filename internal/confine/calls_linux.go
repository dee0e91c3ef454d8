//go:build amd64 || arm64

package confine

import (
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allowedCalls are the system calls that reach only the program's own processes, or only
// the files that Landlock allows. A call that is not listed fails with ENOSYS, as on an
// old kernel, and libraries then fall back on an older call.
//
// Some are left out on purpose: socket and io_uring reach the network; setsid and setpgid
// leave the group; chmod, chown, utime, setxattr and, before ABI 3, truncate change files
// without asking Landlock; clone3 and openat2 keep their flags where a filter cannot read
// them; and fallocate, memfd_create and shmget take space that we do not measure.
var allowedCalls = []uint32{
	// Files.
	unix.SYS_READ, unix.SYS_READV, unix.SYS_PREAD64, unix.SYS_PREADV, unix.SYS_WRITE, unix.SYS_WRITEV,
	unix.SYS_PWRITE64, unix.SYS_PWRITEV, unix.SYS_LSEEK, unix.SYS_SENDFILE, unix.SYS_FTRUNCATE, unix.SYS_FSYNC,
	unix.SYS_FDATASYNC, unix.SYS_FLOCK, unix.SYS_CLOSE, unix.SYS_CLOSE_RANGE, unix.SYS_DUP, unix.SYS_DUP3,
	unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FSTATFS, unix.SYS_FACCESSAT,
	unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETDENTS64, unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_FCHDIR,
	unix.SYS_MKDIRAT, unix.SYS_LINKAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_UMASK,
	// Pipes, pairs of sockets, and waiting for them.
	unix.SYS_PIPE2, unix.SYS_EVENTFD2, unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_RECVMSG, unix.SYS_SHUTDOWN,
	unix.SYS_GETSOCKNAME, unix.SYS_GETSOCKOPT, unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_EPOLL_CREATE1,
	unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT,
	// Memory.
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE,
	unix.SYS_MSYNC, unix.SYS_MINCORE, unix.SYS_MEMBARRIER,
	// Processes and threads.
	unix.SYS_EXECVE, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_WAIT4, unix.SYS_WAITID, unix.SYS_FUTEX,
	unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_PRCTL, unix.SYS_SCHED_YIELD,
	unix.SYS_GETRLIMIT, unix.SYS_SETRLIMIT, unix.SYS_SETRESUID, unix.SYS_SETRESGID,
	// Receiving signals, and time.
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGSUSPEND,
	unix.SYS_RT_SIGTIMEDWAIT, unix.SYS_SIGALTSTACK, unix.SYS_RESTART_SYSCALL, unix.SYS_SETITIMER,
	unix.SYS_TIMER_CREATE, unix.SYS_TIMER_SETTIME, unix.SYS_TIMER_DELETE, unix.SYS_NANOSLEEP,
	unix.SYS_CLOCK_NANOSLEEP, unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_TIMES,
	// Questions.
	unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETPGID, unix.SYS_GETUID, unix.SYS_GETEUID,
	unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_GETRESUID, unix.SYS_GETRESGID, unix.SYS_GETGROUPS, unix.SYS_GETRUSAGE,
	unix.SYS_GETRANDOM, unix.SYS_GETCPU, unix.SYS_GETPRIORITY, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_GETPARAM,
	unix.SYS_SCHED_GETSCHEDULER, unix.SYS_SYSINFO, unix.SYS_UNAME,
}

// A condition allows a call if its argument number arg, masked, equals value.
// Only the low 32 bits are compared, since the kernel uses no more of these arguments.
type condition struct{ call, arg, mask, value uint32 }

const everyBit = ^uint32(0)

var allowedIf = append(openConditions(unix.SYS_OPENAT, 2), []condition{
	{unix.SYS_CLONE, 0, unix.CLONE_NEWUSER | unix.CLONE_PARENT, 0},
	{unix.SYS_PRLIMIT64, 0, everyBit, 0},            // The process may change only its own limits.
	{unix.SYS_SOCKETPAIR, 1, 0xf, unix.SOCK_STREAM}, // A datagram could be sent to any socket.
	{unix.SYS_IOCTL, 1, 0xff00, 'T' << 8},           // These are for terminals and pipes, and change no file.
	{unix.SYS_FCNTL, 1, everyBit &^ 7, 0},           // These come before F_SETOWN, which can signal any process.
	{unix.SYS_FCNTL, 1, everyBit, unix.F_DUPFD_CLOEXEC},
}...)

// openConditions refuse two ways of opening a file that Landlock does not see as writing:
// truncating a file that is opened for reading, and opening for neither reading nor writing.
func openConditions(call, flags uint32) []condition {
	return []condition{
		{call, flags, unix.O_ACCMODE | unix.O_TRUNC, unix.O_RDONLY},
		{call, flags, unix.O_ACCMODE, unix.O_WRONLY},
		{call, flags, unix.O_ACCMODE, unix.O_RDWR},
	}
}

// signalConditions let a program signal its own processes only. From ABI 6 Landlock sees
// to that. Before, the filter must, and it knows only the first process and the group.
func signalConditions(abi int) []condition {
	if configs[abi].Scoped != 0 {
		return []condition{{call: unix.SYS_KILL}, {call: unix.SYS_TKILL}, {call: unix.SYS_TGKILL}}
	}
	first := uint32(os.Getpid())
	return []condition{
		{unix.SYS_KILL, 0, everyBit, 0},
		{unix.SYS_KILL, 0, everyBit, first},
		{unix.SYS_TGKILL, 0, everyBit, first},
		{unix.SYS_TGKILL, 2, everyBit, uint32(unix.SIGURG)}, // Go interrupts its threads so, and others ignore it.
	}
}

// restrictCalls installs the filter, which is a program in classic BPF.
func restrictCalls(abi int) error {
	const callOffset, archOffset, argsOffset = 0, 4, 16 // in the kernel's struct seccomp_data
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skipUnless := func(value uint32, skip uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: skip}
	}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}
	refuse := func(errno unix.Errno) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
	}

	// The calls of the 32-bit architecture have other numbers, so all of them are refused.
	filter := []unix.SockFilter{
		load(archOffset),
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: architecture, Jt: 1},
		refuse(unix.ENOSYS),
		load(callOffset),
		// Go's linker does without fallocate only after this error.
		skipUnless(unix.SYS_FALLOCATE, 1),
		refuse(unix.EOPNOTSUPP),
	}
	for _, call := range slices.Concat(allowedCalls, olderCalls) {
		filter = append(filter, skipUnless(call, 1), allow)
	}
	for _, c := range slices.Concat(allowedIf, olderCallsIf, signalConditions(abi)) {
		mask := unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: c.mask}
		filter = append(filter, load(callOffset), skipUnless(c.call, 4), load(argsOffset+8*c.arg), mask, skipUnless(c.value, 1), allow)
	}
	filter = append(filter, refuse(unix.ENOSYS))

	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
