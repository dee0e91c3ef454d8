//go:build !linux

package count

func systemLimits() []Limit { return nil }
