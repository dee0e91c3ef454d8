//go:build !linux

package kernel

// adviseHugePages does nothing, since only Linux takes such advice.
func adviseHugePages([]byte) {}
