package count

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"strings"
	"syscall"
)

// These say what the Go runtime maps after it has started. They were measured with Go 1.26 and glibc 2.36 on amd64.
const (
	// heapStep is how much address space the heap reserves at a time.
	heapStep = 64 << 20
	// spareThreads is how many threads the runtime may run beyond GOMAXPROCS.
	spareThreads = 6
	// In a program that links the C library, each thread gets a stack of the size of ulimit -s,
	// and reserves address space for malloc.
	usualStack, mallocArena = 8 << 20, 64 << 20
)

// systemLimits returns the limits that only Linux has.
func systemLimits() []Limit {
	var all, data, other uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &all, &other, &other, &other, &other, &data) // What is unknown counts as 0.
	}
	var stack, malloc uint64
	if runtime.NumCgoCall() > 0 { // The runtime makes such a call at its start, if it links the C library.
		stack, malloc = rlimit(syscall.RLIMIT_STACK), mallocArena
	}
	if stack == math.MaxUint64 {
		stack = usualStack
	}
	page := uint64(os.Getpagesize())
	return []Limit{
		{roomUnder(rlimit(syscall.RLIMIT_DATA), data*page, stack), "ulimit -d"},
		{roomUnder(rlimit(syscall.RLIMIT_AS), all*page+heapStep, stack+malloc), "ulimit -v"},
		{memoryHigh(os.DirFS("/")), "the cgroup's memory.high"},
	}
}

func rlimit(resource int) uint64 {
	limit := syscall.Rlimit{Cur: math.MaxUint64}
	_ = syscall.Getrlimit(resource, &limit) // It fails only for an unknown resource.
	return limit.Cur
}

// roomUnder returns what a limit leaves, after what is used and the threads that the runtime may yet start.
//
// The garbage collector can start a thread for every core, and the process dies if one does not fit.
// So GOMAXPROCS is lowered while those threads would take over a third of the room.
func roomUnder(limit, used, perThread uint64) uint64 {
	room := limit - min(limit, used)
	started, _ := runtime.ThreadCreateProfile(nil)
	forThreads := func(procs int) uint64 { return uint64(max(procs+spareThreads-started, 0)) * perThread }
	procs := runtime.GOMAXPROCS(0)
	for procs > 1 && forThreads(procs) > room/3 {
		procs--
	}
	if procs < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(procs)
	}
	return room - min(room, forThreads(procs))
}

// memoryHigh returns the least memory.high of this process's cgroup and its ancestors. Past that,
// Linux slows a process to a crawl. Package memlimit reads only memory.max, past which Linux kills it.
func memoryHigh(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // A file that cannot be read sets no limit.
	_, group, _ := strings.Cut("\n"+string(groups), "\n0::")
	group, _, _ = strings.Cut(group, "\n")
	for dir := path.Join("/", group); ; dir = path.Dir(dir) {
		text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", dir, "memory.high"))
		var bytes uint64
		if _, err := fmt.Sscan(string(text), &bytes); err == nil { // Without a limit, the text is "max".
			least = min(least, bytes)
		}
		if dir == "/" {
			return least
		}
	}
}
