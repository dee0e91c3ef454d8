//go:build amd64 || arm64

package confine

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// systemPaths are the patterns of what every program may read and execute.
var systemPaths = []string{
	"/usr", "/bin", "/lib", "/lib64",
	"/etc/ld.so.cache", "/etc/localtime", "/etc/java*", "/etc/python3*",
	"/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies", // Node reads these when it starts.
	"/proc/self", // This is the first process only. All of /proc would show other command lines.
	"/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
	"/dev/zero", "/dev/random", "/dev/urandom",
}

// folderRights leave out devices, sockets, named pipes and symbolic links,
// so that the caller can safely open whatever it finds in a folder afterward.
const folderRights = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir |
	ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSMakeReg | ll.AccessFSMakeDir |
	ll.AccessFSRemoveFile | ll.AccessFSRemoveDir | ll.AccessFSRefer

// configs holds each version of Landlock's ABI, up to the last that adds something we need.
// Their best-effort mode is not used, because it succeeds even where it restricts nothing.
var configs = []landlock.Config{1: landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6}

// landlockABI returns the last version in configs that the kernel accepts, or 0.
func landlockABI() int {
	for abi := len(configs) - 1; abi > 0; abi-- {
		if fd, _, err := configs[abi].NewRulesetFD(); err == nil {
			unix.Close(fd)
			return abi
		}
	}
	return 0
}

func restrictFiles(r request) error {
	config := configs[r.ABI]
	rules := []landlock.Rule{
		landlock.PathAccess(folderRights&config.HandledAccessFS, append(r.Writable, r.Dir)...),
		landlock.RWFiles(os.DevNull),
	}
	for _, path := range slices.Concat(presentSystemPaths(), r.Readable) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	// Config.Restrict would bind every thread, which before ABI 8 fails in a binary with purego.
	fd, flags, err := config.NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return ll.LandlockRestrictSelf(fd, flags)
}

func presentSystemPaths() (paths []string) {
	for _, pattern := range systemPaths {
		matches, _ := filepath.Glob(pattern) // Only a malformed pattern is an error.
		paths = append(paths, matches...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return unix.Access(path, unix.F_OK) != nil })
}
