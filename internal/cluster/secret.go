package cluster

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// KeepSecret returns what the file at path holds. If that is nothing, it keeps
// fallback there, in a file that only its owner can read, and returns that.
func KeepSecret(path, fallback string) (string, error) {
	secret, err := ReadSecret(path)
	if secret != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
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

// ReadSecret returns the text of a file, without what an editor may have put around it.
func ReadSecret(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	return strings.TrimSpace(string(text)), err
}

// CheckToken fails unless the text of a token's file is one word of ASCII.
func CheckToken(path, token string) error {
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fmt.Errorf("%s must hold a token, one word of ASCII; serve makes a new one if the file is deleted", path)
	}
	return nil
}
