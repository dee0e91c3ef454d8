// Package opencl computes the sum of a box on an OpenCL device, which is usually a GPU.
// Package checkerboard explains the method and its terms, and docs/gpu.md the limits.
//
// These are the steps of a sum, in running order. The kernels are in the folder cl.
//
//  1. pass.go cuts the box into passes whose two tables of cells fit the device.
//  2. slabs.go cuts the stored words by their diagonals, if one index cannot hold them.
//  3. list.go lists the words of a tile by backtracking, and sorts them by their longest
//     diagonals (list.cl). That order does the job of the CPU's tree.
//  4. join.go cuts the stored words into leaves and the queries into chunks (index.cl).
//     A work-group joins one leaf with the chunks that it does not rule out (join.cl).
//  5. counter.go multiplies the two tables along the links (multiply.cl).
//
// The host waits for the device only to learn the length of a list and the sums of a
// pass. Those waits also time the launches, so that launch.go can cut the long ones.
// Only the first few launches of each kind are waited for one by one.
//
// The system's OpenCL library is loaded when [Devices] is first called, without cgo.
// library.go binds its functions, and queue.go wraps those that a count calls.
package opencl
