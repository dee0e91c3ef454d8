// multiply gives each column link the sum, over the row links, of heavy cell times
// minor cell. A link has its heavy shape in the low 16 bits, and its minor one above.
// Cells below 2^22 cannot overflow a sum; a larger one sets tooLarge.
// A work-group takes one column link. Unlike a group's id, a global id includes the
// offset of a launch that was cut.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void multiply(__global const uint *heavy, uint heavyRows, __global const uint *minor, uint minorRows,
              __global const uint *rowLinks, uint rowLinkCount, __global const uint *colLinks,
              __global ulong *sums, __global uint *tooLarge) {
    __local ulong partial[GROUP];
    uint me = get_local_id(0), group = get_global_id(0) / GROUP, colLink = colLinks[group], seen = 0;
    heavy += (colLink & 0xffff) * heavyRows;
    minor += (colLink >> 16) * minorRows;
    ulong sum = 0;
#pragma unroll 4
    for (uint i = me; i < rowLinkCount; i += GROUP) {
        uint a = heavy[rowLinks[i] & 0xffff], b = minor[rowLinks[i] >> 16];
        sum += (ulong)a * b, seen |= a | b;
    }
    if (seen >> 22) atomic_or(tooLarge, 1u);
    partial[me] = sum;
    for (uint step = GROUP / 2; step; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step) partial[me] += partial[me + step];
    }
    if (me == 0) sums[group] = partial[0];
}
