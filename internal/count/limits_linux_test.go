package count

import (
	"math"
	"runtime"
	"testing"
	"testing/fstest"
)

func TestMemoryHighOfACgroupAndItsAncestors(t *testing.T) {
	const none = math.MaxUint64
	for name, c := range map[string]struct {
		groups string
		high   map[string]string // by folder
		want   uint64
	}{
		"its own":                               {"0::/job/step\n", map[string]string{"job/": "max\n", "job/step/": "1000\n"}, 1000},
		"an ancestor's":                         {"0::/job/step/task\n", map[string]string{"job/": "700\n", "job/step/": "1000\n"}, 700},
		"a sibling's":                           {"0::/job/step\n", map[string]string{"job/other/": "700\n", "job/step/": "max\n"}, none},
		"a container's":                         {"0::/\n", map[string]string{"": "900\n"}, 900},
		"a container that sees the host's path": {"0::/docker/1f\n", map[string]string{"": "900\n"}, 900},
		"beside version 1":                      {"10:memory:/old\n0::/job\n1:cpu:/\n", map[string]string{"old/": "5\n", "job/": "800\n"}, 800},
		"no cgroups":                            {"", nil, none},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups)}}
		for dir, text := range c.high {
			root["sys/fs/cgroup/"+dir+"memory.high"] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := memoryHigh(root); got != c.want {
			t.Errorf("%s: memoryHigh = %d, want %d", name, got, c.want)
		}
	}
}

func TestTheRuntimesThreadsLeaveMostOfTheRoom(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(256))
	if roomUnder(math.MaxUint64, 1e9, usualStack) < 1e18 || roomUnder(4e9, 1e9, 0) != 3e9 || runtime.GOMAXPROCS(0) != 256 {
		t.Errorf("without a limit, or with free threads, room is lacking or GOMAXPROCS is %d", runtime.GOMAXPROCS(0))
	}
	if room := roomUnder(4e9, 1e9, 10e6); room < 2e9 || room > 2.01e9 || runtime.GOMAXPROCS(0) == 256 {
		t.Errorf("the room is %d with GOMAXPROCS %d, want two thirds of 3 GB", room, runtime.GOMAXPROCS(0))
	}
	if room := roomUnder(1e9, 2e9, 10e6); room != 0 {
		t.Errorf("past the limit, the room is %d", room)
	}
}
