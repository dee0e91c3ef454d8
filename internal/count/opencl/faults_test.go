package opencl

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/testkit"
)

// A watcher sees every call of OpenCL, and can make one fail.
type watcher struct {
	counts map[string]int
	live   map[handle]uint64 // objects that are not yet released, with the bytes of buffers
	// before is called first. An error from it takes the place of the call.
	before func(function string) status
}

// watchCalls wraps the functions of cl until the test ends. Such a test cannot be parallel.
func watchCalls(t *testing.T) *watcher {
	w := &watcher{counts: map[string]int{}, live: map[handle]uint64{}, before: func(string) status { return 0 }}
	original := cl
	t.Cleanup(func() { cl = original })
	for field, function := range reflect.ValueOf(original).Fields() {
		wrapper := func(args []reflect.Value) []reflect.Value { return w.call(field.Name, function, args) }
		reflect.ValueOf(&cl).Elem().FieldByName(field.Name).Set(reflect.MakeFunc(field.Type, wrapper))
	}
	return w
}

func (w *watcher) call(name string, function reflect.Value, args []reflect.Value) []reflect.Value {
	w.counts[name]++
	fault, last := w.before(name), args[len(args)-1].Interface()
	switch {
	case strings.HasPrefix(name, "Release"):
		delete(w.live, last.(handle))
		return []reflect.Value{reflect.ValueOf(cmp.Or(function.Call(args)[0].Interface().(status), fault))}
	case strings.HasPrefix(name, "Create") && fault != 0:
		*last.(*status) = fault
		return []reflect.Value{reflect.ValueOf(handle(0))}
	case fault != 0:
		return []reflect.Value{reflect.ValueOf(fault)}
	}
	results := function.Call(args)
	if name == "CreateBuffer" {
		w.live[results[0].Interface().(handle)] = args[2].Uint()
	} else if strings.HasPrefix(name, "Create") {
		w.live[results[0].Interface().(handle)] = 0
	} else if strings.HasPrefix(name, "Enqueue") && last.(*handle) != nil {
		w.live[*last.(*handle)] = 0
	}
	return results
}

func (w *watcher) wantAllReleased(t *testing.T) {
	t.Helper()
	if len(w.live) > 0 {
		t.Errorf("%d objects were not released", len(w.live))
		clear(w.live)
	}
}

// failAt makes one call of a function fail, counting from 1.
func (w *watcher) failAt(function string, call int, s status) {
	clear(w.counts)
	w.before = func(name string) status {
		if name == function && w.counts[name] == call {
			return s
		}
		return 0
	}
}

// useEveryFunction goes from the list of devices to a sum, and closes all that it opens.
func useEveryFunction(t *testing.T, number int, b checkerboard.Box) (sum uint64, err error) {
	devices, err := Devices()
	if err != nil {
		return 0, err
	}
	p, err := Build(devices[number], b.Board().N)
	if err != nil {
		return 0, err
	}
	defer func() { err = cmp.Or(err, p.Close()) }()
	p.device.computeUnits, p.tuning.launchTime = 8, time.Nanosecond
	c, err := p.NewCounter()
	if err != nil {
		return 0, err
	}
	defer func() { err = cmp.Or(err, c.Close()) }()
	if _, err := c.Time(t.Context(), p.Passes(b), 0); err != nil {
		return 0, err
	}
	return c.Count(t.Context(), p.Passes(b), nil)
}

func TestAnyFailedCallIsOneClearError(t *testing.T) {
	d, b := testDevice(t), lastBoxOf(8)
	testkit.Slow(t)
	calls := watchCalls(t)
	if got, want := testkit.Must(useEveryFunction(t, d.Number, b)), testkit.Must(onCPU(b)); got != want {
		t.Fatalf("without a fault the sum is %d, want %d", got, want)
	}
	totals := calls.counts
	calls.counts = map[string]int{}
	for field := range reflect.TypeOf(cl).Fields() {
		total := totals[field.Name]
		if total == 0 && field.Name != "GetProgramBuildInfo" { // That one follows only a failed build.
			t.Errorf("cl%s is never called", field.Name)
		}
		for call := total; call > 0; call -= checkerboard.DivideUp(total, 8) {
			calls.failAt(field.Name, call, outOfResources)
			_, err := useEveryFunction(t, d.Number, b)
			if err == nil && field.Name == "GetDeviceInfo" && call == total { // A driver may refuse the last query.
				continue
			}
			message := fmt.Sprint(err)
			namesDevice := strings.HasPrefix(message, d.String()) || strings.HasPrefix(message, "an OpenCL driver")
			if !namesDevice || !strings.Contains(message, "-5 in cl"+field.Name) || strings.Contains(message, "\n") {
				t.Errorf("call %d of cl%s failed, and the error is %q", call, field.Name, message)
			}
			calls.wantAllReleased(t)
		}
	}
}

func TestFaultsNameTheirRemedy(t *testing.T) {
	d, b := testDevice(t), lastBoxOf(8)
	calls := watchCalls(t)
	for _, c := range []struct {
		function string
		status   status
		want     string
	}{
		{"GetPlatformIDs", platformNotFound, "finds no device; install"},
		{"BuildProgram", -11, "cannot compile the kernels"},
		{"CreateBuffer", outOfResources, "out of memory"},
		{"EnqueueNDRangeKernel", allocationFailure, "out of memory"}, // from a driver that allocates lazily
		{"EnqueueReadBuffer", outOfResources, "stopped working"},
	} {
		calls.failAt(c.function, 1, c.status)
		_, err := useEveryFunction(t, d.Number, b)
		testkit.WantError(t, err, c.want)
		calls.wantAllReleased(t)
	}
}

func TestAnAbortedLaunchIsNoticedThoughTheReadSucceeds(t *testing.T) {
	d, query := testDevice(t), cl.GetEventInfo
	defer func() { cl.GetEventInfo = query }()
	cl.GetEventInfo = func(_ handle, _ uint32, _ uintptr, to unsafe.Pointer, _ *uintptr) status {
		*(*status)(to) = outOfResources
		return 0
	}
	_, err := useEveryFunction(t, d.Number, lastBoxOf(8))
	testkit.WantError(t, err, d.String()+" stopped working")
}

func TestTheSelfTestFindsAMiscompiledJoin(t *testing.T) {
	d := testDevice(t)
	testkit.Slow(t)
	source := joinSource
	defer func() { joinSource = source }()
	for join, line := range map[string]string{
		"sparse": "if (!(stored.x & tail)) atomic_inc(cells + (owner + stored.y));",
		"dense":  "if (count) atomic_add(cells + (owner + s->owners[column * 32 + bit]), count);",
	} {
		joinSource = strings.Replace(source, line, "if (bit != 17) "+line, 1)
		err := newProgram(t, d, 8).Test(t.Context(), onCPU)
		testkit.WantError(t, err, fmt.Sprintf("%v counts wrongly: its %s join", d, join))
	}
}
