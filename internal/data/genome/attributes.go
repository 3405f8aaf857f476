package genome

import "strings"

// Attributes are the ninth column of a GTF or GFF3 row.
type Attributes string

// Get returns a copy of a key's value, or "".
func (a Attributes) Get(key string) string {
	for attribute := range strings.SplitSeq(string(a), ";") {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(attribute), key); ok && rest != "" && (rest[0] == ' ' || rest[0] == '=') {
			return strings.Clone(strings.Trim(rest[1:], `" `))
		}
	}
	return ""
}
