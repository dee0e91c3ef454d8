// Joining: a work-group counts the non-attacking pairs of one leaf and some batches of queries.
//
// A leaf's words agree in their leading bits, which therefore need no test. The
// other bits are cut into fields, and a table gives, for each pattern of each field,
// the vector of the words that it does not attack. So a few lookups test a query
// against the whole leaf. What happens to the survivors depends on DENSE:
//
//   - A heavy color has few. Only a word's head is looked up; each survivor then
//     has its short diagonals, the tail, tested, and is added to its cell.
//   - Other colors have so many that adding them one by one would wait on the cache.
//     They are tallied in bit-sliced local counters, and neighboring cells are added together.

#define TEAM 4 // work-items that share a query, four columns each
#define FIELD_BITS 5
#define PATTERNS (1 << FIELD_BITS)
#define HEAD_FIELDS 6
#define HEAD_BITS (HEAD_FIELDS * FIELD_BITS)
#define FIELDS (DENSE ? (DIAGONALS + 2 * FIELD_BITS - 1) / (2 * FIELD_BITS) * 2 : HEAD_FIELDS)
#define BATCH 32 // classes in a dense batch
#define PLANES 4 // bits in a tally

// tailOf covers the bits below the head, of which the lowest three are never used.
uint tailOf(ulong word) { return word >> 2; }

// The host predicts the size of a Workspace, in localMemory.
typedef struct {
    uint4 table[FIELDS * PATTERNS * TEAM]; // two fields side by side in each 128 bytes
    ulong waiting[ROUND];                  // queries that the leaf must be tested against
#if DENSE
    uint owners[LEAF];                      // by column and bit
    uint tallies[PLANES * COLUMNS * BATCH]; // by plane, column % 4, class and column / 4
    uchar waitingOwners[ROUND];
#else
    uint2 tailsAndOwners[LEAF]; // by column and bit
    uint waitingOwners[ROUND];
#endif
    ushort chunks[CHUNK_LIST]; // those that the leaf does not rule out
    uint chunkCount, waitingCount;
} Workspace;

// loadLeaf takes pointers to the leaf's own part of each list.
void loadLeaf(__local Workspace *s, __global const uint *vectors, __global const ulong *words,
              __global const uint *owners, uint size, uint lead) {
    for (uint i = get_local_id(0); i < size; i += GROUP) {
        uint slot = i % COLUMNS * 32 + i / COLUMNS;
#if DENSE
        s->owners[slot] = owners[i];
#else
        s->tailsAndOwners[slot] = (uint2)(tailOf(words[i] << lead), owners[i]);
#endif
    }
    for (uint i = get_local_id(0); i < FIELDS * COLUMNS; i += GROUP) {
        uint field = i / COLUMNS, column = i % COLUMNS, filled = (size + COLUMNS - 1 - column) / COLUMNS;
        uint having[FIELD_BITS];
#pragma unroll
        for (uint bit = 0; bit < FIELD_BITS; bit++) {
            uint diagonal = lead + field * FIELD_BITS + FIELD_BITS - 1 - bit;
            having[bit] = diagonal < 64 ? vectors[diagonal * COLUMNS + column] : 0;
        }
#pragma unroll
        for (uint pattern = 0; pattern < PATTERNS; pattern++) {
            uint survivors = filled == 32 ? ~0u : (1u << filled) - 1;
#pragma unroll
            for (uint bit = 0; bit < FIELD_BITS; bit++)
                if (pattern >> bit & 1) survivors &= ~having[bit];
            ((__local uint *)s->table)[((field / 2 * PATTERNS + pattern) * 2 + field % 2) * COLUMNS + column] =
                survivors;
        }
    }
#if DENSE
    for (uint i = get_local_id(0); i < PLANES * COLUMNS * BATCH; i += GROUP) s->tallies[i] = 0;
#endif
}

// listChunks lists those of the first CHUNK_LIST chunks that lack the leaf's common diagonals.
void listChunks(__local Workspace *s, __global const uint *chunkCommon, uint count, uint common) {
    uint me = get_local_id(0), open = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 0) s->chunkCount = s->waitingCount = 0;
#pragma unroll
    for (uint i = 0; i < CHUNK_LIST / GROUP; i++)
        if (i * GROUP + me < count) open |= (chunkCommon[i * GROUP + me] & common ? 0 : 1) << i;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (; open; open &= open - 1) s->chunks[atomic_inc(&s->chunkCount)] = lowestBit(open) * GROUP + me;
    barrier(CLK_LOCAL_MEM_FENCE);
}

// lookUp returns the work-item's four columns of the words that survive a query.
uint4 lookUp(__local const Workspace *s, ulong word, uint lead) {
    uint me = get_local_id(0);
    uint4 survivors = (uint4)(~0u);
#pragma unroll
    for (uint step = 0; step < FIELDS; step++) {
        if (step > HEAD_FIELDS && step % 2 == 0 && lead + step * FIELD_BITS >= DIAGONALS) break;
        // Neighboring teams take each two fields in opposite orders, and so use different banks.
        uint side = (step ^ me / TEAM) % 2, field = step % HEAD_FIELDS / 2 * 2 + side;
        uint head = word << (step / HEAD_FIELDS * HEAD_BITS) >> 32;
        uint row = rotate(head, (field + 1) * FIELD_BITS + 7) & (PATTERNS - 1) * 128;
        uint offset = step / 2 * PATTERNS * 128 + (row | (side * TEAM + me % TEAM) * 16);
        survivors &= *(__local const uint4 *)((__local const char *)s->table + offset);
    }
    return survivors;
}

#if DENSE

// tally counts a query's survivors for its class of the batch. To add a bit is to
// flip one, and those that were set carry. It returns the carries out of the top plane.
uint4 tally(__local Workspace *s, uint4 carry, uint cls) {
    __local uint *bits = s->tallies + cls * TEAM + get_local_id(0) % TEAM;
#pragma unroll
    for (uint plane = 0; plane < PLANES; plane++, bits += COLUMNS * BATCH) {
        if (plane > 0 && !(carry.x | carry.y | carry.z | carry.w)) break;
        carry.x &= atomic_xor(bits, carry.x);
        carry.y &= atomic_xor(bits + BATCH * TEAM, carry.y);
        carry.z &= atomic_xor(bits + 2 * BATCH * TEAM, carry.z);
        carry.w &= atomic_xor(bits + 3 * BATCH * TEAM, carry.w);
    }
    return carry;
}

void addCarries(__local const Workspace *s, uint4 carry, __global uint *cells, uint owner) {
    for (uint column = get_local_id(0) % TEAM * 4; carry.x | carry.y | carry.z | carry.w; column++) {
        for (uint bits = carry.x; bits; bits &= bits - 1)
            atomic_add(cells + (owner + s->owners[column * 32 + lowestBit(bits)]), 1u << PLANES);
        carry = (uint4)(carry.y, carry.z, carry.w, 0u);
    }
}

// emptyTallies moves the tallies of the work-item's class to their cells. Neighboring
// work-items have neighboring classes, whose cells share a line of the cache.
void emptyTallies(__local Workspace *s, __global uint *cells, uint owner) {
    uint me = get_local_id(0);
    for (uint column = me / BATCH; column < COLUMNS; column += GROUP / BATCH) {
        __local uint *bits = s->tallies + (column % 4 * BATCH + me % BATCH) * TEAM + column / 4;
        uint nibbles[4] = {0, 0, 0, 0};
#pragma unroll
        for (uint plane = 0; plane < PLANES; plane++, bits += COLUMNS * BATCH) {
#pragma unroll
            for (uint i = 0; i < 4; i++) nibbles[i] |= (*bits >> i & 0x11111111) << plane;
            *bits = 0;
        }
#pragma unroll
        for (uint bit = 0; bit < 32; bit++) {
            uint count = nibbles[bit % 4] >> (bit / 4 * 4) & 15;
            if (count) atomic_add(cells + (owner + s->owners[column * 32 + bit]), count);
        }
    }
}

#else

// addPairs takes two columns in one loop, which keeps more work-items busy.
void addPairs(__local const Workspace *s, uint column, uint a, uint b, uint tail, __global uint *cells, uint owner) {
    while (a | b) {
        uint bit = highestBit(a | b), one = 1u << bit, inA = a & one;
        a ^= inA, b ^= inA ^ one;
        uint2 stored = s->tailsAndOwners[(column + (inA ? 0 : 1)) * 32 + bit];
        if (!(stored.x & tail)) atomic_inc(cells + (owner + stored.y));
    }
}

#endif

// Work-groups are numbered from firstGroup, leaf by leaf within each run of batches,
// so that the cells in use stay in the cache. In a dense join, a query's owner is its class.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void join(uint firstGroup,
          __global const uint *vectors, __global const uint *leafCommon, __global const uint *leafLeads,
          __global const ulong *stored, __global const uint *storedOwners, uint storedSize,
          __global const ulong *queries, __global const uint *queryOwners, __global const uint *chunkCommon,
          __global const uint *bucketEnds, uint keyBits, uint chunkBits, uint batches, uint runBatches,
          uint rowCount, uint firstOwner, uint rowStride, uint colStride, __global uint *cells) {
    __local Workspace s;
    uint me = get_local_id(0), group = firstGroup + get_group_id(0), leaves = (storedSize + LEAF - 1) / LEAF;
    uint leaf = group % leaves, common = leafCommon[leaf], lead = leafLeads[leaf];
    loadLeaf(&s, vectors + leaf * 64 * COLUMNS, stored + leaf * LEAF, storedOwners + leaf * LEAF,
             min(storedSize - leaf * LEAF, (uint)LEAF), lead);

    uint firstBatch = group / leaves * runBatches, chunkMask = (1u << chunkBits) - 1;
    for (uint batch = firstBatch; batch < min(firstBatch + runBatches, batches); batch++) {
        uint first = batch ? bucketEnds[(batch << keyBits) - 1] : 0, end = bucketEnds[((batch + 1) << keyBits) - 1];
        uint endChunk = (end + chunkMask) >> chunkBits;
        for (uint base = first >> chunkBits; base < endChunk; base += CHUNK_LIST) {
            listChunks(&s, chunkCommon + base, endChunk - base, common);
            uint candidates = s.chunkCount << chunkBits, taken = 0;
            for (uint done = 0; done < candidates; done += ROUND) {
                // Gather a round of queries. All loads come first, so that they overlap.
                ulong words[ROUND / GROUP];
                uint owners[ROUND / GROUP], loaded = 0;
#pragma unroll
                for (uint j = 0; j < ROUND / GROUP; j++) {
                    uint i = done + j * GROUP + me;
                    uint q = i < candidates ? ((base + s.chunks[i >> chunkBits]) << chunkBits) + (i & chunkMask) : end;
                    if (q >= first && q < end) words[j] = queries[q], owners[j] = queryOwners[q], loaded |= 1u << j;
                }
#pragma unroll
                for (uint j = 0; j < ROUND / GROUP; j++) {
                    if (!(loaded >> j & 1) || (uint)(words[j] >> 32) & common) continue;
                    uint slot = atomic_inc(&s.waitingCount) - taken;
                    s.waiting[slot] = words[j] << lead, s.waitingOwners[slot] = DENSE ? owners[j] % BATCH : owners[j];
                }
                barrier(CLK_LOCAL_MEM_FENCE);

                uint count = s.waitingCount - taken;
                taken += count;
                for (uint i = me / TEAM; i < count; i += GROUP / TEAM) {
                    ulong word = s.waiting[i];
                    uint owner = s.waitingOwners[i];
                    uint4 survivors = lookUp(&s, word, lead);
#if DENSE
                    uint4 carry = tally(&s, survivors, owner);
                    if (carry.x | carry.y | carry.z | carry.w)
                        addCarries(&s, carry, cells,
                                   ownerOf(batch * BATCH + owner, rowCount, firstOwner, rowStride, colStride));
#else
                    addPairs(&s, me % TEAM * 4, survivors.x, survivors.y, tailOf(word), cells, owner);
                    addPairs(&s, me % TEAM * 4 + 2, survivors.z, survivors.w, tailOf(word), cells, owner);
#endif
                }
                barrier(CLK_LOCAL_MEM_FENCE);
            }
        }
#if DENSE
        barrier(CLK_LOCAL_MEM_FENCE); // an empty batch has passed none
        emptyTallies(&s, cells, ownerOf(batch * BATCH + me % BATCH, rowCount, firstOwner, rowStride, colStride));
#endif
    }
}
