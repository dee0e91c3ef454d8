package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// LoadOrCreateToken returns the token in the file at path. If there is none, it keeps
// fallback there, in a file that only its owner can read, and returns that.
func LoadOrCreateToken(path, fallback string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if token != "" {
		if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return "", fmt.Errorf("%s must hold a token, one word of ASCII; delete it to get a new token", path)
		}
		return token, nil
	}
	// An empty file is replaced, since others may have the right to read it.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintln(file, fallback)
	return fallback, errors.Join(err, file.Sync(), file.Close())
}
