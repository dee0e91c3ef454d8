package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"time"
)

// NewCertificate returns a self-signed certificate and its key as PEM. Workers know it by its
// fingerprint, so it names no host and never expires, and a long count can move to another machine.
func NewCertificate() (string, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "nqueens serve"},
		NotBefore: time.Now(),
		NotAfter:  time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC), // RFC 5280 reserves this for no expiry.
	}
	certificate, errCertificate := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, errKey := x509.MarshalPKCS8PrivateKey(private)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	text = append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	return strings.TrimSpace(string(text)), errors.Join(errCertificate, errKey)
}

func fingerprintOf(certificate *x509.Certificate) string {
	return fmt.Sprintf("%x", sha256.Sum256(certificate.Raw))
}

// ParseFingerprint reads a SHA-256 digest in hex, also with the colons and capitals of OpenSSL.
func ParseFingerprint(text string) (string, error) {
	digest, err := hex.DecodeString(strings.ReplaceAll(text, ":", ""))
	if err != nil || len(digest) != sha256.Size {
		return "", errors.New("it must be the 64 hex digits that nqueens serve prints")
	}
	return hex.EncodeToString(digest), nil
}

var errWrongFingerprint = errors.New("its fingerprint is not the one given with --tls-fingerprint")

// pinned returns a configuration that trusts one certificate, whoever signed it and whatever host it names.
func pinned(fingerprint string) *tls.Config {
	return &tls.Config{
		InsecureSkipVerify: true, // The handshake still proves that the server has the certificate's key.
		VerifyConnection: func(state tls.ConnectionState) error {
			if fingerprintOf(state.PeerCertificates[0]) != fingerprint {
				return &tls.CertificateVerificationError{Err: errWrongFingerprint}
			}
			return nil
		},
	}
}

func isPubliclyTrusted(chain tls.Certificate) bool {
	intermediates := x509.NewCertPool()
	for _, der := range chain.Certificate[1:] {
		if certificate, err := x509.ParseCertificate(der); err == nil {
			intermediates.AddCert(certificate)
		}
	}
	_, err := chain.Leaf.Verify(x509.VerifyOptions{Intermediates: intermediates})
	return err == nil
}
