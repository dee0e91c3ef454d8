//go:build amd64 || arm64

package confine

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// threadsPerProcess is how many threads count as one more process. Java starts about 20.
const threadsPerProcess = 32

// exceededByGroup returns the limit on processes or memory if a group is over it.
func exceededByGroup(group int, limits Limits) Limit {
	pids := members(group)
	processes := len(pids)
	var memory int64
	for _, pid := range pids {
		if over(processes, limits.Processes) {
			break // A fork loop leaves no time to read more.
		}
		threads, bytes := measure(pid)
		processes += threads / threadsPerProcess
		memory += bytes
	}
	switch {
	case over(processes, limits.Processes):
		return Processes
	case over(memory, limits.Memory):
		return Memory
	}
	return ""
}

// groupLives reports whether a group has a process that is more than a zombie.
func groupLives(group int) bool {
	for _, pid := range members(group) {
		if threads, _ := measure(pid); threads > 0 {
			return true
		}
	}
	return false
}

// members lists the processes of a group. It opens no file of any process, to be cheap.
func members(group int) (pids []int) {
	for _, name := range names("/proc") {
		if pid, err := strconv.Atoi(name); err == nil {
			if its, err := unix.Getpgid(pid); err == nil && its == group {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// measure returns the threads and the bytes of memory of a process, or zeros if it has ended.
func measure(pid int) (threads int, bytes int64) {
	tasks := names(fmt.Sprintf("/proc/%d/task", pid))
	// The first thread can end before the others, and then it shows no memory.
	for _, task := range tasks {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/status", pid, task))
		if err != nil || strings.Contains(string(status), "\nState:\tZ") {
			continue
		}
		for _, field := range []string{"\nRssAnon:", "\nRssShmem:", "\nVmSwap:"} {
			_, rest, _ := strings.Cut(string(status), field)
			var kilobytes int64
			_, _ = fmt.Sscan(rest, &kilobytes) // A missing field counts as zero.
			bytes += kilobytes << 10
		}
		return len(tasks), bytes
	}
	return 0, 0
}

// names lists a folder of /proc, which is empty once its process is gone.
func names(path string) []string {
	dir, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer dir.Close()
	list, _ := dir.Readdirnames(0)
	return list
}
