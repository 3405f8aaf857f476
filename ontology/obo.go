package ontology

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Limits on an OBO file. GO has about 50,000 stanzas and 150,000 links.
const (
	maxLine    = 1 << 20
	maxValue   = 4 << 10 // of a tag that is kept
	maxEntries = 2_000_000
)

// A stanza is a [Term] as the file gives it.
type stanza struct {
	id, name, namespace string
	line                int
	obsolete            bool
	altIDs, replacedBy  []string
	parents             []link[Relation]
	regulates           []link[Sign]
}

type link[Kind any] struct {
	target string
	kind   Kind
}

// An oboFile is the part of an OBO file that a DAG is made from.
type oboFile struct {
	release, defaultNamespace string
	namespaces                map[string]string // one copy of each, which compares at once
	stanzas                   []*stanza
	entries                   int // stanzas, links and former ids
}

// Parse reads an ontology in OBO format 1.2 or 1.4. It looks only at the tags that it
// needs, so oddities elsewhere do no harm. The order of stanzas does not affect the result.
func Parse(r io.Reader) (*DAG, error) {
	file := oboFile{namespaces: map[string]string{}}
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	var term *stanza
	number := 0
	for inHeader := true; lines.Scan(); {
		number++
		line := lines.Bytes()
		if len(line) > 0 && line[0] <= ' ' {
			line = bytes.TrimSpace(line)
		}
		if len(line) > 0 && line[0] == '[' {
			inHeader, term = false, nil
			if bytes.HasPrefix(line, []byte("[Term]")) {
				term = &stanza{line: number}
				file.stanzas = append(file.stanzas, term)
				file.entries++
			}
		} else if tag, value, ok := bytes.Cut(line, []byte(":")); ok && inHeader {
			file.setHeader(tag, value)
		} else if ok && term != nil {
			file.setTag(term, tag, value[:min(len(value), maxValue)])
		}
		if file.entries > maxEntries {
			return nil, fmt.Errorf("line %d: more than %d terms and links", number, maxEntries)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than %d bytes", number+1, maxLine)
	} else if err != nil {
		return nil, err
	}
	return file.build()
}

var releaseDate = regexp.MustCompile(`\d{4}-\d\d-\d\d`)

func (f *oboFile) setHeader(tag, value []byte) {
	switch string(tag) {
	case "data-version":
		if f.release = string(releaseDate.Find(value)); f.release == "" {
			f.release = text(value)
		}
	case "default-namespace":
		f.defaultNamespace = text(value)
	}
}

func (f *oboFile) setTag(s *stanza, tag, value []byte) {
	switch string(tag) {
	case "id":
		s.id = firstWord(value)
	case "name":
		s.name = text(value)
	case "namespace":
		word, _ := cutWord(value)
		if s.namespace = f.namespaces[string(word)]; s.namespace == "" {
			s.namespace = string(word)
			f.namespaces[s.namespace] = s.namespace
		}
	case "is_obsolete":
		s.obsolete = firstWord(value) == "true"
	case "alt_id":
		s.altIDs = append(s.altIDs, firstWord(value))
		f.entries++
	case "replaced_by":
		s.replacedBy = append(s.replacedBy, firstWord(value))
		f.entries++
	case "is_a":
		s.parents = append(s.parents, link[Relation]{firstWord(value), IsA})
		f.entries++
	case "relationship":
		relation, target := cutWord(value)
		if string(relation) == "part_of" {
			s.parents = append(s.parents, link[Relation]{firstWord(target), PartOf})
		} else if sign, ok := regulationSigns[string(relation)]; ok {
			s.regulates = append(s.regulates, link[Sign]{firstWord(target), sign})
		}
		f.entries++
	}
}

var regulationSigns = map[string]Sign{"negatively_regulates": Negative, "regulates": Unsigned, "positively_regulates": Positive}

// cutWord cuts a value where a space, a comment or a modifier follows its first word.
func cutWord(value []byte) (word, rest []byte) {
	value = bytes.TrimSpace(value)
	for i, c := range value {
		if c <= ' ' || c == '!' || c == '{' {
			return value[:i], value[i:]
		}
	}
	return value, nil
}

func firstWord(value []byte) string {
	word, _ := cutWord(value)
	return string(word)
}

var (
	trailer   = regexp.MustCompile(`\s+(!.*|\{[^{}]*=[^{}]*\}\s*(!.*)?)$`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\n`, " ", `\t`, " ", `\W`, " ", `\`, "")
)

// text returns a value without its comment, modifiers and escapes, as valid UTF-8.
func text(value []byte) string {
	s := string(bytes.TrimSpace(value))
	if strings.Contains(s, "!") || strings.Contains(s, "{") || strings.Contains(s, `\`) {
		s = unescaper.Replace(trailer.ReplaceAllString(s, ""))
	}
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, "\uFFFD")
	}
	return s
}
