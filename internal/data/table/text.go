// Package table reads text and tables as people and publishers save them: compressed or not,
// with any line ends and separator, as a workbook, with titles and comments above the header.
package table

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
	"net/http"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Errors for files that hold no data.
var (
	ErrEmpty   = errors.New("the file is empty")
	ErrWebPage = errors.New("the file is a web page, not data; its download probably failed")
	ErrNotText = errors.New("the file is not text; save it as UTF-8, or as UTF-16 with a byte-order mark")
)

const (
	bufferSize  = 64 << 10
	maxDocument = 1 << 20
)

// Options say how to read a workbook.
type Options struct {
	// Sheet names the sheet. It is needed only if several hold data.
	Sheet string
	// FlagPrefix begins the names of the flags that an error points to, as in --background-sheet.
	FlagPrefix string
	// AsShown gives cells as the spreadsheet shows them, so that a date is not a number.
	AsShown bool
	// MaxUnpacked, if set, is the most bytes that a compressed file or workbook may hold.
	MaxUnpacked int64
}

// Text returns a file's content as UTF-8 with \n line ends. It unpacks gzip, bzip2, zstd and zip,
// and gives a workbook's sheet with tabs between its cells. Closing it does not close r.
func Text(r io.Reader, o Options) (io.ReadCloser, error) {
	unpacked, err := unpack(r, o)
	if err != nil {
		return nil, err
	}
	decoded := transform.NewReader(unpacked, unicode.BOMOverride(transform.Nop))
	text, err := screen(bufio.NewReaderSize(&lineEnds{Reader: decoded}, bufferSize))
	if err != nil {
		return nil, errors.Join(err, unpacked.Close())
	}
	return readCloser{text, unpacked}, nil
}

// ReadDocument returns all the [Text] of a small file, such as one of settings.
func ReadDocument(r io.Reader) ([]byte, error) {
	text, err := Text(r, Options{})
	if err != nil {
		return nil, err
	}
	defer text.Close()
	data, err := readAll(text, maxDocument)
	return []byte(plainSpaces(string(data))), err
}

type readCloser struct {
	io.Reader
	io.Closer
}

// screen refuses what is plainly not data.
func screen(text *bufio.Reader) (io.Reader, error) {
	if _, err := text.Peek(1); err == io.EOF {
		return nil, ErrEmpty
	} else if err != nil {
		return nil, err
	}
	head, _ := text.Peek(text.Buffered()) // more could keep a pipe waiting
	switch kind := http.DetectContentType(head); {
	case bytes.HasPrefix(head, []byte("<p>")) && bytes.Contains(head, []byte("<br>")):
		return unwrapParagraph(text)
	case strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/xml"):
		return nil, ErrWebPage
	case bytes.IndexByte(head, 0) >= 0:
		return nil, ErrNotText
	}
	return text, nil
}

// unwrapParagraph undoes how miRBase serves its tables: as one paragraph with <br> for line ends.
func unwrapParagraph(r io.Reader) (io.Reader, error) {
	page, err := readAll(r, 32<<20)
	lines := strings.NewReplacer("<p>", "", "</p>", "", "<br>", "\n").Replace(string(page))
	return strings.NewReader(html.UnescapeString(lines)), err
}

// lineEnds turns CRLF and CR into LF.
type lineEnds struct {
	io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !l.afterCR {
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}
