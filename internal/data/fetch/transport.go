package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/url"
)

// A transport offers RSA key exchange, which has no forward secrecy and which Go therefore leaves
// out, to one host at most: not to another that it redirects to. Certificates are always checked.
type transport struct {
	usual, withRSA *http.Transport
	rsaHost        string
}

func newTransport(a Address, roots *x509.CertPool) *transport {
	t := &transport{usual: http.DefaultTransport.(*http.Transport).Clone()}
	t.usual.DisableKeepAlives = true  // a download is one request
	t.usual.DisableCompression = true // a range counts bytes of the file itself
	t.usual.TLSClientConfig = &tls.Config{RootCAs: roots}
	if address, err := url.Parse(a.URL); err == nil && a.RSAKeyExchange {
		t.withRSA, t.rsaHost = t.usual.Clone(), address.Host
		suites := []uint16{
			tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
			tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
		}
		for _, suite := range tls.CipherSuites() {
			suites = append(suites, suite.ID)
		}
		t.withRSA.TLSClientConfig.CipherSuites = suites
	}
	return t
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.withRSA != nil && request.URL.Host == t.rsaHost {
		return t.withRSA.RoundTrip(request)
	}
	return t.usual.RoundTrip(request)
}
