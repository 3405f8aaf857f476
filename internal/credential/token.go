package credential

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxTokenFile = 8 << 10

var printableWord = regexp.MustCompile(`^[!-~]+$`)

// ReadToken reads a file that holds one token, ignoring space around it.
// Its errors never quote the file's content.
func ReadToken(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTokenFile+1))
	if err != nil {
		return "", err
	}
	token := strings.TrimSpace(string(text))
	if len(text) > maxTokenFile || !printableWord.MatchString(token) {
		return "", fmt.Errorf("%s must hold one token: a single word of printable ASCII, within %d bytes", path, maxTokenFile)
	}
	return token, nil
}
