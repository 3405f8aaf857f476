// Package credentialtest makes certificates for tests.
package credentialtest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Files are the paths of a new authority's certificate, and of a certificate
// and key that it issued for a server or client on 127.0.0.1.
type Files struct{ CA, Cert, Key string }

// Write puts the files of a new authority into dir, replacing any earlier ones.
func Write(tb testing.TB, dir string) Files {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	write := func(name, kind string, der []byte, err error) string {
		check(err)
		path := filepath.Join(dir, name)
		check(os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	caPublic, caKey, err := ed25519.GenerateKey(nil)
	check(err)
	public, key, err := ed25519.GenerateKey(nil)
	check(err)
	expiry := time.Now().Add(time.Hour)
	ca := &x509.Certificate{Subject: pkix.Name{CommonName: "test authority"}, NotAfter: expiry, IsCA: true, BasicConstraintsValid: true}
	leaf := &x509.Certificate{NotAfter: expiry, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}

	var files Files
	der, err := x509.CreateCertificate(rand.Reader, ca, ca, caPublic, caKey)
	files.CA = write("ca.crt", "CERTIFICATE", der, err)
	der, err = x509.CreateCertificate(rand.Reader, leaf, ca, public, caKey)
	files.Cert = write("tls.crt", "CERTIFICATE", der, err)
	der, err = x509.MarshalPKCS8PrivateKey(key)
	files.Key = write("tls.key", "PRIVATE KEY", der, err)
	return files
}
