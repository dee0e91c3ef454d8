package opencl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
	"unsafe"
)

// A queue runs commands on a device, in order. Like a bufio.Writer, it remembers its
// first error and then does nothing more, so its user must check err before trusting a read.
type queue struct {
	program   *Program
	predictor *predictor
	id        handle
	kernels   [numKernels]handle // Each queue has its own, because a kernel holds its arguments.
	buffers   []*buffer
	err       error

	pending []command // those that are not yet known to have finished, oldest first
	since   time.Time // when the device could start on the first of those
}

// A command is something that the device was told to do.
type command struct {
	event handle
	name  string
	work  work // zero for a command that is always short
	isCut bool // it is a part of a kernel that is too slow for one launch
}

// A buffer is memory of the device. The zero value is a null pointer.
type buffer struct {
	id   handle
	size int
}

func newQueue(p *Program, predictor *predictor) *queue {
	q := &queue{program: p, predictor: predictor}
	var s status
	q.id = cl.CreateCommandQueue(p.context, p.device.id, 0, &s)
	q.check("clCreateCommandQueue", s)
	for k := place; k < numKernels && q.err == nil && p.programOf(k) != 0; k++ {
		q.kernels[k], q.err = p.newKernel(k)
	}
	return q
}

func (q *queue) fail(err error) { q.err = cmp.Or(q.err, err) }

func (q *queue) check(function string, s status) { q.fail(s.check(function)) }

// reserve makes b at least so large, and may lose its contents. A buffer never shrinks,
// and it grows with room to spare, so after a few tasks nothing more is allocated.
func (q *queue) reserve(b *buffer, bytes int) {
	if q.err != nil || b.id != 0 && b.size >= bytes {
		return
	}
	if !slices.Contains(q.buffers, b) {
		q.buffers = append(q.buffers, b)
	}
	// The driver keeps the old buffer for as long as a pending command needs it.
	q.fail(b.id.release("clReleaseMemObject", cl.ReleaseMemObject))
	var s status
	b.size = bytes + bytes/4 + 4096
	b.id = cl.CreateBuffer(q.program.context, memReadWrite, uintptr(b.size), 0, &s)
	q.check("clCreateBuffer", s)
}

// zeros never changes or moves, so it is safe even with a driver that reads it late.
var zeros [16]byte

// zero makes b at least so large, and clears that much of it.
func (q *queue) zero(b *buffer, bytes int) {
	bytes = (bytes + len(zeros)) / len(zeros) * len(zeros)
	q.reserve(b, bytes)
	for done := 0; done < bytes; done += fillBytes {
		offset, size := uintptr(done), uintptr(min(bytes-done, fillBytes))
		q.enqueue("clEnqueueFillBuffer", command{name: "a fill"}, func(event *handle) status {
			return cl.EnqueueFillBuffer(q.id, b.id, &zeros[0], uintptr(len(zeros)), offset, size, 0, nil, event)
		})
	}
}

// write copies values to b. There must be at least one.
func write[T any](q *queue, b *buffer, values []T) {
	bytes := uintptr(len(values)) * unsafe.Sizeof(values[0])
	q.reserve(b, int(bytes))
	if q.err == nil {
		from := unsafe.Pointer(&values[0])
		q.check("clEnqueueWriteBuffer", cl.EnqueueWriteBuffer(q.id, b.id, blocking, 0, bytes, from, 0, nil, nil))
	}
}

// read waits for all commands, and returns the first values of b. After an error they are 0.
func read[T any](q *queue, b *buffer, count int) []T {
	values := make([]T, count)
	if q.err == nil {
		bytes, to := uintptr(count)*unsafe.Sizeof(values[0]), unsafe.Pointer(&values[0])
		q.check("clEnqueueReadBuffer", cl.EnqueueReadBuffer(q.id, b.id, blocking, 0, bytes, to, 0, nil, nil))
		q.retire(len(q.pending))
	}
	if q.err != nil {
		return make([]T, count)
	}
	return values
}

// setArgs sets a kernel's arguments, from the one at index first. Each is a *buffer, or
// an int that the kernel takes as a uint.
func (q *queue) setArgs(k kernel, first int, args ...any) {
	var id handle
	var number uint32
	for i, arg := range args {
		size, value := unsafe.Sizeof(id), unsafe.Pointer(&id)
		switch arg := arg.(type) {
		case *buffer:
			id = arg.id
		case int:
			if uint64(arg) > math.MaxUint32 {
				q.fail(fmt.Errorf("argument %d of kernel %s is %d, which does not fit", first+i, kernelNames[k], arg))
			}
			number = uint32(arg)
			size, value = unsafe.Sizeof(number), unsafe.Pointer(&number)
		default:
			panic(fmt.Sprintf("opencl: a kernel cannot take a %T", arg))
		}
		if q.err == nil {
			q.check("clSetKernelArg", cl.SetKernelArg(q.kernels[k], uint32(first+i), size, value))
		}
	}
}

// launch starts some work-groups of a kernel. Its global ids skip those of the first groups.
func (q *queue) launch(k kernel, first, groups int, c command) {
	local := uintptr(q.program.group)
	global := uintptr(groups) * local
	var offset *uintptr
	if first > 0 {
		offset = new(uintptr(first) * local)
	}
	c.name = "kernel " + kernelNames[k]
	q.enqueue("clEnqueueNDRangeKernel", c, func(event *handle) status {
		return cl.EnqueueNDRangeKernel(q.id, q.kernels[k], 1, offset, &global, &local, 0, nil, event)
	})
	// Windows limits the time of all that a driver submits at once, so the parts go one by one.
	if c.isCut && q.err == nil {
		q.check("clFlush", cl.Flush(q.id))
	}
}

func (q *queue) enqueue(function string, c command, call func(event *handle) status) {
	if q.err != nil {
		return
	}
	if len(q.pending) == 0 {
		q.since = time.Now()
	}
	q.check(function, call(&c.event))
	if q.err == nil {
		q.pending = append(q.pending, c)
	}
}

// limitBacklog waits until at most one cut launch is pending. The device still has that
// one to run, so it does not idle, and yet a canceled count leaves it little to finish.
func (q *queue) limitBacklog() {
	isCut := func(c command) bool { return c.isCut }
	oldest := slices.IndexFunc(q.pending, isCut)
	if q.err == nil && oldest >= 0 && slices.ContainsFunc(q.pending[oldest+1:], isCut) {
		q.check("clWaitForEvents", cl.WaitForEvents(1, &q.pending[oldest].event))
		q.retire(oldest + 1)
	}
}

// finish waits for all commands.
func (q *queue) finish() {
	if q.err == nil && len(q.pending) > 0 {
		q.check("clFinish", cl.Finish(q.id))
	}
	q.retire(len(q.pending))
}

// retire takes the oldest commands, which have just finished, off the pending list.
//
// A driver that aborts a command need not fail the read that follows, which would then
// return a wrong number. It must only say so in the command's event.
func (q *queue) retire(count int) {
	now := time.Now()
	q.predictor.record(q.pending[:count], now.Sub(q.since))
	for _, c := range q.pending[:count] {
		if q.err == nil {
			var outcome status // A positive one is a state, which a driver may update a little late.
			to := unsafe.Pointer(&outcome)
			q.check("clGetEventInfo", cl.GetEventInfo(c.event, eventExecutionStatus, unsafe.Sizeof(outcome), to, nil))
			q.check(c.name, min(outcome, 0))
		}
		q.fail(c.event.release("clReleaseEvent", cl.ReleaseEvent))
	}
	q.pending = slices.Delete(q.pending, 0, count)
	q.since = now
}

// close releases everything, even after an error, and returns the queue's first error.
func (q *queue) close() error {
	q.finish()
	for _, b := range q.buffers {
		q.fail(b.id.release("clReleaseMemObject", cl.ReleaseMemObject))
	}
	for k := range q.kernels {
		q.fail(q.kernels[k].release("clReleaseKernel", cl.ReleaseKernel))
	}
	q.fail(q.id.release("clReleaseCommandQueue", cl.ReleaseCommandQueue))
	return q.err
}
