package table_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"rnago/internal/data/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func packed(text string, open func(io.Writer) (io.Writer, io.Closer)) string {
	var buffer bytes.Buffer
	w, closer := open(&buffer)
	must(io.WriteString(w, text))
	must(0, closer.Close())
	return buffer.String()
}

func gzipped(w io.Writer) (io.Writer, io.Closer) { z := gzip.NewWriter(w); return z, z }
func zstded(w io.Writer) (io.Writer, io.Closer)  { z := must(zstd.NewWriter(w)); return z, z }
func zipped(w io.Writer) (io.Writer, io.Closer) {
	z := zip.NewWriter(w)
	return must(z.Create("t.txt")), z
}

func workbook(sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		must(book.NewSheet(name))
		for at, row := range rows {
			must(0, book.SetSheetRow(name, fmt.Sprint("A", at+1), &row))
		}
	}
	return must(book.WriteToBuffer()).String()
}

// weights reads the columns "gene" and "mean weight".
func weights(r io.Reader) (string, error) {
	reader, err := table.NewReader(r, "in", table.Options{})
	if err != nil {
		return "", err
	}
	defer reader.Close()
	gene, weight := table.Column{"gene"}, table.Column{"mean weight"}
	if err := reader.FindHeader(gene, weight); err != nil {
		return "", err
	}
	var rows []string
	for row, err := range reader.Rows() {
		if err != nil {
			return "", err
		}
		value, err := reader.Number(row, reader.Index(weight))
		if err != nil {
			return "", err
		}
		rows = append(rows, fmt.Sprint(row.Cell(reader.Index(gene)), "=", value))
	}
	return strings.Join(rows, " "), nil
}

const clean = "gene\tmean weight\nA\t0.5\nB\t1234.25\n"

func TestSavedFormsGiveTheCleanResult(t *testing.T) {
	for name, text := range map[string]string{
		"clean":            clean,
		"no last line end": strings.TrimSpace(clean),
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"gzip":             packed(clean, gzipped),
		"zstd":             packed(clean, zstded),
		"zip":              packed(clean, zipped),
		"xlsx":             workbook(nil, [][]any{{"Table 1"}, {}, {"gene", "mean weight", "note"}, {"A", 0.5, "a\n\"b"}, {"B", 1234.25}}),
		"semicolons":       "sep=;\nGENE;Mean_Weight\nA;0,5\nB;1.234,25\n",
		"quotes":           "\"gene\",\"mean weight\",note\n\"A\",\"0.5\",\"two\nlines, \"\"quoted\"\"\"\nB, \"1,234.25\" ,\n",
		"stray quote":      "gene\tmean weight\tnote\nA\t0.5\t\"open\nB\t1234.25\t\"x\" y\n",
		"title, gaps":      "Weights, by gene,,\n\n# made today\ngene,mean weight,\n,,\nA , 0.5,\n\ngene,mean weight,\nB,1234.25,\n",
		"header with #":    "#gene\tmean weight\nA\t5e-1\nB\t1\u00a0234.25\n",
		"R's row names":    "\"gene\" \"mean.weight\"\n\"1\" \"A\"   0.5\n\"2\" \"B\" 1234.25\n",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := weights(r); got != "A=0.5 B=1234.25" {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	long := packed(clean+strings.Repeat("C\t1\n", 1000), gzipped)
	for want, text := range map[string]string{
		"in: the file is empty":                    "",
		"the file is empty":                        "\n\n",
		"web page":                                 "\n<!DOCTYPE html>\n<title>404</title>",
		"not text":                                 "g\x00e\x00n\x00e\x00",
		"cut short; download it again":             long[:len(long)-10],
		"the file is cut short":                    packed(clean, zipped)[:60],
		"old or encrypted Excel":                   "\xd0\xcf\x11\xe0....",
		`line 1: no header with a column "mean`:    "gene\tweight\nA\t1\n",
		`line 3: column 2: "high" is not a number`: "gene\tmean weight\r\n\r\nA\thigh\r\n",
		`line 2: column 2: "1,234" may have`:       "gene\tmean weight\nA\t1,234\n",
		"line 3: the row has 3 cells":              "gene,mean weight\nA,1\nB,0,5\n",
		"line 3: the file ends within a row":       "gene,mean weight,note\nA,1,x\nB,1",
		`sheets ["Sheet1" "Sheet2"]`:               workbook([][]any{{"a"}}, [][]any{{"b"}}),
	} {
		if got, err := weights(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestHugeInputIsRefusedInLittleMemory(t *testing.T) {
	megabyte := packed(strings.Repeat("#"+strings.Repeat("x", 1<<10)+"\n", 1<<10), zstded)
	var declared bytes.Buffer
	archive := zip.NewWriter(&declared)
	must(archive.CreateRaw(&zip.FileHeader{Name: "[Content_Types].xml", UncompressedSize64: 1 << 40}))
	must(0, archive.Close())
	for name, c := range map[string]struct {
		r    io.Reader
		want string
	}{
		"an endless line": {io.MultiReader(strings.NewReader(clean), endless('x')), "line 4: the line is longer than 4 MiB"},
		"a 10 GB bomb":    {strings.NewReader(packed(clean, zstded) + strings.Repeat(megabyte, 10_000)), table.ErrBomb.Error()},
		"a workbook bomb": {&declared, table.ErrBomb.Error()},
		"too many cells":  {strings.NewReader(clean + "C" + strings.Repeat("\t1", 300_000)), "more than 200000 cells"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := weights(c.r)
		runtime.ReadMemStats(&after)
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), c.want) || allocated > 200 {
			t.Errorf("%s: got %v after allocating %d MiB", name, err, allocated)
		}
	}
}

func TestParagraphOfMiRBaseIsUnwrapped(t *testing.T) {
	if got := string(must(table.ReadDocument(strings.NewReader("<p>a&gt;b<br>c<br></p>")))); got != "a>b\nc\n" {
		t.Errorf("got %q", got)
	}
}

func TestMissingNumbersAreNaN(t *testing.T) {
	if got := must(weights(strings.NewReader("gene,mean weight\nA,NA\nB,\nC,#N/A\nD,1e999\n"))); got != fmt.Sprint("A=NaN B=NaN C=NaN D=", math.Inf(1)) {
		t.Errorf("got %s", got)
	}
}

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	cell := rapid.StringMatching(`[a"][a,;"\t\n ]{0,6}[a"]`)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 8).Draw(t, "rows")
		var text bytes.Buffer
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator"), rapid.Bool().Draw(t, "crlf")
		must(0, w.WriteAll(append([][]string{{"x", "y"}}, want...)))
		reader := must(table.NewReader(&text, "in", table.Options{}))
		must(0, reader.FindHeader(table.Column{"x"}, table.Column{"y"}))
		var got [][]string
		for row, err := range reader.Rows() {
			got = append(got, slices.Clone(must(row, err).Cells))
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestRowsPassOnAReadError(t *testing.T) {
	broken, last := errors.New("disk"), error(nil)
	reader, err := table.NewReader(io.MultiReader(strings.NewReader(clean), iotest.ErrReader(broken)), "in", table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	for _, last = range reader.Rows() {
	}
	if !errors.Is(last, broken) {
		t.Errorf("got %v", last)
	}
}
