package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Limits on text. A row of 20,000 samples takes about 400 KB.
const (
	maxLine      = 4 << 20
	maxAhead     = 32 << 20 // bytes looked at to find the layout
	maxCellLines = 100      // of a quoted cell
	maxCells     = 200_000
)

var errLongLine = fmt.Errorf("the line is longer than %d MiB", maxLine>>20)

// lines reads lines and can look ahead.
type lines struct {
	text       *bufio.Reader
	ahead      []string
	aheadBytes int
	taken      int   // lines before ahead[0]
	err        error // what comes after ahead
	openEnded  bool  // the last line has no line end
}

// peek returns the line i places ahead.
func (l *lines) peek(i int) (string, bool) {
	for len(l.ahead) <= i && l.err == nil && l.aheadBytes < maxAhead {
		line, err := l.read()
		if l.err = err; err == nil || errors.Is(err, io.EOF) && line != "" {
			l.ahead = append(l.ahead, line)
			l.aheadBytes += len(line)
			l.openEnded = err != nil
		}
	}
	if i >= len(l.ahead) {
		return "", false
	}
	return l.ahead[i], true
}

func (l *lines) read() (string, error) {
	var long []byte
	for {
		part, err := l.text.ReadSlice('\n')
		if err == nil {
			part = part[:len(part)-1]
		}
		switch {
		case len(long)+len(part) > maxLine:
			return "", errLongLine
		case !errors.Is(err, bufio.ErrBufferFull):
			return plainSpaces(string(long) + string(part)), err
		}
		long = append(long, part...)
	}
}

// plainSpaces replaces the no-break spaces that come with text copied from a page.
func plainSpaces(text string) string {
	if strings.IndexByte(text, "\u00a0"[0]) < 0 {
		return text
	}
	return strings.ReplaceAll(text, "\u00a0", " ")
}

// skip drops n lines that have been peeked at.
func (l *lines) skip(n int) {
	for _, line := range l.ahead[:n] {
		l.aheadBytes -= len(line)
	}
	if l.taken += n; n == len(l.ahead) {
		l.ahead = l.ahead[:0]
	} else {
		l.ahead = l.ahead[n:]
	}
}

// A separator stands between cells.
type separator byte

const (
	tab       separator = '\t'
	semicolon separator = ';'
	comma     separator = ','
	pipe      separator = '|'
	spaces    separator = ' '  // any run of spaces and tabs
	oneColumn separator = '\n' // never within a line
)

var separators = []separator{tab, semicolon, comma, pipe, spaces}

func (s separator) index(line string) int {
	if s != spaces {
		return strings.IndexByte(line, byte(s))
	}
	for i := range len(line) {
		if line[i] == ' ' || line[i] == '\t' {
			return i
		}
	}
	return -1
}

// split appends the trimmed cells of the row that starts at the line so far ahead, and
// returns how many lines the row takes. It stops after maxCells.
func (l *lines) split(cells []string, at int, s separator) (_ []string, length int) {
	line, last := l.ahead[at], at
	for more := true; more && len(cells) <= maxCells; {
		if s == spaces {
			line = trim(line)
		}
		cell, isQuoted := "", false
		if opened := strings.TrimLeft(line, " "); opened != "" && opened[0] == '"' {
			var rest string
			var end int
			if cell, rest, end, isQuoted = l.quoted(opened[1:], last, s); isQuoted {
				line, last = rest, end
			}
		}
		i := s.index(line)
		if more = i >= 0; !more {
			i = len(line)
		}
		if !isQuoted {
			cell = line[:i]
		}
		cells, line = append(cells, trim(cell)), line[min(i+1, len(line)):]
	}
	return cells, last - at + 1
}

// quoted reads a cell from after its opening quote. It fails unless a quote closes the cell
// as RFC 4180 has it; the opening quote is then part of the text, as in many tab-separated
// files. (encoding/csv would either refuse such a file or swallow the rows that follow.)
func (l *lines) quoted(line string, at int, s separator) (cell, rest string, last int, ok bool) {
	var text strings.Builder
	for last = at; last < at+maxCellLines; {
		before, after, closed := strings.Cut(line, `"`)
		switch {
		case !closed:
			last++
			if line, ok = l.peek(last); !ok {
				return "", "", 0, false
			}
			text.WriteString(before + "\n")
		case strings.HasPrefix(after, `"`):
			text.WriteString(line[:len(before)+1])
			line = after[1:]
		default:
			if s != spaces {
				after = strings.TrimLeft(after, " ")
			}
			return text.String() + before, after, last, after == "" || s.index(after[:1]) == 0
		}
	}
	return "", "", 0, false
}

func trim(cell string) string {
	plain := func(c byte) bool { return c > ' ' && c <= '~' }
	if cell == "" || plain(cell[0]) && plain(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\x1a' // DOS ends a file with Ctrl-Z
	})
}
