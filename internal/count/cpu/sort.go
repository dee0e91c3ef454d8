package cpu

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

// A sorter brings together the words of many classes that have the same key.
//
// It first deals them into buckets by the top bits of their keys. The bucket then implies those bits,
// which leaves room in a word for its class. Each bucket is small enough to be sorted within the cache.
//
//	listed word:  | key | ... | others | ... |
//	dealt word:   | class | rest of the key | others |
type sorter struct {
	keyBits, otherBits int
	starts             [buckets + 1]int // of the buckets, in Gray code order
	spare              []uint64
	next               []uint32 // for each rest of a key, where its next word goes; all 0 between buckets
	rests              []uint32 // those that the bucket has
	found              []group  // in the bucket
}

const (
	bucketBits = 11
	buckets    = 1 << bucketBits
)

// A group is the words that have one key.
type group struct {
	key        uint64
	start, end int
}

// setDiagonals says which bits the listed words can have. In each half they must start at the top.
func (s *sorter) setDiagonals(all uint64) {
	s.keyBits, s.otherBits = bits.OnesCount64(all>>32), bits.OnesCount32(uint32(all))
}

// keyMask returns the bits of a key.
func (s *sorter) keyMask() uint64 { return ^(^uint64(0) >> s.keyBits) }

// restBits returns how many bits of a key the bucket does not imply.
func (s *sorter) restBits() int { return max(s.keyBits-bucketBits, 0) }

// maxClasses returns how many classes a dealt word can tell apart.
func (s *sorter) maxClasses() int { return 1 << min(64-s.restBits()-s.otherBits, kernel.ClassBits) }

// gray returns the i-th code of an order in which neighbors differ in one bit.
func gray(i int) int { return i ^ i>>1 }

// grayRank undoes gray.
func grayRank(code uint32) uint32 {
	for shift := 1; shift < 32; shift *= 2 {
		code ^= code >> shift
	}
	return code
}

// count sizes the buckets, and returns the number of words.
func (s *sorter) count(classes classWords) int {
	var counts [buckets]int
	for _, words := range classes {
		for _, word := range words {
			counts[word>>(64-bucketBits)]++
		}
	}
	for i := range counts {
		s.starts[i+1] = s.starts[i] + counts[gray(i)]
	}
	return s.total()
}

// total returns the number of words that were counted.
func (s *sorter) total() int { return s.starts[buckets] }

// deal puts the words that were counted into their buckets in dst.
func (s *sorter) deal(dst []uint64, classes classWords) {
	var next [buckets]uint32
	for i := range next {
		next[gray(i)] = uint32(s.starts[i])
	}
	for class, words := range classes {
		dealClass(dst, words, &next, uint64(class)<<(s.restBits()+s.otherBits), uint(s.restBits()), uint(s.otherBits))
	}
}

// dealClass is the inner loop of deal. The remainders spare the compiler its checks for long shifts.
func dealClass(dst, words []uint64, next *[buckets]uint32, tag uint64, restBits, otherBits uint) {
	for _, word := range words {
		at := &next[word>>(64-bucketBits)]
		rest := word << bucketBits >> 1 >> ((63 - restBits) % 64)
		dst[*at] = tag | rest<<(otherBits%64) | uint64(uint32(word))>>((32-otherBits)%64)
		*at++
	}
}

// groups sorts the dealt words in place, and yields each group. Its words are then queries as package kernel
// wants them. If they are to be ordered, the keys come in Gray code order, so that neighbors share most of
// their diagonals. It ends early if ctx does.
func (s *sorter) groups(ctx context.Context, dealt []uint64, ordered bool) iter.Seq[group] {
	return func(yield func(group) bool) {
		s.next = resized(s.next, 1<<s.restBits())
		for i := 0; i < buckets && ctx.Err() == nil; i++ {
			s.sortBucket(dealt, i, ordered)
			for _, g := range s.found {
				if !yield(g) {
					return
				}
			}
		}
	}
}

// sortBucket is a counting sort that visits only the keys that the bucket has.
func (s *sorter) sortBucket(dealt []uint64, bucket int, ordered bool) {
	start := s.starts[bucket]
	s.spare = append(s.spare[:0], dealt[start:s.starts[bucket+1]]...)
	s.rests = resized(s.rests, len(s.spare)+1)
	next, rests := s.next, s.rests
	otherBits, classShift := uint(s.otherBits)%64, uint(s.restBits()+s.otherBits)%64
	mask := uint64(len(next) - 1)
	distinct := 0
	for _, word := range s.spare {
		rest := word >> otherBits & mask
		count := next[rest]
		next[rest] = count + 1
		rests[distinct] = uint32(rest)
		distinct += int((count - 1) >> 31) // This adds 1 for a new key, without a branch.
	}
	rests = rests[:distinct]
	keyOf := func(rest uint32) uint64 {
		return (uint64(gray(bucket))<<s.restBits() | uint64(rest)) << (64 - bucketBits - s.restBits())
	}
	if ordered {
		// Every other bucket goes backward, as the Gray code does.
		flip := uint32(-(bucket & 1))
		slices.SortFunc(rests, func(a, b uint32) int { return cmp.Compare(grayRank(a)^flip, grayRank(b)^flip) })
	}
	s.found = s.found[:0]
	for _, rest := range rests {
		end := start + int(next[rest])
		s.found = append(s.found, group{keyOf(rest), start, end})
		next[rest], start = uint32(start), end
	}
	others := uint64(1)<<otherBits - 1
	for _, word := range s.spare {
		at := &next[word>>otherBits&mask]
		dealt[*at] = word>>classShift<<(64-kernel.ClassBits) | word&others<<kernel.FirstBit
		*at++
	}
	for _, rest := range rests {
		next[rest] = 0
	}
}
