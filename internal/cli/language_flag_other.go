//go:build !windows

package cli

// systemLocale has nothing to add to the environment. On macOS too, terminals set LANG.
func systemLocale() string { return "" }
