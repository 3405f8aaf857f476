// Package credential holds the secrets that guard a listener, and reads them
// again when their files rotate.
package credential

import (
	"crypto/sha256"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
)

// Files names a listener's secrets. Each may be empty.
type Files struct {
	Cert, Key string // the server's certificate chain and key, in PEM; they turn TLS on
	ClientCA  string // clients must present a certificate that one of these signed
	Token     string // clients must send the file's content as a bearer token
}

// A Set is the loaded content of [Files]. It is safe for concurrent use.
type Set struct {
	files Files
	tls   atomic.Pointer[tls.Config]
	token atomic.Pointer[[sha256.Size]byte]
}

// Load reads the files.
func Load(files Files) (*Set, error) {
	switch {
	case (files.Cert == "") != (files.Key == ""):
		return nil, errors.New("a TLS certificate and its key must be given together")
	case files.ClientCA != "" && files.Cert == "":
		return nil, errors.New("a client CA needs a TLS certificate and key for the server")
	}
	s := &Set{files: files}
	if err := s.Reload(); err != nil {
		return nil, err
	}
	return s, nil
}

// Reload reads the files again. What fails to load keeps its last good value,
// since a rotation writes the certificate and the key one after the other.
func (s *Set) Reload() error { return errors.Join(s.reloadTLS(), s.reloadToken()) }

func (s *Set) reloadTLS() error {
	if s.files.Cert == "" {
		return nil
	}
	pair, err := tls.LoadX509KeyPair(s.files.Cert, s.files.Key)
	if err != nil {
		return fmt.Errorf("certificate %s with key %s: %w", s.files.Cert, s.files.Key, err)
	}
	config := &tls.Config{Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2", "http/1.1"}}
	if s.files.ClientCA != "" {
		if config.ClientCAs, err = ReadCertPool(s.files.ClientCA); err != nil {
			return err
		}
		config.ClientAuth = tls.RequireAndVerifyClientCert
	}
	s.tls.Store(config)
	return nil
}

func (s *Set) reloadToken() error {
	if s.files.Token == "" {
		return nil
	}
	token, err := ReadToken(s.files.Token)
	if err != nil {
		return err
	}
	s.token.Store(new(sha256.Sum256([]byte(token))))
	return nil
}

// TLS returns a configuration that gives each handshake the latest
// certificates, or nil if TLS is off.
func (s *Set) TLS() *tls.Config {
	if s.files.Cert == "" {
		return nil
	}
	return &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { return s.tls.Load(), nil }}
}

// NeedsToken reports whether callers must send a token.
func (s *Set) NeedsToken() bool { return s.files.Token != "" }

// SharesToken reports whether both sets accept one token.
func (s *Set) SharesToken(other *Set) bool {
	return s.NeedsToken() && other.NeedsToken() && *s.token.Load() == *other.token.Load()
}

// Accepts reports whether an Authorization header holds the token. It compares
// hashes in constant time, so that not even the token's length shows.
func (s *Set) Accepts(authorization string) bool {
	scheme, token, _ := strings.Cut(authorization, " ")
	got, want := sha256.Sum256([]byte(token)), s.token.Load()
	return want != nil && strings.EqualFold(scheme, "bearer") && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// ReadCertPool reads a file of PEM certificates.
func ReadCertPool(path string) (*x509.CertPool, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(data) {
		return nil, fmt.Errorf("%s holds no PEM certificate", path)
	}
	return pool, nil
}
