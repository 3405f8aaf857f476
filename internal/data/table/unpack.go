package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Limits on compressed files. Real tables shrink 5 to 50 times.
const (
	maxExpansion  = 250
	freeExpansion = 16 << 20 // bytes that any file may unpack to
	maxZip        = 256 << 20
	maxZstdWindow = 128 << 20
)

// Errors for compressed files.
var (
	ErrBomb      = fmt.Errorf("the file unpacks to more than %d times its size; if it is real data, unpack it first", maxExpansion)
	ErrTruncated = errors.New("the file is cut short; download it again")
)

// unpack tells the format by the first bytes, since downloads are often misnamed.
func unpack(r io.Reader, o Options) (io.ReadCloser, error) {
	source := &counter{Reader: r}
	packed := bufio.NewReaderSize(source, bufferSize)
	magic, err := packed.Peek(4)
	if errors.Is(err, io.EOF) {
		return io.NopCloser(bytes.NewReader(magic)), nil
	} else if err != nil {
		return nil, err
	}
	var content io.ReadCloser
	switch head := string(magic); {
	case strings.HasPrefix(head, "\x1f\x8b"):
		content, err = gzip.NewReader(packed)
	case head >= "BZh1" && head <= "BZh9":
		content = io.NopCloser(bzip2.NewReader(packed))
	case head == "\x28\xb5\x2f\xfd":
		content, err = openZstd(packed)
	case head == "PK\x03\x04":
		content, err = openZip(packed, o)
	case head == "\xd0\xcf\x11\xe0":
		return nil, errors.New("the file is an old or encrypted Excel workbook; save it as xlsx or CSV")
	case head == "\xfd7zX":
		return nil, errors.New("the file is compressed with xz; unpack it, or use gzip, bzip2, zstd or zip")
	default:
		return io.NopCloser(packed), nil
	}
	if err != nil {
		return nil, explain(err)
	}
	return readCloser{&expansion{counter{Reader: content}, source, o}, content}, nil
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, zip.ErrFormat) {
		return ErrTruncated
	}
	return err
}

func openZstd(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxZstdWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

// openZip opens a workbook, or the only file in an archive.
func openZip(r io.Reader, o Options) (io.ReadCloser, error) {
	data, err := readAll(r, maxZip)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(archive.File, func(f *zip.File) bool {
		return f.FileInfo().IsDir() || strings.HasPrefix(path.Base(f.Name), ".")
	})
	var declared int64
	for _, f := range files { // zip holds each file to the size that it declares
		declared += int64(min(f.UncompressedSize64, math.MaxInt64/2))
		if err := o.checkExpansion(int64(len(data)), declared); err != nil {
			return nil, err
		}
	}
	switch {
	case slices.ContainsFunc(files, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" }):
		return openSheet(data, o)
	case len(files) != 1:
		return nil, fmt.Errorf("the zip archive holds %d files and is not an xlsx workbook; unpack the one to read", len(files))
	}
	return files[0].Open()
}

// readAll reads r to its end, unless it holds more than limit bytes.
func readAll(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("the file is larger than %d MiB, the limit for its kind", limit>>20)
	}
	return data, err
}

type counter struct {
	io.Reader
	total int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.total += int64(n)
	return n, err
}

func (o Options) checkExpansion(packed, unpacked int64) error {
	switch {
	case unpacked > freeExpansion+maxExpansion*packed:
		return ErrBomb
	case o.MaxUnpacked > 0 && unpacked > o.MaxUnpacked:
		return fmt.Errorf("the file unpacks to more than the limit of %d MiB; keep only the columns that are needed", o.MaxUnpacked>>20)
	}
	return nil
}

// An expansion reads unpacked data until it is out of proportion to the packed.
type expansion struct {
	counter
	packed  *counter
	options Options
}

func (e *expansion) Read(p []byte) (int, error) {
	if err := e.options.checkExpansion(e.packed.total, e.total); err != nil {
		return 0, err
	}
	n, err := e.counter.Read(p)
	return n, explain(err)
}
